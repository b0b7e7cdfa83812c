//! One chunk of the walk graph. It is a pure function of the blocks, and knows nothing of its
//! neighbours' chunks, so it can be rebuilt alone.

use tomb_core::{Body, CellBox, IVec3, Move, MoveKind, Terrain};

use crate::{exits::Exits, window::Window};

/// Cells along a chunk's edge.
pub(crate) const SIZE: i32 = 16;
const ROWS: usize = (SIZE * SIZE) as usize;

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

/// A cell with a footing, numbered within its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(pub(crate) u16);

impl Node {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// What a chunk knows of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    offset: [u8; 3],
    /// On the ground, and not in water or vines.
    pub(crate) is_dry: bool,
    /// With room overhead for the body's highest step.
    pub(crate) is_roomy: bool,
}

/// A move within the chunk, seen from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) other: Node,
    pub(crate) kind: MoveKind,
    pub(crate) cost: u8,
}

/// A move that leaves the chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub(crate) from: Node,
    pub(crate) kind: MoveKind,
    pub(crate) to: IVec3,
}

/// A list for each node, all in one allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    starts: Vec<u16>,
    pub(crate) items: Vec<T>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    fn end_list(&mut self) {
        self.starts.push(self.items.len() as u16);
    }

    #[inline]
    pub(crate) fn range(&self, node: Node) -> std::ops::Range<usize> {
        self.starts[node.index()].into()..self.starts[node.index() + 1].into()
    }

    #[inline]
    pub(crate) fn of(&self, node: Node) -> &[T] {
        &self.items[self.range(node)]
    }
}

impl Lists<Edge> {
    /// The same edges, listed at their other ends.
    fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.items.iter().for_each(|edge| starts[edge.other.index()] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut items = self.items.clone();
        for node in (0..self.starts.len() as u16 - 1).map(Node) {
            for edge in self.of(node) {
                starts[edge.other.index()] -= 1;
                items[usize::from(starts[edge.other.index()])] = Edge { other: node, ..*edge };
            }
        }
        Self { starts, items }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub(crate) cells: CellBox,
    /// For each row along x: which cells are nodes, and how many nodes come before it.
    rows: Box<[[u16; 2]; ROWS]>,
    pub(crate) places: Vec<Place>,
    pub(crate) outgoing: Lists<Edge>,
    pub(crate) incoming: Lists<Edge>,
    pub(crate) crossings: Lists<Crossing>,
    /// Empty in a graph without paths.
    pub(crate) exits: Exits,
    /// The lowest layer that a fall from here was followed to.
    pub(crate) deepest_read: i32,
}

impl Chunk {
    /// The part of the graph that lies in `cells`, or `None` if there is no footing in them. Moves
    /// that end outside `bounds` are left out.
    pub(crate) fn build(
        terrain: &impl Terrain,
        body: &Body,
        window: &mut Window,
        cells: CellBox,
        bounds: CellBox,
    ) -> Option<Self> {
        if !window.load(terrain, cells) {
            return None;
        }
        let mut chunk = Self {
            cells,
            rows: Box::new([[0; 2]; ROWS]),
            places: Vec::new(),
            outgoing: Lists::new(),
            incoming: Lists::new(),
            crossings: Lists::new(),
            exits: Exits::default(),
            deepest_read: window.region.min.y,
        };
        chunk.find_nodes(window);
        chunk.link_nodes(terrain, body, window, bounds);
        (!chunk.places.is_empty()).then_some(chunk)
    }

    fn find_nodes(&mut self, window: &Window) {
        for start in self.cells.row_starts() {
            let mut row = window.footings(start, self.cells.size().x as usize);
            self.rows[row_of(start - self.cells.min)] = [row, self.places.len() as u16];
            while row != 0 {
                let cell = start + IVec3::X * row.trailing_zeros() as i32;
                let (is_dry, is_roomy) = window.character(cell);
                let offset = (cell - self.cells.min).to_array().map(|axis| axis as u8);
                self.places.push(Place { offset, is_dry, is_roomy });
                row &= row - 1;
            }
        }
    }

    fn link_nodes(
        &mut self,
        terrain: &impl Terrain,
        body: &Body,
        window: &Window,
        bounds: CellBox,
    ) {
        let mut deepest_read = self.deepest_read;
        let longest =
            if body.swims { Body::LONGEST_FALL } else { body.drop.min(Body::LONGEST_FALL) };
        let mut fall = |from: IVec3| {
            let end = body.fall(terrain, from, (from.y - bounds.min.y).min(longest.into()) as u16);
            deepest_read = deepest_read.min(end.0.y - 1);
            end
        };
        self.outgoing.items.reserve(4 * self.places.len());
        for node in self.nodes() {
            let from = self.cell(node);
            window.moves(from, &mut fall, |kind, to| match self.node_at(to) {
                Some(other) => self.outgoing.items.push(Edge {
                    other,
                    kind,
                    cost: cost(Move::new(kind, from, to)) as u8,
                }),
                None if bounds.contains(to) => {
                    self.crossings.items.push(Crossing { from: node, kind, to })
                }
                None => {}
            });
            self.outgoing.end_list();
            self.crossings.end_list();
        }
        (self.incoming, self.deepest_read) = (self.outgoing.reversed(), deepest_read);
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.places.len() as u16).map(Node)
    }

    #[inline]
    pub(crate) fn cell(&self, node: Node) -> IVec3 {
        self.cells.min + IVec3::from(self.places[node.index()].offset.map(i32::from))
    }

    #[inline]
    pub(crate) fn node_at(&self, cell: IVec3) -> Option<Node> {
        if !self.cells.contains(cell) {
            return None;
        }
        let offset = cell - self.cells.min;
        let [row, before] = self.rows[row_of(offset)];
        let bit = 1 << offset.x;
        (row & bit != 0).then(|| Node(before + (row & (bit - 1)).count_ones() as u16))
    }

    #[inline]
    pub(crate) fn crossing_move(&self, index: usize) -> Move {
        let crossing = self.crossings.items[index];
        Move::new(crossing.kind, self.cell(crossing.from), crossing.to)
    }
}

#[inline]
fn row_of(offset: IVec3) -> usize {
    (offset.y * SIZE + offset.z) as usize % ROWS
}
