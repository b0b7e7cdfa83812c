//! Making one chunk from the blocks.

mod exits;
mod moves;
mod window;

use exits::Surveyor;
use moves::{Fall, RowSides};
use tomb_core::{Body, CellBox, Facing, IVec3, Move, MoveKind, Terrain, glam::ivec3};
pub(crate) use window::Window;

use crate::{
    chunk::{Chunk, Hop, Node, Place, ROWS, SIZE, Side, cost},
    regions::Regions,
};

/// Cells along an edge of the chunk with a margin of one.
const PADDED: isize = SIZE as isize + 2;
const OUTSIDE: Node = Node(u16::MAX);
/// The layers that are read at a time to follow long falls.
const SHAFT: i32 = 32;

/// Builds chunks for one body, and keeps its working memory between them.
#[derive(Clone)]
pub(crate) struct Builder {
    window: Window,
    shaft: Window,
    /// By padded cell. Only a node's cell or the margin is ever looked up.
    numbers: Vec<Node>,
    places: Vec<Place>,
    sides: Vec<[Side; 4]>,
    hops: Vec<Hop>,
    irregular: Vec<Node>,
    /// The falls that are still to be followed, each with the cell that it has got to.
    falls: Vec<(Node, IVec3)>,
    /// The sides that end in ghosts, in the order of their nodes.
    crossings: Vec<(Node, usize)>,
    surveyor: Surveyor,
}

impl Builder {
    pub(crate) fn new(body: Body) -> Self {
        Self {
            window: Window::new(body),
            shaft: Window::new(body),
            numbers: vec![OUTSIDE; PADDED.pow(3) as usize],
            places: Vec::new(),
            sides: Vec::new(),
            hops: Vec::new(),
            irregular: Vec::new(),
            falls: Vec::new(),
            crossings: Vec::new(),
            surveyor: Surveyor::default(),
        }
    }

    /// The part of the graph that lies in `cells`, or `None` if there is no footing in them. Moves
    /// that end outside `bounds` are left out.
    pub(crate) fn build(
        &mut self,
        terrain: &impl Terrain,
        cells: CellBox,
        bounds: CellBox,
        with_paths: bool,
    ) -> Option<Chunk> {
        self.window.load(terrain, Window::around(&self.window.body, cells));
        let rows = self.find_nodes(cells)?;
        self.find_sides(cells, bounds, &rows);
        self.find_hops(cells, bounds);
        let deepest_read = self.follow_falls(terrain, cells, bounds);
        let (places, sides, hops) = (self.places.clone(), self.sides.clone(), self.hops.clone());
        let regions = Regions::default();
        let mut chunk = Chunk { cells, rows, places, sides, hops, regions, deepest_read };
        if with_paths {
            chunk.regions = self.surveyor.survey(&chunk, &self.crossings, &self.window);
        }
        Some(chunk)
    }

    fn find_nodes(&mut self, cells: CellBox) -> Option<[[u16; 2]; ROWS]> {
        let (window, size) = (&self.window, cells.size());
        let (margin, kept) = (cells.min.x - window.region.min.x, u16::MAX >> (SIZE - size.x));
        let mut rows = [[0; 2]; ROWS];
        self.places.clear();
        for (y, rows) in (0..size.y).zip(rows.chunks_mut(SIZE as usize)) {
            let first = window.locate(cells.min + IVec3::Y * y).0;
            let layer = &window.footing[first..][..size.z as usize];
            if (layer.iter().fold(0, |all, row| all | row) >> margin) as u16 & kept == 0 {
                continue;
            }
            for (z, (footings, entry)) in layer.iter().zip(rows).enumerate() {
                let (row, nodes) = (first + z, (footings >> margin) as u16 & kept);
                *entry = [nodes, self.places.len() as u16];
                let overhead = (0..usize::from(window.body.step)).map(|up| (up + 1) * window.depth);
                let roomy =
                    overhead.fold(u64::MAX, |all, up| all & window.fits[row + up]) >> margin;
                let held = window.held(row) >> margin;
                for x in bits(nodes) {
                    let offset = [x as i8, y as i8, z as i8];
                    self.numbers[padded(offset)] = Node(self.places.len() as u16);
                    let (is_dry, is_roomy) = (held >> x & 1 == 0, roomy >> x & 1 == 1);
                    self.places.push(Place { offset, is_dry, is_roomy });
                }
            }
        }
        (!self.places.is_empty()).then_some(rows)
    }

