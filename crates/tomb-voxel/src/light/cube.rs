//! The eight chunks round an edit, laid out for visiting cell by cell.

use tomb_core::{CellBox, IVec3, Materials};

use super::{Glow, LitChunk, glow::Lanes};
use crate::{
    ChunkPos,
    chunk::{Chunk, ROWS, Rows},
    space::SIZE,
};

const EDGE: usize = SIZE as usize;

/// A cell of a [`Cube`]. From the lowest bit: x, z and y within the chunk, five bits each, and then
/// the chunk's x, z and y.
#[derive(Clone, Copy)]
pub(super) struct Spot(u32);

impl Spot {
    /// For x, y and z, the lowest bit within the chunk and the chunk's bit.
    const SHIFTS: [[u32; 2]; 3] = [[0, 15], [10, 17], [5, 16]];
    const MASKS: [u32; 3] = [31 | 1 << 15, 31 << 10 | 1 << 17, 31 << 5 | 1 << 16];

    pub(super) fn new(cell: IVec3) -> Self {
        let parts = cell.as_uvec3().to_array().into_iter().zip(Self::SHIFTS);
        Self(parts.map(|(at, [low, high])| (at & 31) << low | at >> 5 << high).sum())
    }

    fn cell(self) -> IVec3 {
        let axis = |[low, high]: [u32; 2]| (self.0 >> low & 31 | (self.0 >> high & 1) << 5) as i32;
        Self::SHIFTS.map(axis).into()
    }

    /// The box around some spots.
    #[inline(always)]
    pub(super) fn bounds(spots: &[(Self, Lanes)]) -> CellBox {
        let (mut low, mut high) = (Self::MASKS, [0; 3]);
        for (spot, _) in spots {
            for (axis, mask) in Self::MASKS.into_iter().enumerate() {
                (low[axis], high[axis]) =
                    (low[axis].min(spot.0 & mask), high[axis].max(spot.0 & mask));
            }
        }
        let [low, high] = [low, high].map(|[x, y, z]| Self(x | y | z).cell());
        CellBox::new(low, high + 1)
    }

    /// Its chunk, its row and its x.
    #[inline(always)]
    fn parts(self) -> (usize, usize, usize) {
        let bits = self.0 as usize;
        (bits / (ROWS * EDGE) % 8, bits / EDGE % ROWS, bits % EDGE)
    }
}

/// One cell of a [`Cube`], ready to be read and written.
pub(super) struct Cell<'a> {
    pub(super) spot: Spot,
    light: &'a mut LitChunk,
    opaque: &'a Rows,
    row: usize,
    x: usize,
}

impl Cell<'_> {
    #[inline(always)]
    pub(super) fn is_open(&self) -> bool {
        self.opaque[self.row] >> self.x & 1 == 0
    }

    #[inline(always)]
    pub(super) fn light(&self) -> Lanes {
        self.light.row(self.row)[self.x].lanes()
    }

    #[inline(always)]
    pub(super) fn set_light(&mut self, light: Lanes) {
        self.light.row_mut(self.row)[self.x] = light.packed();
    }
}

/// The eight chunks that hold all that an edit can change, and two cells more.
pub(super) struct Cube<'a> {
    light: [&'a mut LitChunk; 8],
    blocks: [&'a Chunk; 8],
    opaque: [&'a Rows; 8],
    filled: [&'a Rows; 8],
    materials: &'a Materials,
}

impl<'a> Cube<'a> {
    /// The chunks for an edit of a relative cell, in the order that [`new`](Self::new) takes.
    pub(super) fn chunks_around(cell: IVec3) -> [ChunkPos; 8] {
        let first = ChunkPos::holding(cell - SIZE / 2);
        [0, 1, 2, 3, 4, 5, 6, 7].map(|n| first.beside(IVec3::new(n & 1, n >> 2, n >> 1 & 1)))
    }

    #[inline(always)]
    pub(super) fn new(
        light: [&'a mut LitChunk; 8],
        blocks: [&'a Chunk; 8],
        materials: &'a Materials,
    ) -> Self {
        let (opaque, filled) = (blocks.map(Chunk::opaque), blocks.map(Chunk::filled));
        Self { light, blocks, opaque, filled, materials }
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, spot: Spot) -> Cell<'_> {
        let (chunk, row, x) = spot.parts();
        Cell { spot, light: self.light[chunk], opaque: self.opaque[chunk], row, x }
    }

    /// Written out, so that each face has branches of its own to be predicted.
    #[inline(always)]
    pub(super) fn visit_neighbours(&mut self, at: Spot, mut visit: impl FnMut(Cell)) {
        self.visit_beside(at, 0, false, &mut visit);
        self.visit_beside(at, 0, true, &mut visit);
        self.visit_beside(at, 1, false, &mut visit);
        self.visit_beside(at, 1, true, &mut visit);
        self.visit_beside(at, 2, false, &mut visit);
        self.visit_beside(at, 2, true, &mut visit);
    }

    /// It passes over a cell outside the cube. Only an edit that is still to be repaired can let light
    /// get so far.
    #[inline(always)]
    fn visit_beside(&mut self, at: Spot, axis: usize, forward: bool, visit: &mut impl FnMut(Cell)) {
        let [low, high] = Spot::SHIFTS[axis];
        let (mut chunk, ..) = at.parts();
        let spot = if at.0 >> low & 31 != 31 * u32::from(forward) {
            Spot(if forward { at.0 + (1 << low) } else { at.0 - (1 << low) })
        } else if at.0 >> high & 1 != u32::from(forward) {
            chunk ^= 1 << (high - 15);
            Spot(at.0 ^ Spot::MASKS[axis])
        } else {
            return;
        };
        // Only one of the two changes, and the other is shared between the faces.
        let row = if axis == 0 { at.parts().1 } else { spot.parts().1 };
        let x = if axis == 0 { spot.parts().2 } else { at.parts().2 };
        visit(Cell { spot, light: self.light[chunk], opaque: self.opaque[chunk], row, x });
    }

    /// The light of the block in a cell, unless the cell is empty.
    #[inline(always)]
    pub(super) fn emission(&self, at: Spot) -> Option<Lanes> {
        let (chunk, row, x) = at.parts();
        if self.filled[chunk][row] >> x & 1 == 0 {
            return None;
        }
        let block = self.blocks[chunk].get(at.cell() % SIZE);
        Some(Glow::coloured(self.materials[block].emission).lanes())
    }

    /// What a cell should have, from its block and from its neighbours as they are now.
    pub(super) fn due(&mut self, at: Spot) -> Lanes {
        let mut due = self.emission(at).unwrap_or(Lanes::DARK);
        if self.cell(at).is_open() {
            self.visit_neighbours(at, |next| due = due.max(next.light().dimmed()));
        }
        due
    }
}
