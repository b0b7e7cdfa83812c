//! How far down direct daylight falls in each column.

use std::sync::Arc;

use tomb_core::CellBox;

use super::Light;
use crate::{
    ChunkPos, World,
    chunk::{Chunk, ROWS, bits},
    generator::Stack,
    space::SIZE,
};

/// The height of a column that nothing shades. Far below any cell, yet safe to subtract from.
const UNSHADED: i32 = -(1 << 30);

/// For the cells' columns in one column of chunks, the lowest relative layer under open sky.
#[derive(Debug)]
pub(crate) struct Sky {
    /// By `z * 32 + x`.
    pub(super) heights: [i32; ROWS],
}

/// All that it takes to work out a [`Sky`] away from the world.
pub(crate) struct Survey {
    stack: Arc<Stack>,
    column: ChunkPos,
    edited: Vec<(ChunkPos, Arc<Chunk>)>,
}

impl Survey {
    pub(crate) fn new(world: &World, column: ChunkPos) -> Self {
        let in_column = world.edits.keys().filter(|position| position.column() == column);
        let edited = in_column.map(|&position| (position, world.chunk(position))).collect();
        Self { stack: world.stack.clone(), column, edited }
    }

    /// Starts where the generators say that the sky begins, so what is loaded plays no part.
    pub(crate) fn run(&self) -> Sky {
        let mut sky = Sky { heights: [UNSHADED; ROWS] };
        let mut open = [u32::MAX; SIZE as usize];
        for position in self.chunks_from_the_top() {
            let edited = self.edited.iter().find(|(at, _)| *at == position);
            let chunk =
                edited.map_or_else(|| Arc::new(self.stack.carve(position)), |e| e.1.clone());
            for (y, layer) in chunk.opaque().chunks(SIZE as usize).enumerate().rev() {
                let columns = sky.heights.chunks_mut(SIZE as usize);
                for ((open, opaque), heights) in open.iter_mut().zip(layer).zip(columns) {
                    let height = position.offset().y + y as i32 + 1;
                    bits(*open & opaque).for_each(|x| heights[x as usize] = height);
                    *open &= !opaque;
                }
            }
            if open == [0; SIZE as usize] {
                break;
            }
        }
        sky
    }

    fn chunks_from_the_top(&self) -> Vec<ChunkPos> {
        let origin = self.stack.origin;
        let space = CellBox::SPACE;
        let columns = self.column.cells().moved(origin).layers(space.min.y, space.max.y);
        let mut chunks: Vec<_> = self.edited.iter().map(|&(position, _)| position).collect();
        for generator in self.stack.generators() {
            let within = columns.intersection(generator.bounds());
            if !within.is_empty() {
                let top = generator.sky_height(within).clamp(within.min.y, within.max.y);
                let painted = within.layers(within.min.y.max(top - Light::SKY_DEPTH), top);
                chunks.extend(ChunkPos::meeting(painted.moved(-origin)));
            }
        }
        chunks.sort_unstable_by_key(|position| -position.coordinates().y);
        chunks.dedup();
        chunks
    }
}
