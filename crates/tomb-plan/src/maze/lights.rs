//! Torches, traps and braziers. They fill air or replace a block, so their settings never move a wall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use crate::{
    FloorLayout, SquareKind, WallAnchor,
    build::{Builder, Measure, Sconce, Site},
    settings::Share,
};

/// Thins the places on offer out to the spacing. A share of those that remain become traps, those that guard a
/// need first, and a share of the rest hold a torch.
pub(crate) fn torches_and_traps(
    site: &Site,
    top: &FloorLayout,
    builder: &mut Builder,
) -> Vec<WallAnchor> {
    let mut sconces = std::mem::take(&mut builder.sconces);
    site.stream("anchors").shuffle(&mut sconces);
    sconces.sort_by_key(|sconce| (sconce.floor, !sconce.guards, !sconce.prominent));
    let mut spacing = Spacing::new(site.base, site.settings.lights.torch_spacing as i32);
    sconces.retain(|sconce| spacing.admit(sconce.floor, sconce.at));
    sconces.shrink_to_fit();

    let stream = &mut site.stream("traps");
    let first = first_on_route(top, &sconces);
    let ranks = sconces.iter().map(|sconce| {
        let rank = 1 + (1 + stream.below(1000)) * u32::from(!sconce.guards);
        let rank = rank * u32::from(Some(sconce.at) != first);
        sconce.can_shoot.then_some(rank)
    });
    let trapped = lowest(ranks, Share::new(site.settings.traps.share));
    let stream = &mut site.stream("torches");
    let ranks = sconces.iter().zip(&trapped).map(|(sconce, trapped)| {
        Some(stream.below(if sconce.prominent { 1000 } else { 3000 })).filter(|_| !trapped)
    });
    let lit = lowest(ranks, Share::new(site.settings.lights.torch_density));

    let anchor = |((Sconce { at, facing, floor, .. }, lit), trapped)| {
        if lit {
            builder.put(at, builder.palette.torch);
            builder.mark(MarkerKind::Torch, at, facing, floor);
        }
        if trapped {
            let chest_high = at - IVec3::Y;
            builder.put(chest_high - facing.step(), builder.palette.arrow_slit);
            builder.mark(MarkerKind::Trap, chest_high, facing, floor);
        }
        let placement = builder.placement;
        WallAnchor { at: placement.cell(at), facing: placement.facing(facing), floor, lit, trapped }
    };
    sconces.into_iter().zip(lit).zip(trapped).map(anchor).collect()
}

/// The first place for a trap along the gold band. It is chosen before any other, so that a new player
/// soon learns what a trap is.
fn first_on_route(top: &FloorLayout, sconces: &[Sconce]) -> Option<IVec3> {
    let on_top = sconces.iter().take_while(|sconce| sconce.floor == top.floor());
    top.route().iter().find_map(|&square| {
        let space = top.grid().cells(square).courses(0, 3);
        on_top
            .clone()
            .find(|sconce| sconce.can_shoot && space.contains(sconce.at))
            .map(|sconce| sconce.at)
    })
}

/// Chooses a share of the places that have a rank, lowest first. So a larger share only ever adds.
fn lowest(ranks: impl ExactSizeIterator<Item = Option<u32>>, share: Share) -> Vec<bool> {
    let mut chosen = vec![false; ranks.len()];
    let mut ranked: Vec<_> =
        ranks.zip(0..).filter_map(|(rank, place)| Some((rank?, place))).collect();
    let count = share.of(ranked.len(), 1);
    if count < ranked.len() {
        ranked.select_nth_unstable(count);
    }
    ranked[..count].iter().for_each(|&(_, place)| chosen[place] = true);
    chosen
}

/// Admits cells that keep their distance from those admitted before on the same floor. It is given
/// one floor after another.
struct Spacing {
    distance: i32,
    floor: Floor,
    /// For each square of columns, the admitted cells in it and in the eight around it.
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
        let is_far = |other: &IVec3| other.distance_squared(at) >= self.distance * self.distance;
        let fits = self.buckets[bucket(0, 0)].iter().all(is_far);
        if fits {
            for z in -1..=1 {
                self.buckets[bucket(-1, z)..=bucket(1, z)]
                    .iter_mut()
                    .for_each(|torches| torches.push(at));
            }
        }
        fits
    }
}

/// Braziers at a share of the junctions: against the blank wall, or in a corner if there is none.
pub(crate) fn braziers(site: &Site, floors: &[FloorLayout], builder: &mut Builder) {
    let share = Share::new(site.settings.lights.brazier_share);
    for floor in floors {
        let stream = &mut site.floor_stream("braziers", floor.floor());
        for square in floor.grid().squares().iter() {
            let corridor =
                matches!(floor.kind(square), Some(SquareKind::Corridor | SquareKind::Gallery));
            if corridor
                && !floor.is_reserved(square)
                && floor.exits(square).count() >= 3
                && share.happens(stream)
            {
                let cells = floor.grid().cells(square);
                let wall = Facing::ALL.into_iter().find(|&way| !floor.is_open(square, way));
                let at = wall.map_or(cells.min, |wall| cells.side(wall).centre());
                builder.brazier(at, wall.unwrap_or(Facing::North).opposite(), floor.floor());
            }
        }
    }
}
