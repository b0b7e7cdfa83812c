//! Distances within one region, to eight targets at once.

use std::array;

use tomb_core::Move;

use super::{
    Chunk, Node, Side,
    regions::{LANES, Lanes, RegionId, Regions},
};

/// More than any way within a chunk costs, with room to add a move.
pub(crate) const FAR: i16 = 30_000;

const COSTS: [Lanes; 4] = [[2; LANES], [3; LANES], [4; LANES], [5; LANES]];

#[inline]
fn by_way_of(known: Lanes, next: Lanes, cost: Lanes) -> Lanes {
    array::from_fn(|lane| known[lane].min(next[lane].wrapping_add(cost[lane])))
}

/// Works out the region's part of a page, which must start as 0 at the targets and [`FAR`] elsewhere.
///
/// It sweeps in toward the region's first node and out again, until nothing changes or `sweeps` are
/// made. Two give every node a way to every target, and more make those ways shorter.
pub(crate) fn spread(
    chunk: &Chunk,
    regions: &Regions,
    region: RegionId,
    page: &mut [Lanes],
    sweeps: u32,
) {
    let nodes = &regions.order[regions.list[region.index()].nodes.range()];
    let short_cuts = regions.short_cuts.iter().filter(|cut| regions.of(cut.from) == region);
    for round in 0..sweeps {
        let mut changes = [0; LANES];
        for nth in 0..nodes.len() {
            let node = nodes[if round % 2 == 0 { nodes.len() - 1 - nth } else { nth }];
            let mut best = page[node.index()];
            chunk.for_each_side(node, |side| {
                let cost = COSTS[side.cost() as usize - 2];
                best = by_way_of(best, page[node.across(side).index()], cost);
            });
            lower(&mut page[node.index()], best, &mut changes);
        }
        for cut in short_cuts.clone() {
            let best =
                by_way_of(page[cut.from.index()], page[cut.to.index()], [cut.cost.into(); LANES]);
            lower(&mut page[cut.from.index()], best, &mut changes);
        }
        if changes == [0; LANES] {
            return;
        }
    }
}

#[inline]
fn lower(known: &mut Lanes, best: Lanes, changes: &mut Lanes) {
    *changes = array::from_fn(|lane| changes[lane] | known[lane] ^ best[lane]);
    *known = best;
}

/// Adds the moves from `node` to the nearest target of one lane of a page, and returns that target.
pub(crate) fn descend(
    chunk: &Chunk,
    (page, lane): (&[Lanes], usize),
    mut node: Node,
    moves: &mut Vec<Move>,
) -> Node {
    let left = |node: Node| i32::from(page[node.index()][lane % LANES]);
    let (mut from, mut here) = (chunk.cell(node), left(node));
    while here > 0 {
        let leads_down = |side: &Side| left(node.across(*side)) + side.cost() as i32 <= here;
        let level = chunk.sides[node.index()].into_iter().find(leads_down);
        if let Some(side) = level.or_else(|| chunk.uprights_of(node).into_iter().find(leads_down)) {
            node = node.across(side);
            moves.push(side.between(from, chunk.cell(node)));
        } else {
            let mut cuts = chunk.regions.short_cuts.iter().filter(|cut| cut.from == node);
            let Some(cut) = cuts.find(|cut| left(cut.to) + i32::from(cut.cost) <= here) else {
                break;
            };
            node = cut.to;
            moves.push(Move::new(cut.kind, from, chunk.cell(node)));
        }
        (from, here) = (chunk.cell(node), left(node));
    }
    node
}
