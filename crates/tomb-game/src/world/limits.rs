//! How far out things can be.

use tomb_combat::MAX_COORDINATE;
use tomb_core::{CellBox, Marker, MarkerKind, Vec3};
use tomb_plan::Plan;

/// Cells around a plan's blocks, and around a tomb's base, in which a valid plan has its markers.
const MARGIN: i32 = 32;
const LAND_REACH: i32 = 1024;

/// Whether a body can be at a point. Creatures and piles keep to the same limit.
pub(crate) fn is_confined(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

/// The nearest such point to a finite one.
pub(crate) fn confined(point: Vec3) -> Vec3 {
    point.clamp(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE))
}

/// The cells in and around a plan that a game takes to be part of it.
pub(crate) fn surroundings(plan: &Plan) -> CellBox {
    let reach = if plan.is_level() { 0 } else { LAND_REACH };
    let land = CellBox::cell(plan.settings().monument.base_position).grown([reach, 0, reach]);
    plan.bounds().grown([MARGIN; 3]).union(land)
}

/// The markers of a kind that a game heeds. A host can add others anywhere.
pub(crate) fn markers_near(plan: &Plan, kind: MarkerKind) -> impl Iterator<Item = &Marker> {
    let near = surroundings(plan);
    plan.markers_of(kind).filter(move |marker| near.contains(marker.at))
}
