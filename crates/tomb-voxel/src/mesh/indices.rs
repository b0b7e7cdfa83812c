//! A chunk's palette indices as bytes, for a mesh with so many quads that it pays to gather them.

use tomb_core::MaterialId;

use super::slices::transpose_bytes;
use crate::chunk::{Chunk, EDGE, NO_CELLS, ROWS, Rows};

const BITS: usize = u8::BITS as usize;

/// A cell's index is byte `x / 8` of its row in the mask `x % 8`.
pub(super) struct Indices([Rows; BITS]);

impl Indices {
    pub(super) const NONE: Self = Self([NO_CELLS; BITS]);

    #[inline(always)]
    pub(super) fn gather(&mut self, chunk: &Chunk) {
        let planes: [&Rows; BITS] =
            std::array::from_fn(|n| chunk.index_planes().get(n).unwrap_or(&NO_CELLS));
        for row in 0..ROWS {
            let mut words = [0; BITS];
            for (word, plane) in words.iter_mut().zip(planes) {
                *word = plane[row];
            }
            transpose_bytes(&mut words);
            for (mask, word) in self.0.iter_mut().zip(words) {
                mask[row] = word;
            }
        }
    }

    /// The same as [`Chunk::get`], for the chunk that was gathered last.
    #[inline(always)]
    pub(super) fn get(&self, chunk: &Chunk, cell: [u8; 3]) -> MaterialId {
        if chunk.palette().len() > 1 << BITS {
            return chunk.get(cell.map(i32::from).into());
        }
        let [x, y, z] = cell.map(usize::from);
        let word = self.0[x % BITS][(y * EDGE + z) % ROWS];
        chunk.palette()[usize::from((word >> (x / BITS * BITS)) as u8)].id
    }
}