    fn find_sides(&mut self, cells: CellBox, bounds: CellBox, rows: &[[u16; 2]; ROWS]) {
        const STRIDES: [isize; 4] = [-PADDED, 1, PADDED, -1];
        let (count, margin) = (self.places.len(), cells.min.x - self.window.region.min.x);
        self.sides.clear();
        self.irregular.clear();
        self.crossings.clear();
        while let Some(first) = self.places[..count].get(self.sides.len()) {
            let [_, y, z] = first.offset;
            let start = cells.min + ivec3(0, y.into(), z.into());
            let RowSides { level, up, down, irregular } =
                self.window.row_sides(self.window.locate(start).0);
            for x in bits(rows[y as usize * SIZE as usize + z as usize][0]) {
                let (node, at) = (Node(self.sides.len() as u16), padded([x as i8, y, z]));
                let bit = |row: u64| (row >> (x as i32 + margin) & 1) as isize;
                let sides = [0, 1, 2, 3].map(|way| {
                    let rise = bit(up[way]) - bit(down[way]);
                    let stride = STRIDES[way] * bit(level[way] | up[way] | down[way]);
                    let mut other =
                        self.numbers[at.wrapping_add_signed(stride + rise * PADDED.pow(2))];
                    if other == OUTSIDE {
                        let to = start + Facing::ALL[way].step() + ivec3(x as i32, rise as i32, 0);
                        if !bounds.contains(to) {
                            return Side::NONE;
                        }
                        other = Node(self.places.len() as u16);
                        let offset = (to - cells.min).to_array().map(|axis| axis as i8);
                        self.places.push(Place { offset, ..Place::default() });
                        self.crossings.push((node, way));
                    }
                    Side::new(node, other, 2 + rise.unsigned_abs() as u32)
                });
                self.sides.push(sides);
                if bit(irregular) == 1 {
                    self.irregular.push(node);
                }
            }
        }
        // A chunk at the edge of the bounds is smaller, so its margin is where this one has nodes.
        self.places[..count].iter().for_each(|place| self.numbers[padded(place.offset)] = OUTSIDE);
    }

    /// Also gives the sides in water and vines their costs.
    fn find_hops(&mut self, cells: CellBox, bounds: CellBox) {
        self.hops.clear();
        for &node in &self.irregular {
            let from = cell_of(&self.places, cells, node);
            let found = |kind, to: IVec3| {
                if !bounds.contains(to) {
                } else if !self.window.joins(from, to) {
                    self.hops.push(Hop { from: node, kind, to });
                } else if let Some(way) = Facing::ALL.iter().position(|it| from + it.step() == to) {
                    let side = &mut self.sides[node.index()][way];
                    *side = Side::new(node, node.across(*side), cost(Move::new(kind, from, to)));
                }
            };
            self.window.moves(from, |feet| self.falls.push((node, feet)), found);
        }
    }

    /// Follows all the falls that left the window, together. Returns the lowest layer that matters.
    fn follow_falls(&mut self, terrain: &impl Terrain, cells: CellBox, bounds: CellBox) -> i32 {
        let (body, mut deepest_read) = (self.window.body, self.window.region.min.y);
        let longest = if body.swims { u16::MAX } else { body.drop }.min(Body::LONGEST_FALL);
        let start_of = |node| cell_of(&self.places, cells, node);
        let lowest_end = |node| (start_of(node).y - i32::from(longest)).max(bounds.min.y);
        let short_hops = self.hops.len();
        loop {
            self.falls.retain(|&(node, feet)| feet.y > lowest_end(node) && bounds.contains(feet));
            let bodies = self.falls.iter().map(|&(_, feet)| CellBox::sized(feet, body.cells()));
            let Some(top) = bodies.reduce(CellBox::union) else { break };
            self.shaft.load(terrain, top.layers(top.min.y - SHAFT, top.max.y));
            self.falls.retain_mut(|(node, feet)| {
                let fall = self.shaft.fall(*feet);
                let (Fall::Lands(IVec3 { y, .. }, _)
                | Fall::Leaves(IVec3 { y, .. })
                | Fall::Fails(y)) = fall;
                deepest_read = deepest_read.min(y.max(lowest_end(*node)) - 1);
                if let Fall::Lands(to, there) = fall
                    && y >= lowest_end(*node)
                    && self.shaft.is_safe_drop(start_of(*node), to, there)
                {
                    self.hops.push(Hop { from: *node, kind: MoveKind::Drop, to });
                }
                feet.y = y;
                matches!(fall, Fall::Leaves(_))
            });
        }
        if self.hops.len() > short_hops {
            self.hops.sort_by_key(|hop| hop.from);
        }
        deepest_read
    }
}

fn cell_of(places: &[Place], cells: CellBox, node: Node) -> IVec3 {
    cells.min + IVec3::from(places[node.index()].offset.map(i32::from))
}

#[inline]
fn padded([x, y, z]: [i8; 3]) -> usize {
    ((isize::from(y) + 1) * PADDED.pow(2) + (isize::from(z) + 1) * PADDED + isize::from(x) + 1)
        as usize
}

/// The positions of the set bits, lowest first.
#[inline]
fn bits(mut word: u16) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
