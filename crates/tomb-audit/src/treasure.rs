//! The end of rule 1: a body can take the treasure itself, and not just stand on the marker near it.

use tomb_core::{Body, CellBox, IVec3, Marker, MarkerKind, Terrain, Vec3};

use crate::{Rule, fault::Faults, routes::Routes};

pub(crate) const OUT_OF_REACH: &str =
    "no safe moves lead to within reach of the treasure, and back";
/// Cells from its marker within which the treasure stands.
const NEAR: [i32; 3] = [24, 4, 24];
/// Metres from the middle of a body within which it takes the treasure.
const GRASP: f32 = 2.0;

pub(crate) fn check(routes: &Routes, markers: &[Marker], faults: &mut Faults) {
    let view = &routes.ways.site.view;
    let marker_of = |kind| markers.iter().find(|marker| marker.kind == kind);
    let marker = marker_of(MarkerKind::Vault).or(marker_of(MarkerKind::BurialChamber));
    let is_safe = |feet| {
        routes.ways.is_walkable(feet)
            && routes.reached.contains(feet)
            && routes.returning.contains(feet)
    };
    // A marker that cannot be reached has a fault of its own.
    let Some(&Marker { at, .. }) = marker.filter(|marker| is_safe(marker.at)) else { return };
    let treasures =
        CellBox::cell(at).grown(NEAR).cells().filter(|&cell| view.voxels.is_treasure(cell));
    if let Some(treasure) = treasures.min_by_key(|treasure| treasure.distance_squared(at)) {
        let mut places =
            CellBox::cell(treasure).grown([2; 3]).cells().filter(|&cell| is_safe(cell));
        if !places.any(|feet| can_grasp(view, feet, treasure)) {
            faults.report(Rule::Routes, treasure, OUT_OF_REACH);
        }
    }
}

fn can_grasp(terrain: &impl Terrain, feet: IVec3, treasure: IVec3) -> bool {
    let middle = Vec3::new(0.5, Body::STANDARD.height / 2.0, 0.5);
    let way = (treasure - feet).as_vec3() + 0.5 - middle;
    // A point that is near an edge counts for the cells on both sides, so the line cuts no corner.
    let cells = (0..=32).map(|nth| middle + way * (nth as f32 / 32.0)).flat_map(|point| {
        let [low, high] = [-0.04, 0.04].map(|margin| (point + margin).floor().as_ivec3());
        CellBox::new(low, high + 1).moved(feet).cells()
    });
    way.length() <= GRASP
        && cells.filter(|&cell| cell != treasure).all(|cell| !terrain.kind_at(cell).blocks_bodies())
}
