//! One chunk of the walk graph. It is a pure function of the blocks, and knows nothing of its
//! neighbours' chunks, so it can be rebuilt alone.

pub(crate) mod distances;
pub(crate) mod regions;

use regions::Regions;
use tomb_core::{CellBox, IVec3, Move, MoveKind};

/// Cells along a chunk's edge.
pub(crate) const SIZE: i32 = 16;
pub(crate) const ROWS: usize = (SIZE * SIZE) as usize;

/// The [`cost`] of a walk, which is the least.
pub(crate) const WALK: u32 = 2;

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

/// Numbers the cells of one chunk. Given offsets from its corner, it goes row by row.
#[inline]
pub(crate) fn index_of(cell: IVec3) -> usize {
    let within = cell & (SIZE - 1);
    ((within.y * SIZE + within.z) * SIZE + within.x) as usize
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

/// A row of cells along x, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) nodes: u16,
    /// How many nodes come before the row.
    pub(crate) before: u16,
    /// The nodes that are on the ground, and not in water or vines.
    pub(crate) dry: u16,
    /// The cells with room overhead for the body's highest step.
    pub(crate) roomy: u16,
}

impl Row {
    pub(crate) const EMPTY: Self = Self { nodes: 0, before: 0, dry: 0, roomy: 0 };
}

/// Where a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Place([i8; 3]);

impl Place {
    #[inline]
    pub(crate) fn new(offset: IVec3) -> Self {
        Self(offset.to_array().map(|part| part as i8))
    }

    /// From the chunk's lowest corner.
    #[inline]
    pub(crate) fn offset(self) -> IVec3 {
        self.0.map(i32::from).into()
    }
}

/// A move that can be made both ways at the same cost: to the next column on the level or by a step
/// of one, or straight up or down. It holds that cost, and how far on the other end's number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side(i16);

impl Side {
    /// Leads back to where it starts, so that a search need not tell it from a move.
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn new(from: Node, to: Node, cost: u32) -> Self {
        Self((to.0 as i16 - from.0 as i16) << 2 | (cost - WALK) as i16)
    }

    #[inline]
    pub(crate) fn only_if(self, is_there: bool) -> Self {
        Self(self.0 & -i16::from(is_there))
    }

    #[inline]
    pub(crate) fn shift(self) -> i16 {
        self.0 >> 2
    }

    #[inline]
    pub(crate) fn cost(self) -> u32 {
        WALK + (self.0 & 3) as u32
    }

    /// The move from one of its ends to the other.
    #[inline]
    pub(crate) fn between(self, from: IVec3, to: IVec3) -> Move {
        let is_stair = || from.y != to.y && (from.x, from.z) != (to.x, to.z);
        let kind = match self.cost() {
            WALK => MoveKind::Walk,
            _ if is_stair() && to.y > from.y => MoveKind::Step,
            _ if is_stair() => MoveKind::Drop,
            3 => MoveKind::Swim,
            _ => MoveKind::Climb,
        };
        Move::new(kind, from, to)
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
    pub(crate) rows: [Row; ROWS],
    /// For the nodes and the ghosts.
    pub(crate) places: Vec<Place>,
    /// For the nodes alone, toward each of [`Facing::ALL`](tomb_core::Facing::ALL).
    pub(crate) sides: Vec<[Side; 4]>,
    /// The same, up and down. Empty in a chunk that has none.
    pub(crate) uprights: Vec<[Side; 2]>,
    /// For each ghost, the node that leads to it and the [way](Self::side) of that side.
    pub(crate) crossings: Vec<(Node, u8)>,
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
        self.cells.min + self.places[node.index()].offset()
    }

    #[inline]
    pub(crate) fn node_at(&self, cell: IVec3) -> Option<Node> {
        self.cells.contains(cell).then(|| self.node_within(cell - self.cells.min))?
    }

    /// The node at an offset from the corner, which must be under [`SIZE`] on each axis.
    #[inline]
    pub(crate) fn node_within(&self, offset: IVec3) -> Option<Node> {
        let Row { nodes, before, .. } = self.rows[(offset.y * SIZE + offset.z) as usize % ROWS];
        let bit = 1 << offset.x;
        (nodes & bit != 0).then(|| Node(before + (nodes & (bit - 1)).count_ones() as u16))
    }

    /// The side toward one of [`Facing::ALL`](tomb_core::Facing::ALL), then up, then down.
    #[inline]
    pub(crate) fn side(&self, node: Node, way: usize) -> Side {
        if way < 4 { self.sides[node.index()][way] } else { self.uprights_of(node)[way - 4] }
    }

    #[inline]
    pub(crate) fn uprights_of(&self, node: Node) -> [Side; 2] {
        self.uprights.get(node.index()).copied().unwrap_or([Side::NONE; 2])
    }

    /// Visits all of a node's sides, and some that are [`Side::NONE`].
    #[inline(always)]
    pub(crate) fn for_each_side(&self, node: Node, mut visit: impl FnMut(Side)) {
        self.sides[node.index()].into_iter().for_each(&mut visit);
        if let Some(&uprights) = self.uprights.get(node.index()) {
            uprights.into_iter().for_each(visit);
        }
    }

    /// A node's sides, each with the cell at its other end.
    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> impl Iterator<Item = (Side, IVec3)> {
        let ([north, east, south, west], [up, down]) =
            (self.sides[node.index()], self.uprights_of(node));
        let sides =
            [north, east, south, west, up, down].into_iter().filter(|&side| side != Side::NONE);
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
