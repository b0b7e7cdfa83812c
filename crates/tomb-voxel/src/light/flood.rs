//! Works out the light in a small box from the blocks around it.
//!
//! Light fades by one with each cell, so only sources within 14 cells matter. The result is a pure
//! function of the blocks and the sky heights: it is the same in any order and on any thread, and a
//! repair is just the same flood over the box that an edit can reach.

use std::sync::Arc;

use tomb_core::{CellBox, IVec3, glam::ivec3};

use super::{
    glow::{BRIGHTEST, Glow, Lanes},
    sky::Sky,
};
use crate::{
    ChunkPos,
    space::{SIZE, local},
    surroundings::{Surroundings, slot},
};

/// The farthest that light gets from its source.
pub(crate) const REACH: i32 = BRIGHTEST as i32 - 1;
/// The edge of the largest box that one flood fills: a chunk and a cell all round.
pub(crate) const PATCH: i32 = SIZE + 2;
/// The edge of the work area: a patch, the reach on both sides, and a rim that is never entered.
const AREA: i32 = PATCH + 2 * (REACH + 1);
const STEPS: [i32; 6] = [-1, 1, -AREA, AREA, -AREA * AREA, AREA * AREA];

/// The light in a box of up to [`PATCH`] cells a side.
pub(crate) struct Patch(Vec<Glow>);

impl Default for Patch {
    fn default() -> Self {
        Self(vec![Glow::DARK; PATCH.pow(3) as usize])
    }
}

impl Patch {
    /// The cells from `offset` to the end of its row.
    #[inline]
    pub(crate) fn row(&self, offset: IVec3) -> &[Glow] {
        &self.0[Self::index(offset)..][..(PATCH - offset.x) as usize]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, offset: IVec3) -> &mut [Glow] {
        &mut self.0[Self::index(offset)..][..(PATCH - offset.x) as usize]
    }

    fn index(offset: IVec3) -> usize {
        ((offset.y * PATCH + offset.z) * PATCH + offset.x) as usize
    }
}

/// Reusable room for floods. Its cells are counted from the work area's corner.
pub(crate) struct Flood {
    /// All dark between floods.
    light: Vec<Glow>,
    /// By `y * AREA + z`, bit x.
    opaque: Vec<u64>,
    /// By `z * AREA + x`, the lowest layer under open sky.
    heights: Vec<i32>,
    /// Each cell that has been brightened, in order.
    queue: Vec<u32>,
    /// For each axis, how far each coordinate is from the target.
    gaps: [[u8; AREA as usize]; 3],
}

impl Default for Flood {
    fn default() -> Self {
        Self {
            light: vec![Glow::DARK; AREA.pow(3) as usize],
            opaque: vec![0; AREA.pow(2) as usize],
            heights: vec![0; AREA.pow(2) as usize],
            queue: Vec::new(),
            gaps: [[0; AREA as usize]; 3],
        }
    }
}

fn index_of(cell: IVec3) -> usize {
    ((cell.y * AREA + cell.z) * AREA + cell.x) as usize
}

impl Flood {
    /// Fills `patch` with the light of `target`, which is in the surroundings' cells, fits a patch,
    /// and starts from 17 cells before the middle chunk to 15 into it.
    pub(crate) fn run(
        &mut self,
        around: &Surroundings,
        skies: &[Arc<Sky>; 9],
        target: CellBox,
        patch: &mut Patch,
    ) {
        let corner = target.min - (REACH + 1);
        let target = target.moved(-corner);
        for (axis, gaps) in self.gaps.iter_mut().enumerate() {
            for (at, gap) in (0..).zip(gaps) {
                *gap = (target.min[axis] - at).max(at + 1 - target.max[axis]).max(0) as u8;
            }
        }
        for (y, rows) in (0..).zip(self.opaque.chunks_mut(AREA as usize)) {
            around.opaque_rows(corner + IVec3::Y * y, rows);
        }
        self.read_heights(skies, corner, around.middle.offset().y + corner.y);
        self.seed_daylight();
        self.seed_emitters(around, corner);
        self.spread();

        for start in target.row_starts() {
            let lit = &self.light[index_of(start)..][..target.size().x as usize];
            let heights = &self.heights[index_of(start.with_y(0))..];
            let row = patch.row_mut(start - target.min);
            for ((out, glow), &height) in row.iter_mut().zip(lit).zip(heights) {
                *out = glow.under_open_sky(start.y >= height);
            }
        }
        self.queue.drain(..).for_each(|index| self.light[index as usize] = Glow::DARK);
    }

    fn read_heights(&mut self, skies: &[Arc<Sky>; 9], corner: IVec3, bottom: i32) {
        for (z, row) in (0..).zip(self.heights.chunks_mut(AREA as usize)) {
            let mut x = 0;
            while x < AREA {
                let cell = (corner + ivec3(x, 0, z)).with_y(0);
                let sky = &skies[slot(ChunkPos::holding(cell).coordinates().with_y(-1))];
                let at = local(cell);
                let heights = &sky.heights[(at.z * SIZE) as usize..][at.x as usize..SIZE as usize];
                for (out, height) in row[x as usize..].iter_mut().zip(heights) {
                    *out = (height - bottom).clamp(0, AREA);
                }
                x += heights.len() as i32;
            }
        }
    }

    /// Cells under open sky are lit without being visited. Daylight spreads from those beside shade.
    fn seed_daylight(&mut self) {
        if self.heights.iter().all(|&height| height == self.heights[0]) {
            return;
        }
        let dimmed = Glow::DAYLIGHT.lanes().dimmed();
        for column in CellBox::new([1, 0, 1], [AREA - 1, 1, AREA - 1]).cells() {
            let index = index_of(column);
            let beside = |&step: &i32| self.heights[index.wrapping_add_signed(step as isize)];
            let lowest_beside = STEPS[..4].iter().map(beside).fold(AREA, i32::min);
            for y in lowest_beside..self.heights[index] {
                self.enter(index_of(column.with_y(y)), dimmed);
            }
        }
    }

    fn seed_emitters(&mut self, around: &Surroundings, corner: IVec3) {
        let area = CellBox::sized(IVec3::ZERO, [AREA; 3]);
        for step in ChunkPos::range(area.moved(corner)).cells() {
            for &(at, glow) in around.chunk(step).emitters() {
                let cell = step * SIZE + at - corner;
                if area.contains(cell) {
                    self.brighten(index_of(cell), glow.lanes());
                }
            }
        }
    }

    fn spread(&mut self) {
        let mut next = 0;
        while let Some(&index) = self.queue.get(next) {
            next += 1;
            let dimmed = self.light[index as usize].lanes().dimmed();
            if dimmed.0 != 0 {
                STEPS.iter().for_each(|&step| self.enter((index as i32 + step) as usize, dimmed));
            }
        }
    }

    #[inline]
    fn enter(&mut self, index: usize, light: Lanes) {
        if self.opaque[index / AREA as usize] >> (index % AREA as usize) & 1 == 0 {
            self.brighten(index, light);
        }
    }

    /// Light that would fade before it got to the target is dropped, which also keeps it off the rim.
    #[inline]
    fn brighten(&mut self, index: usize, light: Lanes) {
        const EDGE: usize = AREA as usize;
        let old = self.light[index].lanes();
        let new = old.max(light);
        let [x, y, z] = &self.gaps;
        if new != old
            && light.reaches(x[index % EDGE] + y[index / EDGE / EDGE] + z[index / EDGE % EDGE])
        {
            self.light[index] = new.packed();
            self.queue.push(index as u32);
        }
    }
}
