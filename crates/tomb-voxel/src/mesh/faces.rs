//! Bit masks over a whole chunk: which faces show, and which neighbours share a material.

use crate::{
    Face,
    chunk::{Chunk, ROWS, Rows},
};

const EDGE: usize = crate::space::SIZE as usize;

/// Marks the cells of `own` whose `face` shows: those where the next cell is not in `hiding`, or
/// past the chunk's side, not in `beyond`. Returns whether there are any.
pub(super) fn visible(
    face: Face,
    own: &Rows,
    hiding: &Rows,
    beyond: &Rows,
    out: &mut Rows,
) -> bool {
    let mut uncover = |at: usize, covers: &[u32]| {
        for ((out, own), cover) in out[at..].iter_mut().zip(&own[at..]).zip(covers) {
            *out = own & !cover;
        }
    };
    match face {
        Face::West => (0..ROWS).for_each(|n| out[n] = own[n] & !(hiding[n] << 1 | beyond[n] >> 31)),
        Face::East => (0..ROWS).for_each(|n| out[n] = own[n] & !(hiding[n] >> 1 | beyond[n] << 31)),
        Face::Down => {
            uncover(0, &beyond[ROWS - EDGE..]);
            uncover(EDGE, hiding);
        }
        Face::Up => {
            uncover(0, &hiding[EDGE..]);
            uncover(ROWS - EDGE, beyond);
        }
        Face::North => {
            uncover(1, hiding);
            (0..ROWS).step_by(EDGE).for_each(|n| out[n] = own[n] & !beyond[n + EDGE - 1]);
        }
        Face::South => {
            uncover(0, &hiding[1..]);
            (0..ROWS)
                .step_by(EDGE)
                .for_each(|n| out[n + EDGE - 1] = own[n + EDGE - 1] & !beyond[n]);
        }
    }
    out.iter().fold(0, |any, row| any | row) != 0
}

/// For each axis, the cells whose material differs from that of the cell before them. What is
/// marked in an axis's first layer has no meaning.
pub(super) struct Seams {
    pub(super) x: Rows,
    pub(super) y: Rows,
    pub(super) z: Rows,
    /// `y` and `z` again, after [`swap_x_and_y`].
    pub(super) swapped_y: Rows,
    pub(super) swapped_z: Rows,
}

impl Seams {
    pub(super) const NONE: Self = Self {
        x: [0; ROWS],
        y: [0; ROWS],
        z: [0; ROWS],
        swapped_y: [0; ROWS],
        swapped_z: [0; ROWS],
    };

    pub(super) fn find(&mut self, chunk: &Chunk) {
        for rows in [&mut self.x, &mut self.y, &mut self.z] {
            rows.fill(0);
        }
        for plane in chunk.index_planes() {
            self.x.iter_mut().zip(plane).for_each(|(seam, row)| *seam |= row ^ row << 1);
            for (seams, back) in [(&mut self.y, EDGE), (&mut self.z, 1)] {
                for ((seam, row), before) in seams[back..].iter_mut().zip(&plane[back..]).zip(plane)
                {
                    *seam |= row ^ before;
                }
            }
        }
        for (swapped, seams) in [(&mut self.swapped_y, &self.y), (&mut self.swapped_z, &self.z)] {
            *swapped = *seams;
            swap_x_and_y(swapped);
        }
    }
}

/// Transposes a mask, so that bit y of row `x * 32 + z` is the cell that was bit x of row
/// `y * 32 + z`. All z go side by side, which compiles to vector instructions.
pub(super) fn swap_x_and_y(rows: &mut Rows) {
    swap_blocks::<16>(rows, 0x0000_ffff);
    swap_blocks::<8>(rows, 0x00ff_00ff);
    swap_blocks::<4>(rows, 0x0f0f_0f0f);
    swap_blocks::<2>(rows, 0x3333_3333);
    swap_blocks::<1>(rows, 0x5555_5555);
}

fn swap_blocks<const BLOCK: usize>(rows: &mut Rows, low_bits: u32) {
    for pair in rows.chunks_exact_mut(2 * BLOCK * EDGE) {
        let (lower, upper) = pair.split_at_mut(BLOCK * EDGE);
        for (lower, upper) in lower.iter_mut().zip(upper) {
            let differing = (*lower >> BLOCK ^ *upper) & low_bits;
            *lower ^= differing << BLOCK;
            *upper ^= differing;
        }
    }
}
