//! Chunks, counted from an origin.

use tomb_core::{CellBox, IVec3};

use crate::{
    MAX_CHUNKS, SpawnError,
    error::{Result, check_space},
};

/// The cells along each side of a chunk. Chunk `[0, 0, 0]` has the origin as its lowest cell.
pub const CHUNK_SIZE: i32 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) origin: IVec3,
}

impl Grid {
    /// The chunks that a box within [`CellBox::SPACE`] meets.
    pub(crate) fn chunks_in(self, cells: CellBox) -> CellBox {
        if cells.is_empty() {
            return CellBox::EMPTY;
        }
        CellBox::new(self.chunk_of(cells.min), self.chunk_of(cells.max - 1) + 1)
    }

    /// The chunks that a box from the host meets.
    pub(crate) fn checked_chunks_in(self, cells: CellBox) -> Result<CellBox> {
        check_space(cells)?;
        let chunks = self.chunks_in(cells);
        if chunks.volume() > MAX_CHUNKS {
            return Err(SpawnError::TooLarge(chunks.volume()));
        }
        Ok(chunks)
    }

    pub(crate) fn chunk_of(self, cell: IVec3) -> IVec3 {
        cell.saturating_sub(self.origin) >> CHUNK_SIZE.ilog2()
    }

    /// The cells of a box of chunks, as far as they lie in [`CellBox::SPACE`].
    pub(crate) fn cells_of(self, chunks: CellBox) -> CellBox {
        let [min, max] = [chunks.min, chunks.max]
            .map(|end| end.saturating_mul(IVec3::splat(CHUNK_SIZE)).saturating_add(self.origin));
        CellBox { min, max }.intersection(CellBox::SPACE)
    }
}
