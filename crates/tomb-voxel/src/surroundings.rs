use std::sync::Arc;

use tomb_core::{IVec3, MaterialId, Materials};

use crate::{
    ChunkPos, World,
    chunk::{Chunk, row_of},
    generator::Stack,
    space::{SIZE, local},
};

/// A chunk and the 26 around it, as they were at one moment. Lighting and meshing need no more.
///
/// Its cells are counted from the middle chunk's corner, so they run from -32 to 63.
pub(crate) struct Surroundings {
    stack: Arc<Stack>,
    pub(crate) middle: ChunkPos,
    chunks: [Arc<Chunk>; 27],
}

/// The place in [`ChunkPos::neighbourhood`] of the chunk that is `step` from the middle.
#[inline]
pub(crate) fn slot(step: IVec3) -> usize {
    (13 + step.x + 3 * step.z + 9 * step.y) as usize
}

impl Surroundings {
    pub(crate) fn new(world: &World, middle: ChunkPos) -> Self {
        let chunks = middle.neighbourhood().map(|position| world.chunk(position));
        Self { stack: world.stack.clone(), middle, chunks }
    }

    pub(crate) fn materials(&self) -> &Materials {
        &self.stack.materials
    }

    #[inline]
    pub(crate) fn chunk(&self, step: IVec3) -> &Chunk {
        &self.chunks[slot(step)]
    }

    pub(crate) fn get(&self, cell: IVec3) -> MaterialId {
        self.chunk(ChunkPos::holding(cell).coordinates()).get(local(cell))
    }

    #[inline]
    pub(crate) fn is_opaque(&self, cell: IVec3) -> bool {
        let (chunk, at) = (self.chunk(ChunkPos::holding(cell).coordinates()), local(cell));
        chunk.opaque()[row_of(at)] >> at.x & 1 == 1
    }

    /// Fills `rows`, one for each z from `start` on, with the opacity of the 64 cells along x
    /// from `start`, which is in one of the western chunks.
    #[inline(always)]
    pub(crate) fn opaque_rows(&self, start: IVec3, rows: &mut [u64]) {
        let mut z = start.z;
        for batch in split_at_borders(start.z, rows) {
            let first = start.with_z(z);
            let step = ChunkPos::holding(first).coordinates();
            let [west, middle, east] =
                [-1, 0, 1].map(|x| &self.chunk(step.with_x(x)).opaque()[row_of(local(first))..]);
            for (((row, &west), &middle), &east) in batch.iter_mut().zip(west).zip(middle).zip(east)
            {
                let rest = u64::from(middle) | u64::from(east) << SIZE;
                *row = u64::from(west) >> (start.x + SIZE) | rest << -start.x;
            }
            z += batch.len() as i32;
        }
    }
}

/// Cuts items that stand for the cells from `start` along an axis wherever a chunk ends.
fn split_at_borders<T>(start: i32, items: &mut [T]) -> impl Iterator<Item = &mut [T]> {
    let in_first = (SIZE - (start & (SIZE - 1))) as usize;
    let (first, rest) = items.split_at_mut(in_first.min(items.len()));
    std::iter::once(first).chain(rest.chunks_mut(SIZE as usize))
}
