//! Torches and braziers. They only ever fill air, so their settings never move a wall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use super::{Mason, Measure, mason::Sconce};
use crate::{FloorLayout, SquareKind, WallAnchor, settings::Share, site::Site};

/// Thins the places on offer out to the spacing, and lights a share of those that remain.
pub(crate) fn torches(site: &Site, mason: &mut Mason) -> Vec<WallAnchor> {
    let mut sconces = std::mem::take(&mut mason.sconces);
    site.stream("anchors").shuffle(&mut sconces);
    sconces.sort_by_key(|sconce| (sconce.floor, !sconce.prominent));
    let mut spacing = Spacing::new(site.base, site.settings.lights.torch_spacing as i32);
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

/// Admits cells that keep their distance from those admitted before on the same floor. It is given
/// one floor after another.
struct Spacing {
    distance: i32,
    floor: Floor,
    /// The admitted cells, in square buckets of columns. The buckets on the rim stay empty.
    buckets: Vec<Vec<IVec3>>,
    corner: IVec3,
    edge: i32,
    across: i32,
}

impl Spacing {
    fn new(base: CellBox, distance: i32) -> Self {
        let edge = distance.max(8);
        let across = base.size().x / edge + 3;
        let buckets = vec![Vec::new(); (across * across) as usize];
        Self { distance, floor: Floor(0), buckets, corner: base.min - edge, edge, across }
    }

    fn admit(&mut self, floor: Floor, at: IVec3) -> bool {
        if std::mem::replace(&mut self.floor, floor) != floor {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
        let place = (at - self.corner) / self.edge;
        let bucket = |x, z| ((place.z + z) * self.across + place.x + x) as usize;
        let mut near = (-1..=1).flat_map(|z| &self.buckets[bucket(-1, z)..=bucket(1, z)]).flatten();
        let fits = near.all(|other| other.distance_squared(at) >= self.distance * self.distance);
        self.buckets[bucket(0, 0)].extend(fits.then_some(at));
        fits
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
