//! Ways back from wherever the works would strand a body.
//!
//! A plinth dams a gully, and a cutting leaves a spur with no way down. So each column of the works,
//! and each beside them, gets a way to the foot of the stair. Then a way over the host's land either
//! never meets the works and is as it was, or leads to the foot.

use std::{cmp::Reverse, collections::BinaryHeap};

use tomb_core::{Body, Facing, IVec3};

use super::{MOST_RELIEF, earthworks::Earthworks, pads::Role};

/// The longest fall that never kills.
const SURVIVABLE: i32 = 8;
/// The cells of walking that are better than one more vine.
const DETOUR: i32 = 64;

/// It hangs from the top of a column's neighbour down to the top of the column.
pub(super) struct Vine {
    pub(super) column: IVec3,
    pub(super) wall: Facing,
}

pub(super) fn ways_back(works: &Earthworks, foot: IVec3) -> Vec<Vine> {
    let (site, foot) = (works.site, foot.with_y(0));
    let onward = easiest_ways(works, foot);
    let mut leads_back = vec![false; onward.len()];
    spread(works, foot, &mut leads_back);

    let matters = |&at: &IVec3| works.around(at).any(|column| column.role != Role::Land);
    let stranded = site.cells().filter(|&at| !leads_back[index(works, at)]);
    let mut stranded: Vec<_> = stranded.filter(matters).collect();
    // The lowest first, since its vine serves all that can drop to it.
    stranded.sort_by_key(|&at| works.column(at).top);

    let mut vines = Vec::new();
    for start in stranded {
        let mut at = start;
        let mut path = Vec::new();
        while let Some(way) = onward[index(works, at)].filter(|_| !leads_back[index(works, at)]) {
            let next = at + way.step();
            if !is_free(works, at, next) {
                vines.push(match works.column(at).top < works.column(next).top {
                    true => Vine { column: at, wall: way },
                    false => Vine { column: next, wall: way.opposite() },
                });
            }
            path.push(at);
            at = next;
        }
        path.into_iter().for_each(|at| spread(works, at, &mut leads_back));
    }
    vines
}

fn index(works: &Earthworks, at: IVec3) -> usize {
    works.site.index_of(at).expect("ways keep to the site")
}

/// Whether a body gets from a column to its neighbour with no vine.
fn is_free(works: &Earthworks, from: IVec3, to: IVec3) -> bool {
    let rise = works.column(to).top - works.column(from).top;
    (-SURVIVABLE..=Body::STANDARD.step.into()).contains(&rise)
}

/// The neighbours that a way may come from, each with the way that leads from it to `to`.
fn leading_to(works: &Earthworks, to: IVec3) -> impl Iterator<Item = (IVec3, Facing)> {
    let beside = Facing::ALL.map(|way| (to - way.step(), way)).into_iter();
    beside
        .filter(|&(at, _)| works.site.contains(at) && works.column(at).ground.abs() <= MOST_RELIEF)
}

/// Marks a column, and all from which a body gets to it with no vine.
fn spread(works: &Earthworks, goal: IVec3, marked: &mut [bool]) {
    let mut open = vec![goal];
    while let Some(to) = open.pop() {
        if !std::mem::replace(&mut marked[index(works, to)], true) {
            let beside = leading_to(works, to).map(|(from, _)| from);
            open.extend(beside.filter(|&from| is_free(works, from, to)));
        }
    }
}

/// For each column, the first move of the way to the foot that needs the least climbing.
fn easiest_ways(works: &Earthworks, foot: IVec3) -> Vec<Option<Facing>> {
    let count = works.site.volume() as usize;
    let (mut onward, mut costs) = (vec![None; count], vec![i32::MAX; count]);
    costs[index(works, foot)] = 0;
    let mut open = BinaryHeap::from([Reverse((0, foot.to_array()))]);
    while let Some(Reverse((cost, to))) = open.pop() {
        let to = IVec3::from(to);
        for (from, way) in leading_to(works, to) {
            let climb = (works.column(to).top - works.column(from).top).abs();
            let cost = cost + if is_free(works, from, to) { 1 } else { DETOUR + climb };
            if cost < costs[index(works, from)] {
                (costs[index(works, from)], onward[index(works, from)]) = (cost, Some(way));
                open.push(Reverse((cost, from.to_array())));
            }
        }
    }
    onward
}
