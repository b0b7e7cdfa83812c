//! The end of rule 1: a body can take the treasure itself, and not just stand on the marker near it.

use tomb_core::{Body, CellBox, IVec3, Marker, MarkerKind, Terrain, Vec3};

use crate::{Rule, fault::Faults, routes::Routes, site::Site};

pub(crate) const OUT_OF_REACH: &str =
    "no safe moves lead to within reach of the treasure, and back";
/// Cells from its marker within which the treasure stands.
const NEAR: [i32; 3] = [24, 4, 24];
/// Metres from the middle of a body within which it takes the treasure.
const GRASP: f32 = 2.0;

pub(crate) fn check(routes: &Routes, markers: &[Marker], faults: &mut Faults) {
    let site = routes.ways.site;
    let is_safe = |feet| {
        routes.ways.is_walkable(feet)
            && routes.reached.contains(feet)
            && routes.returning.contains(feet)
    };
    // A marker that cannot be reached has a fault of its own.
    let treasure = marker_of(markers).filter(|&at| is_safe(at)).and_then(|at| nearest(site, at));
    if let Some(treasure) = treasure.filter(|&it| !places_by(site, it).any(is_safe)) {
        faults.report(Rule::Routes, treasure, OUT_OF_REACH);
    }
}

/// The cells in which a body has got to the treasure: its marker's, and those within reach of it.
pub(crate) fn goals(site: &Site, markers: &[Marker]) -> Vec<IVec3> {
    let marker = marker_of(markers).filter(|&at| site.view.land.region.contains(at));
    let treasure = marker.and_then(|at| nearest(site, at));
    marker.into_iter().chain(treasure.into_iter().flat_map(|it| places_by(site, it))).collect()
}

fn marker_of(markers: &[Marker]) -> Option<IVec3> {
    let first = |kind| markers.iter().find(|marker| marker.kind == kind);
    first(MarkerKind::Vault).or(first(MarkerKind::BurialChamber)).map(|marker| marker.at)
}

fn nearest(site: &Site, at: IVec3) -> Option<IVec3> {
    let treasures =
        CellBox::cell(at).grown(NEAR).cells().filter(|&cell| site.view.voxels.is_treasure(cell));
    treasures.min_by_key(|treasure| treasure.distance_squared(at))
}

fn places_by(site: &Site, treasure: IVec3) -> impl Iterator<Item = IVec3> {
    CellBox::cell(treasure)
        .grown([2; 3])
        .cells()
        .filter(move |&feet| can_grasp(site, feet, treasure))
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
