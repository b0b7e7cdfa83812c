//! Which of the places where a body can land have no way back.

use std::collections::BTreeSet;

use tomb_core::{Body, Facing, IVec3, MaterialKind, Terrain};

use crate::{
    cells::Cells,
    flood::Flood,
    gates::{Gates, Open},
    moves::Ways,
    site::Site,
    states::{Floods, State},
    tiles::Patch,
    view::View,
};

const BODY: Body = Body::STANDARD;
/// The longest fall that never kills.
const SURVIVABLE: u16 = 8;

/// Those that have none with every gate open, and those that have none with the gates that get a body
/// there and any that it can open from there.
pub(crate) fn among(
    landings: &[State],
    ways_back: &mut Vec<State>,
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
) -> [Vec<IVec3>; 2] {
    let (mut ways_back, mut stuck) = (Floods::new(ways_back, site), Vec::new());
    for State { open, new } in landings {
        let spread = |feet, flood: &mut Flood| {
            flood.ways.moves_into(feet, SURVIVABLE, |from| flood.visit(from))
        };
        ways_back.add(site, gates, open, start, (|ways| ways, spread));
        let escapes = &ways_back.cells;
        let mut suspects = unless_escaping(new.iter().copied(), site, start, escapes);
        if !suspects.is_empty() {
            let visited = gates.needs_of(open);
            let needs = gates
                .needs()
                .filter(|need| !escapes.contains(*need) && !visited.contains(&need.to_array()));
            let helpful = Vec::from_iter(
                needs.filter(|&need| can_escape(need, visited.clone(), site, gates, start)),
            );
            if !helpful.is_empty() {
                gates.set_open(site, open);
                suspects = still_stuck(&suspects, site, start, helpful);
            }
        }
        stuck.append(&mut suspects);
    }
    let all: Open = landings.iter().flat_map(|state| state.open.iter().copied()).collect();
    if stuck.is_empty() || all.is_empty() {
        return [stuck, Vec::new()];
    }
    gates.set_open(site, &all);
    let trapped = still_stuck(&stuck, site, start, Vec::new());
    let known: BTreeSet<_> = trapped.iter().map(IVec3::to_array).collect();
    stuck.retain(|cell| !known.contains(&cell.to_array()));
    [trapped, stuck]
}

/// Those from which a body gets neither to the start nor to one of `goals`.
fn still_stuck(cells: &[IVec3], site: &Site, start: IVec3, goals: Vec<IVec3>) -> Vec<IVec3> {
    let escapes = Ways::new(site).leading_to(goals.into_iter().chain([start]), SURVIVABLE);
    unless_escaping(cells.iter().filter_map(|&cell| site.patch_of(cell)), site, start, &escapes)
}

fn unless_escaping(
    landings: impl Iterator<Item = Patch>,
    site: &Site,
    start: IVec3,
    escapes: &Cells,
) -> Vec<IVec3> {
    let ways = Ways::new(site);
    let with_footing = |feet: Patch| {
        feet.only(ways.footed(feet).bits | ways.with_slabs_fallen().footed(feet).bits)
    };
    let suspects = landings.map(|feet| escapes.lacks(feet)).filter(|feet| !feet.is_empty());
    let mut stuck =
        Vec::from_iter(suspects.flat_map(|feet| site.grid.cells_of(with_footing(feet))));
    if !stuck.is_empty() {
        let is_hosts_affair = hosts_affairs(ways, start);
        stuck.retain(|&feet| {
            !is_hosts_affair(feet)
                && (ways.is_walkable(feet) || !escapes_from_under_slab(site, feet, escapes))
        });
    }
    stuck
}

/// Whether a body at a need gets to the start, opening gates on its way. It visits all the needs that it
/// can come back from, and then tries each of those that it cannot.
fn can_escape(
    need: IVec3,
    mut visited: BTreeSet<[i32; 3]>,
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
) -> bool {
    visited.insert(need.into());
    loop {
        gates.set_open(site, &gates.opened_by(|need| visited.contains(&need.to_array())));
        let ways = Ways::new(site);
        let ahead = ways.leading_from(need, SURVIVABLE);
        if ahead.contains(start) {
            return true;
        }
        let behind = ways.leading_to([need], SURVIVABLE);
        let new =
            gates.needs().filter(|&it| ahead.contains(it) && !visited.contains(&it.to_array()));
        let (near, beyond): (Vec<_>, _) = new.partition(|&other| behind.contains(other));
        if near.is_empty() {
            return beyond
                .into_iter()
                .any(|next| can_escape(next, visited.clone(), site, gates, start));
        }
        visited.extend(near.iter().map(IVec3::to_array));
    }
}

/// Hills have pits and cliffs of their own. A body that stands on the host's ground is the host's
/// affair if the tomb has taken no way from it: neither one to the start, nor one out of the region.
fn hosts_affairs(ways: Ways, start: IVec3) -> impl Fn(IVec3) -> bool {
    let View { land, voxels } = ways.site.view;
    let floods = land.level.is_none().then(|| {
        let led_back = land.leading_to([start].into_iter(), SURVIVABLE);
        let led_out = land.leading_to(land.rim(), SURVIVABLE);
        (led_back, led_out, ways.leading_to(land.rim(), SURVIVABLE))
    });
    move |feet| {
        floods.as_ref().is_some_and(|(led_back, led_out, leads_out)| {
            feet == land.surface(feet)
                && voxels.kind_at(feet - IVec3::Y) == MaterialKind::Untouched
                && !led_back(feet)
                && (leads_out.contains(feet) || !led_out(feet))
        })
    }
}

/// For a body that is where a slab was. It can count on the slabs that it fell through being gone,
/// each with all that joins it on its level, and on no others.
fn escapes_from_under_slab(site: &Site, feet: IVec3, escapes: &Cells) -> bool {
    let is_slab = |cell: &IVec3| site.kind_at(*cell) == MaterialKind::Crumbling;
    let above = (feet.y..site.view.land.region.max.y).map(|y| feet.with_y(y));
    let fallen_through = above.take_while(|cell| is_slab(cell) || BODY.passes(site.kind_at(*cell)));
    let beside = |cell: IVec3| Facing::ALL.map(|way| cell + way.step()).into_iter().filter(is_slab);
    let gone: BTreeSet<_> =
        spread(fallen_through.filter(is_slab), beside).map(<[i32; 3]>::from).collect();

    let terrain = |cell: IVec3| {
        if gone.contains(&cell.to_array()) { MaterialKind::Air } else { site.kind_at(cell) }
    };
    let mut body = BODY;
    body.drop = SURVIVABLE;
    let onward = |cell| {
        let ends = body.safe_moves(&terrain, cell).into_iter().map(|step| step.to);
        ends.filter(|&to| site.view.land.region.contains(to))
    };
    spread([feet].into_iter(), onward).any(|cell| escapes.contains(cell))
}

/// A flood that costs only as much as is taken from it.
pub(crate) fn spread<I: Iterator<Item = IVec3>>(
    starts: impl Iterator<Item = IVec3>,
    next: impl Fn(IVec3) -> I,
) -> impl Iterator<Item = IVec3> {
    let mut open: Vec<_> = starts.collect();
    let mut seen: BTreeSet<_> = open.iter().map(IVec3::to_array).collect();
    std::iter::from_fn(move || {
        let cell = open.pop()?;
        open.extend(next(cell).filter(|other| seen.insert(other.to_array())));
        Some(cell)
    })
}
