//! Torches and braziers. They only ever fill air, so their settings never move a wall.

use std::collections::BTreeMap;

use tomb_core::{Facing, Floor, IVec3, MarkerKind};

use super::{Mason, Measure, mason::Sconce};
use crate::{FloorLayout, SquareKind, WallAnchor, settings::Share, site::Site};

/// Thins the places on offer out to the spacing, and lights a share of those that remain.
pub(crate) fn torches(site: &Site, mason: &mut Mason) -> Vec<WallAnchor> {
    let mut sconces = std::mem::take(&mut mason.sconces);
    site.stream("anchors").shuffle(&mut sconces);
    sconces.sort_by_key(|sconce| (sconce.floor, !sconce.prominent));
    let mut spacing = Spacing::new(site.settings.lights.torch_spacing as i32);
    sconces.retain(|sconce| spacing.admit(sconce.floor, sconce.at));

    // Each anchor draws a rank and the lowest are lit, so more density only ever adds torches.
    let stream = &mut site.stream("torches");
    let mut draw_rank = |sconce: &Sconce| stream.below(if sconce.prominent { 1000 } else { 3000 });
    let mut ranked: Vec<_> = sconces.iter().map(&mut draw_rank).zip(0..).collect();
    ranked.sort_unstable();
    let mut lit = vec![false; sconces.len()];
    let count = Share::new(site.settings.lights.torch_density).of(sconces.len(), 1);
    ranked[..count].iter().for_each(|&(_, index)| lit[index] = true);

    let anchor = |(Sconce { at, facing, floor, .. }, lit)| {
        if lit {
            mason.put(at, mason.palette.torch);
            mason.mark(MarkerKind::Torch, at, facing, floor);
        }
        let placement = mason.placement;
        WallAnchor { at: placement.cell(at), facing: placement.facing(facing), floor, lit }
    };
    sconces.into_iter().zip(lit).map(anchor).collect()
}

/// Admits cells that keep their distance from those admitted before on the same floor.
struct Spacing {
    distance: i32,
    admitted: BTreeMap<(Floor, i32, i32), Vec<IVec3>>,
}

impl Spacing {
    fn new(distance: i32) -> Self {
        Self { distance, admitted: BTreeMap::new() }
    }

    fn admit(&mut self, floor: Floor, at: IVec3) -> bool {
        let (x, z) = (at.x.div_euclid(self.distance), at.z.div_euclid(self.distance));
        let crowded = (x - 1..=x + 1)
            .flat_map(|x| self.admitted.range((floor, x, z - 1)..=(floor, x, z + 1)))
            .flat_map(|(_, cells)| cells)
            .any(|other| other.distance_squared(at) < self.distance * self.distance);
        if !crowded {
            self.admitted.entry((floor, x, z)).or_default().push(at);
        }
        !crowded
    }
}

/// Braziers at a share of the junctions: against the blank wall, or in a corner if there is none.
pub(crate) fn braziers(site: &Site, floors: &[FloorLayout], mason: &mut Mason) {
    let share = Share::new(site.settings.lights.brazier_share);
    for floor in floors {
        let stream = &mut site.floor_stream("braziers", floor.floor());
        for square in floor.grid().squares().iter() {
            let corridor =
                matches!(floor.kind(square), Some(SquareKind::Corridor | SquareKind::Gallery));
            if corridor && floor.exits(square).count() >= 3 && share.happens(stream) {
                let cells = floor.grid().cells(square);
                let wall = Facing::ALL.into_iter().find(|&way| !floor.is_open(square, way));
                let at = wall.map_or(cells.min, |wall| cells.side(wall).centre());
                mason.brazier(at, wall.unwrap_or(Facing::North).opposite(), floor.floor());
            }
        }
    }
}
