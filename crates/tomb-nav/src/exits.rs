//! The upper level of the hierarchy: a chunk's exits, and how far each node is from each.
//!
//! An exit is a group of crossings that lie side by side and go the same way, such as a corridor's
//! whole width. Its starts are joined both ways, and so are its ends. So whichever crossing is taken,
//! the same places can be reached, and a search over exits misses nothing.

use tomb_core::{IVec3, Move, MoveKind};

use crate::chunk::{Chunk, Node};

/// An exit, numbered within its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Exit(pub(crate) u16);

/// How far a node is from the nearest of some targets, without leaving the chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub(crate) cost: u16,
    /// Which target that is: for an exit, the index of a crossing.
    pub(crate) target: u16,
}

impl Reach {
    pub(crate) const NONE: Self = Self { cost: u16::MAX, target: 0 };
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exits {
    count: usize,
    /// The exit that each crossing belongs to.
    pub(crate) of_crossing: Vec<Exit>,
    /// By node, then by exit.
    reach: Vec<Reach>,
}

impl Exits {
    pub(crate) fn find(chunk: &Chunk, chunk_of: impl Fn(IVec3) -> IVec3) -> Self {
        let crossings = &chunk.crossings.items;
        let mut of_crossing = vec![None; crossings.len()];
        let mut groups = Vec::new();
        for first in 0..crossings.len() {
            if of_crossing[first].is_some() {
                continue;
            }
            let exit = Some(Exit(groups.len() as u16));
            let mut group = vec![first];
            of_crossing[first] = exit;
            let mut next = 0;
            while let Some(&member) = group.get(next) {
                next += 1;
                for other in alongside(chunk, member) {
                    if of_crossing[other].is_none()
                        && chunk_of(crossings[other].to) == chunk_of(crossings[first].to)
                    {
                        of_crossing[other] = exit;
                        group.push(other);
                    }
                }
            }
            groups.push(group);
        }

        let count = groups.len();
        let mut reach = vec![Reach::NONE; count * chunk.places.len()];
        for (exit, group) in groups.iter().enumerate() {
            let targets = group.iter().map(|&index| (crossings[index].from, index as u16));
            measure(chunk, targets, &mut reach[exit..], count);
        }
        Self { count, of_crossing: of_crossing.into_iter().flatten().collect(), reach }
    }

    /// How far a node is from each exit.
    #[inline]
    pub(crate) fn from(&self, node: Node) -> &[Reach] {
        &self.reach[node.index() * self.count..][..self.count]
    }
}

/// The crossings that run parallel to this one, from a neighbouring node.
fn alongside(chunk: &Chunk, index: usize) -> impl Iterator<Item = usize> {
    let crossing = chunk.crossings.items[index];
    let Move { from, to, kind, .. } = chunk.crossing_move(index);
    // Level neighbours are always joined both ways. Those above and below are when all is water.
    let joined = move |other: &Node| {
        let shift = chunk.cell(*other) - from;
        shift.abs().element_sum() == 1 && (shift.y == 0 || kind == MoveKind::Swim)
    };
    let neighbours = chunk.outgoing.of(crossing.from).iter().map(|edge| edge.other).filter(joined);
    neighbours.flat_map(|node| chunk.crossings.range(node)).filter(move |&other| {
        let other = chunk.crossing_move(other);
        other.kind == kind && other.to - other.from == to - from
    })
}

/// Works out each node's way to the nearest target. Node `n` has item `n * stride` of `reach`, which
/// must start as [`Reach::NONE`].
pub(crate) fn measure(
    chunk: &Chunk,
    targets: impl Iterator<Item = (Node, u16)>,
    reach: &mut [Reach],
    stride: usize,
) {
    let mut queue = Vec::with_capacity(chunk.places.len());
    for (node, target) in targets {
        reach[node.index() * stride] = Reach { cost: 0, target };
        queue.push(node);
    }
    // Costs are nearly all equal, so a plain queue seldom visits a node twice.
    let mut next = 0;
    while let Some(&node) = queue.get(next) {
        next += 1;
        let here = reach[node.index() * stride];
        for edge in chunk.incoming.of(node) {
            let (cost, known) = (
                here.cost.saturating_add(edge.cost.into()),
                &mut reach[edge.other.index() * stride],
            );
            if cost < known.cost {
                *known = Reach { cost, ..here };
                queue.push(edge.other);
            }
        }
    }
}

/// The moves from `node` to its nearest target, by the costs that [`measure`] left.
pub(crate) fn descend(
    chunk: &Chunk,
    mut node: Node,
    reach: impl Fn(Node) -> Reach,
) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let here = reach(node);
        let edge = chunk.outgoing.of(node).iter().find(|edge| {
            let there = reach(edge.other);
            there.target == here.target
                && there.cost.checked_add(edge.cost.into()) == Some(here.cost)
        })?;
        let from = std::mem::replace(&mut node, edge.other);
        Some(Move::new(edge.kind, chunk.cell(from), chunk.cell(node)))
    })
}
