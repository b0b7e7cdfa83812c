//! Numbering a chunk's nodes, and finding their sides.

use tomb_core::{CellBox, Facing, IVec3, glam::ivec3};

use super::Window;
use crate::chunk::{self, Node, Place, ROWS, SIZE, Side, index_of};

const EDGE: usize = SIZE as usize;

/// A row along x that has nodes.
#[derive(Clone, Copy)]
struct Row {
    /// Of its first cell, from the chunk's corner.
    offset: IVec3,
    nodes: u16,
    /// Its place in the window.
    index: usize,
}

#[derive(Clone, Default)]
pub(super) struct Draft {
    cells: CellBox,
    bounds: CellBox,
    rows: Vec<Row>,
    /// By [`index_of`]. What is there for a cell that is no node means nothing.
    numbers: Vec<Node>,
    pub(super) places: Vec<Place>,
    pub(super) sides: Vec<[Side; 4]>,
    pub(super) uprights: Vec<[Side; 2]>,
    pub(super) crossings: Vec<(Node, u8)>,
    pub(super) may_hop: Vec<Node>,
}

impl Draft {
    pub(super) fn cell(&self, node: Node) -> IVec3 {
        self.cells.min + self.places[node.index()].offset()
    }

    /// Starts afresh. Returns the chunk's table of rows, unless it has no nodes.
    pub(super) fn find_nodes(
        &mut self,
        window: &Window,
        cells: CellBox,
        bounds: CellBox,
    ) -> Option<[chunk::Row; ROWS]> {
        let (size, margin) = (cells.size(), cells.min.x - window.region.min.x);
        let within = |row: u64| (row >> margin) as u16 & u16::MAX >> (SIZE - size.x);
        (self.cells, self.bounds) = (cells, bounds);
        self.rows.clear();
        for y in 0..size.y {
            let first = window.locate(cells.min + IVec3::Y * y).0;
            let layer = &window.footing[first..][..size.z as usize];
            if within(layer.iter().fold(0, |all, row| all | row)) != 0 {
                let rows = (0..).zip(layer).map(|(z, &footings)| Row {
                    offset: ivec3(0, y, z),
                    nodes: within(footings),
                    index: first + z as usize,
                });
                self.rows.extend(rows.filter(|row| row.nodes != 0));
            }
        }
        self.rows.first()?;

        let mut table = [chunk::Row::EMPTY; ROWS];
        self.places.clear();
        self.numbers.resize(EDGE.pow(3), Node(0));
        for &Row { offset, nodes, index } in &self.rows {
            let (start, first) = (index_of(offset), self.places.len() as u16);
            let overhead = (0..usize::from(window.body.step)).map(|up| (up + 1) * window.depth);
            let roomy = within(overhead.fold(u64::MAX, |all, up| all & window.fits[index + up]));
            let dry = nodes & !within(window.held(index));
            table[start / EDGE] = chunk::Row { nodes, before: first, dry, roomy };
            for (x, number) in bits(nodes).zip(first..) {
                self.numbers[start + x] = Node(number);
                self.places.push(Place::new(offset.with_x(x as i32)));
            }
        }
        Some(table)
    }

    pub(super) fn find_sides(&mut self, window: &Window) {
        self.sides.clear();
        self.uprights.clear();
        self.crossings.clear();
        self.may_hop.clear();
        self.sides.resize(self.places.len(), [Side::NONE; 4]);
        let margin = self.cells.min.x - window.region.min.x;
        for nth in 0..self.rows.len() {
            let row = self.rows[nth];
            let within = |cells: u64| (cells >> margin) as u16 & row.nodes;
            let footings = |index: usize| window.footing[index];
            let [north, here, south] = [row.index - 1, row.index, row.index + 1].map(footings);
            self.add_walks(
                row,
                [within(north), within(here >> 1), within(south), within(here << 1)],
            );
            let may_hop = window.special_sides(row.index, |cells, step, cost| {
                bits(within(cells)).for_each(|x| self.add(row.offset.with_x(x as i32), step, cost));
            });
            self.may_hop
                .extend(bits(within(may_hop)).map(|x| self.numbers[index_of(row.offset) + x]));
        }
    }

    /// Gives a row's nodes a walk to each footing beside them. Water and vines amend those later.
    #[inline]
    fn add_walks(&mut self, row: Row, level: [u16; 4]) {
        let (last, z) = (self.cells.size() - 1, row.offset.z);
        let all_if = |is_so: bool| u16::MAX * u16::from(is_so);
        let leaving = [all_if(z == 0), 1 << last.x, all_if(z == last.z), 1];
        let [north, east, south, west] = std::array::from_fn(|way| level[way] & !leaving[way]);
        let start = index_of(row.offset);
        let first = self.numbers[start + row.nodes.trailing_zeros() as usize];
        for ((x, number), sides) in
            bits(row.nodes).zip(first.0..).zip(&mut self.sides[first.index()..])
        {
            let node = Node(number);
            let walk = |to: Node, cells: u16| Side::new(node, to, 2).only_if(cells >> x & 1 == 1);
            let across =
                |stride: usize| self.numbers[(start + x).wrapping_add(stride) % EDGE.pow(3)];
            *sides = [
                walk(across(EDGE.wrapping_neg()), north),
                walk(Node(number + 1), east),
                walk(across(EDGE), south),
                walk(Node(number.wrapping_sub(1)), west),
            ];
        }
        for (way, facing) in Facing::ALL.into_iter().enumerate() {
            for x in bits(level[way] & leaving[way]) {
                self.add(row.offset.with_x(x as i32), facing.step(), 2);
            }
        }
    }

    /// Adds a side, or gives one that is there another cost.
    #[inline]
    fn add(&mut self, offset: IVec3, step: IVec3, cost: u32) {
        let (node, to) = (self.numbers[index_of(offset)], offset + step);
        let way = match (step.x, step.z) {
            (0, 0) => 4 + usize::from(step.y < 0),
            (0, z) => (1 + z) as usize,
            (x, _) => (2 - x) as usize,
        };
        let side = if way < 4 {
            &mut self.sides[node.index()][way]
        } else {
            self.uprights.resize(self.sides.len(), [Side::NONE; 2]);
            &mut self.uprights[node.index()][way - 4]
        };
        let other = if *side != Side::NONE {
            node.across(*side)
        } else if self.cells.contains(self.cells.min + to) {
            self.numbers[index_of(to)]
        } else if self.bounds.contains(self.cells.min + to) {
            self.crossings.push((node, way as u8));
            self.places.push(Place::new(to));
            Node(self.places.len() as u16 - 1)
        } else {
            return;
        };
        *side = Side::new(node, other, cost);
    }
}

/// The positions of the set bits, lowest first.
#[inline]
fn bits(mut word: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
