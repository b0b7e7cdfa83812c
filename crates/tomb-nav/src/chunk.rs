//! One chunk of the walk graph. It is a pure function of the blocks, and knows nothing of its
//! neighbours' chunks, so it can be rebuilt alone.

use tomb_core::{CellBox, IVec3, Move, MoveKind};

use crate::regions::Regions;

/// Cells along a chunk's edge.
pub(crate) const SIZE: i32 = 16;
pub(crate) const ROWS: usize = (SIZE * SIZE) as usize;

/// The price of a move, in half metres of walking. No move costs less than its [`estimate`].
#[inline]
pub(crate) fn cost(Move { kind, from, to, .. }: Move) -> u32 {
    match kind {
        MoveKind::Swim => 3,
        MoveKind::Climb => 4,
        MoveKind::Leap => estimate(from, to) + 2,
        _ => estimate(from, to),
    }
}

#[inline]
pub(crate) fn estimate(from: IVec3, to: IVec3) -> u32 {
    (to - from).abs().dot(IVec3::new(2, 1, 2)) as u32
}

/// A cell with a footing, numbered within its chunk. After the chunk's own nodes come its *ghosts*,
/// one for each side that ends in another chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(pub(crate) u16);

impl Node {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn across(self, side: Side) -> Self {
        Self(self.0.wrapping_add_signed(side.shift()))
    }
}

/// What a chunk knows of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) offset: [i8; 3],
    /// On the ground, and not in water or vines.
    pub(crate) is_dry: bool,
    /// With room overhead for the body's highest step.
    pub(crate) is_roomy: bool,
}

/// A move to the next column that can be made both ways at the same cost: on the level, or up or
/// down by one. It holds that cost, and how far on in the numbering the other end is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(i16);

impl Side {
    /// Leads back to where it starts, so that a search need not tell it from a move.
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn new(from: Node, to: Node, cost: u32) -> Self {
        Self((to.0 as i16 - from.0 as i16) << 2 | (cost as i16 - 2))
    }

    #[inline]
    pub(crate) fn shift(self) -> i16 {
        self.0 >> 2
    }

    #[inline]
    pub(crate) fn cost(self) -> u32 {
        2 + (self.0 & 3) as u32
    }

    /// The move from one of its ends to the other.
    #[inline]
    pub(crate) fn between(self, from: IVec3, to: IVec3) -> Move {
        use MoveKind::*;
        const KINDS: [MoveKind; 8] = [Walk, Swim, Climb, Walk, Step, Step, Drop, Drop];
        let kind = (self.0 & 3) as usize | usize::from(to.y > from.y) << 2;
        Move::new(KINDS[if to.y < from.y { 7 } else { kind }], from, to)
    }
}

/// A move from a node, to a cell that may be in any chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub(crate) from: Node,
    pub(crate) kind: MoveKind,
    pub(crate) to: IVec3,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub(crate) cells: CellBox,
    /// For each row along x: which cells are nodes, and how many nodes come before it.
    pub(crate) rows: [[u16; 2]; ROWS],
    /// For the nodes and the ghosts.
    pub(crate) places: Vec<Place>,
    /// For the nodes alone, toward each of [`Facing::ALL`](tomb_core::Facing::ALL).
    pub(crate) sides: Vec<[Side; 4]>,
    /// The moves that are no sides, in the order of their nodes.
    pub(crate) hops: Vec<Hop>,
    /// Empty in a graph without paths.
    pub(crate) regions: Regions,
    /// The lowest layer that a fall from here was followed to.
    pub(crate) deepest_read: i32,
}

impl Chunk {
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.sides.len() as u16).map(Node)
    }

    #[inline]
    pub(crate) fn is_ghost(&self, node: Node) -> bool {
        node.index() >= self.sides.len()
    }

    #[inline]
    pub(crate) fn cell(&self, node: Node) -> IVec3 {
        self.cells.min + IVec3::from(self.places[node.index()].offset.map(i32::from))
    }

    #[inline]
    pub(crate) fn node_at(&self, cell: IVec3) -> Option<Node> {
        self.cells.contains(cell).then(|| self.node_within(cell - self.cells.min))?
    }

    /// The node at an offset from the corner, which must be under [`SIZE`] on each axis.
    #[inline]
    pub(crate) fn node_within(&self, offset: IVec3) -> Option<Node> {
        let [row, before] = self.rows[(offset.y * SIZE + offset.z) as usize % ROWS];
        let bit = 1 << offset.x;
        (row & bit != 0).then(|| Node(before + (row & (bit - 1)).count_ones() as u16))
    }

    /// A node's sides, each with the cell at its other end.
    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> impl Iterator<Item = (Side, IVec3)> {
        let sides = self.sides[node.index()].into_iter().filter(|&side| side != Side::NONE);
        sides.map(move |side| (side, self.cell(node.across(side))))
    }

    #[inline]
    pub(crate) fn hops_from(&self, node: Node) -> impl Iterator<Item = Hop> {
        let first = self.hops.partition_point(|hop| hop.from < node);
        self.hops[first..].iter().copied().take_while(move |hop| hop.from == node)
    }

    #[inline]
    pub(crate) fn move_of(&self, hop: Hop) -> Move {
        Move::new(hop.kind, self.cell(hop.from), hop.to)
    }

    #[inline]
    pub(crate) fn moves_from(&self, node: Node) -> impl Iterator<Item = Move> {
        let from = self.cell(node);
        let sides = self.neighbours(node).map(move |(side, to)| side.between(from, to));
        sides.chain(self.hops_from(node).map(move |hop| Move::new(hop.kind, from, hop.to)))
    }
}
