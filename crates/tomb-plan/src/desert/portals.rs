//! Where portals hang.

use std::cmp::Reverse;

use tomb_core::{CellBox, Facing, Floor, IVec3, Marker, MarkerKind, Stream};

use super::{
    Desert,
    clearing::Clearing,
    land::{Land, within},
};
use crate::build::Measure;

/// Cells from the way to the entrance, at the least.
const FROM_WAY: i32 = 30;
/// Cells from the tomb's clearing and from the rim, at the least.
const MARGIN: i32 = 6;
/// Cells from them within which a place is second best.
const FRINGE: u8 = 14;
/// Cells between the places that are tried.
const PITCH: i32 = 6;
/// Cells to each side of a portal in which what it drops may land.
const DROP_REACH: i32 = 3;
/// The relief below which flatter is no better.
const GENTLE: i32 = 2;
/// Cells between two portals beyond which farther is no better.
const SPREAD: i32 = 70;

/// The columns under a portal.
pub(super) fn drop_zone(portal: IVec3) -> CellBox {
    within(DROP_REACH, DROP_REACH).moved(portal.with_y(0))
}

/// Hangs portals over the gentlest ground, well apart. Asking for more moves none of the first.
pub(super) fn hang(
    count: u32,
    land: &Land,
    clearing: &Clearing,
    stream: &mut Stream,
) -> Vec<Marker> {
    let inland = land.area.grown([-MARGIN, 0, -MARGIN]);
    let lattice = CellBox::sized(IVec3::ZERO, (inland.size() / PITCH).with_y(1));
    let places = lattice.cells().map(|place| inland.min + place * PITCH);
    let mut places: Vec<_> = places
        .filter(|&at| {
            clearing.way.distance_to(at) >= FROM_WAY && clearing.distance_to(at) >= MARGIN
        })
        .map(|at| Place::new(at, land))
        .collect();
    stream.shuffle(&mut places);

    let mut portals = Vec::new();
    for _ in 0..count {
        let Some(&Place { at, .. }) = places.iter().min_by_key(|place| place.drawbacks()) else {
            break;
        };
        places.retain_mut(|place| {
            place.solitude = place.solitude.min((place.at - at).abs().max_element());
            place.solitude > 0
        });
        let inward = Facing::ALL.into_iter().min_by_key(|way| way.step().dot(at));
        let cell = at.with_y(land.ground(at) + Desert::PORTAL_HEIGHT);
        portals.extend(inward.map(|way| Marker::new(MarkerKind::Portal, cell, way, Floor(0))));
    }
    portals
}

struct Place {
    at: IVec3,
    /// Layers from the lowest ground around it to the highest, or to level ground if it is in a
    /// rift. It is at least [`GENTLE`].
    relief: i32,
    /// Whether it is hard by the rim or the tomb.
    on_fringe: bool,
    /// Cells to the nearest portal, up to [`SPREAD`].
    solitude: i32,
}

impl Place {
    fn new(at: IVec3, land: &Land) -> Self {
        let [lowest, highest] = land.range(drop_zone(at).grown([DROP_REACH, 0, DROP_REACH]));
        let relief = (highest.max(0) - lowest).max(GENTLE);
        Self { at, relief, on_fringe: land.column(at).leeway < FRINGE, solitude: SPREAD }
    }

    /// The worst first.
    fn drawbacks(&self) -> impl Ord + use<> {
        (self.relief, Reverse(self.solitude), self.on_fringe)
    }
}
