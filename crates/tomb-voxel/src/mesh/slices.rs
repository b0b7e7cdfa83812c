//! How a chunk's masks are cut into slices, each with a word for every row of faces.

use crate::{
    Face,
    chunk::{EDGE, Layer, ROWS, Rows, layers_mut},
};

/// Where a mask keeps row v of the slice at some depth. A row's bits run along u, and u and v are
/// the face's [axes](Face::axes).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The chunk's own order after [`swap_x_and_y`].
    AcrossX,
    AcrossY,
    AcrossZ,
}

impl Order {
    #[inline(always)]
    pub(super) fn of(face: Face) -> Self {
        match face {
            Face::West | Face::East => Self::AcrossX,
            Face::Down | Face::Up => Self::AcrossY,
            Face::North | Face::South => Self::AcrossZ,
        }
    }

    #[inline(always)]
    pub(super) fn row(self, depth: usize, v: usize) -> usize {
        (if self == Self::AcrossZ { v * EDGE + depth } else { depth * EDGE + v }) % ROWS
    }

    /// The x, y and z of a cell.
    #[inline(always)]
    pub(super) fn cell(self, depth: usize, u: usize, v: usize) -> [usize; 3] {
        match self {
            Self::AcrossX => [depth, u, v],
            Self::AcrossY => [u, depth, v],
            Self::AcrossZ => [u, v, depth],
        }
    }
}

/// A bit for each word that is not zero.
#[inline(always)]
pub(super) fn occupied(words: &Layer) -> u32 {
    let mut all = 0;
    for (n, &word) in words.iter().enumerate() {
        all |= if word == 0 { 0 } else { 1 << n };
    }
    all
}

/// Transposes a mask, so that bit y of row `x * 32 + z` is the cell that was bit x of row
/// `y * 32 + z`. All z go side by side, which compiles to vector instructions.
#[inline(always)]
pub(super) fn swap_x_and_y(rows: &mut Rows) {
    let [a, b, c, d] = rows.as_chunks_mut::<{ ROWS / 4 }>().0 else { unreachable!() };
    for n in 0..ROWS / 4 {
        let [a, b, c, d] = [&mut a[n], &mut b[n], &mut c[n], &mut d[n]];
        swap_bits::<16, _>([(a, c), (b, d)]);
        swap_bits::<8, _>([(a, b), (c, d)]);
    }
    for group in layers_mut(rows).as_chunks_mut().0 {
        let [a, b, c, d, e, f, g, h] = group;
        for z in 0..EDGE {
            let mut words = [a[z], b[z], c[z], d[z], e[z], f[z], g[z], h[z]];
            transpose_bytes(&mut words);
            [a[z], b[z], c[z], d[z], e[z], f[z], g[z], h[z]] = words;
        }
    }
}

/// In each of the four bytes, makes bit i of word j what was bit j of word i.
#[inline(always)]
pub(super) fn transpose_bytes([a, b, c, d, e, f, g, h]: &mut [u32; 8]) {
    swap_bits::<4, _>([(a, e), (b, f), (c, g), (d, h)]);
    swap_bits::<2, _>([(a, c), (b, d), (e, g), (f, h)]);
    swap_bits::<1, _>([(a, b), (c, d), (e, f), (g, h)]);
}

/// In each pair, swaps the first word's odd blocks of bits with the second's even ones.
#[inline(always)]
fn swap_bits<const BLOCK: u32, const N: usize>(pairs: [(&mut u32, &mut u32); N]) {
    let even_blocks = u32::MAX / (1 << BLOCK | 1);
    for (first, second) in pairs {
        let differing = (*first >> BLOCK ^ *second) & even_blocks;
        *first ^= differing << BLOCK;
        *second ^= differing;
    }
}
