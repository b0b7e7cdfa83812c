//! The abstract graph of the hierarchical search (HPA*), within one chunk.
//!
//! A *region* is all the nodes that sides join, so each of them can reach every other. An *exit* is a
//! group of moves that leave a region side by side, such as a corridor's whole width. Their ends are
//! joined as well. So whichever is taken, the same places can be reached, and a search over exits
//! misses nothing.

use std::ops::Range;

use tomb_core::{IVec3, Move, MoveKind};

use super::{Chunk, Hop, Node, cost};

/// A region, numbered within its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RegionId(pub(crate) u16);

impl RegionId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A stretch of one of a chunk's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span([u16; 2]);

impl Span {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.0[0].into()..self.0[1].into()
    }

    /// The stretch of this length that comes right after.
    pub(crate) fn next(self, length: usize) -> Self {
        Self([self.0[1], self.0[1] + length as u16])
    }

    /// Takes in the item after its end, or any item if it is empty.
    pub(crate) fn include(&mut self, index: usize) {
        self.0 = [if self.range().is_empty() { index as u16 } else { self.0[0] }, index as u16 + 1];
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    /// Of [`Regions::order`].
    pub(crate) nodes: Span,
    pub(crate) exits: Span,
}

/// The lowest and the highest corner of a box around some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent([IVec3; 2]);

impl Extent {
    #[inline]
    pub(crate) fn nearest(self, cell: IVec3) -> IVec3 {
        cell.max(self.0[0]).min(self.0[1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit {
    pub(crate) region: RegionId,
    /// Of [`Regions::leaving`].
    moves: Span,
    /// The move that stands for them all.
    pub(crate) middle: Move,
    pub(crate) ends: Extent,
}

impl Exit {
    pub(crate) fn new(chunk: &Chunk, region: RegionId, moves: Span, members: &[Hop]) -> Self {
        let middle = chunk.move_of(members[members.len() / 2]);
        let widen = |[low, high]: [IVec3; 2], hop: &Hop| [low.min(hop.to), high.max(hop.to)];
        Self { region, moves, middle, ends: Extent(members.iter().fold([middle.to; 2], widen)) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Regions {
    /// For the nodes and the ghosts, though a ghost's means nothing.
    pub(crate) of_node: Vec<RegionId>,
    /// The nodes, by region.
    pub(crate) order: Vec<Node>,
    pub(crate) list: Vec<Region>,
    /// By region.
    pub(crate) exits: Vec<Exit>,
    /// The moves that leave a region, by exit.
    pub(crate) leaving: Vec<Hop>,
    /// The hops that do not.
    pub(crate) short_cuts: Vec<ShortCut>,
    /// A page for each region's first eight exits, then one for the next eight, and so on. A page
    /// has each node's distances from them.
    pub(crate) table: Vec<Lanes>,
}

impl Regions {
    #[inline]
    pub(crate) fn of(&self, node: Node) -> RegionId {
        self.of_node[node.index()]
    }

    #[inline]
    pub(crate) fn moves_of(&self, exit: &Exit) -> &[Hop] {
        &self.leaving[exit.moves.range()]
    }

    /// Each exit of a node's region, and the cost of getting to its nearest move.
    #[inline]
    pub(crate) fn exits_from(&self, node: Node) -> impl Iterator<Item = (&Exit, u32)> {
        let exits = &self.exits[self.list[self.of(node).index()].exits.range()];
        exits.iter().enumerate().map(move |(nth, exit)| {
            (exit, self.table[nth / LANES * self.of_node.len() + node.index()][nth % LANES] as u32)
        })
    }

    /// The page and the lane that hold the distances from an exit.
    #[inline]
    pub(crate) fn distances_to(&self, number: usize) -> (&[Lanes], usize) {
        let nth = number - self.list[self.exits[number].region.index()].exits.range().start;
        (&self.table[nth / LANES * self.of_node.len()..][..self.of_node.len()], nth % LANES)
    }
}

pub(crate) const LANES: usize = 8;

/// A node's distances. They are signed because every x86-64 can take the least of eight such at once.
pub(crate) type Lanes = [i16; LANES];

/// A hop within a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShortCut {
    pub(super) from: Node,
    pub(super) to: Node,
    pub(super) kind: MoveKind,
    pub(super) cost: u8,
}

impl ShortCut {
    pub(crate) fn new(chunk: &Chunk, hop: Hop, to: Node) -> Self {
        Self { from: hop.from, to, kind: hop.kind, cost: cost(chunk.move_of(hop)) as u8 }
    }
}
