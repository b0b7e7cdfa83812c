//! How far down direct daylight falls in each column.

use std::sync::Arc;

use tomb_core::{CellBox, IVec3};

use super::Light;
use crate::{
    ChunkPos, World,
    chunk::{Chunk, ROWS, bits},
    generator::Stack,
    space::{SIZE, local},
};

/// The height of a column that nothing shades. Far below any cell, yet safe to subtract from.
const UNSHADED: i32 = -(1 << 30);

/// For the cells' columns in one column of chunks, the lowest relative layer under open sky.
#[derive(Debug)]
pub(crate) struct Sky {
    /// By `z * 32 + x`.
    pub(super) heights: [i32; ROWS],
    /// The lowest and the highest of them.
    pub(super) extremes: [i32; 2],
}

impl Sky {
    /// The height in the column of a relative cell.
    pub(super) fn height_at(&self, cell: IVec3) -> i32 {
        self.heights[(local(cell).z * SIZE + local(cell).x) as usize]
    }
}

/// What a [`Survey`] found.
pub(crate) struct Surveyed {
    pub(crate) sky: Arc<Sky>,
    /// The chunks that it had to carve, so that nobody need do so again.
    pub(crate) carved: Vec<(ChunkPos, Chunk)>,
}

/// All that it takes to work out a [`Sky`] away from the world.
pub(crate) struct Survey {
    stack: Arc<Stack>,
    column: ChunkPos,
    edited: Vec<ChunkPos>,
    /// The edited chunks, and the loaded ones near the top of the world.
    known: Vec<(ChunkPos, Arc<Chunk>)>,
}

impl Survey {
    pub(crate) fn new(world: &World, column: ChunkPos) -> Self {
        /// A tall world is not searched to the bottom: a chunk that is missed is only carved again.
        const SEARCHED: i32 = 16;

        let edited: Vec<_> =
            world.edits.keys().copied().filter(|at| at.column() == column).collect();
        let mut known: Vec<_> = edited.iter().map(|&at| (at, world.chunk(at))).collect();
        let CellBox { min, max } = ChunkPos::range(world.relative(world.bounds()));
        let near_top = (min.y.max(max.y - SEARCHED)..max.y).map(|y| column.beside(IVec3::Y * y));
        known.extend(near_top.filter_map(|at| Some((at, world.chunks.get(&at)?.clone()))));
        Self { stack: world.stack.clone(), column, edited, known }
    }

    /// Starts where the generators say that the sky begins, so what is loaded plays no part.
    pub(crate) fn run(&self) -> Surveyed {
        let (mut heights, mut carved) = ([UNSHADED; ROWS], Vec::new());
        let mut open = [u32::MAX; SIZE as usize];
        for position in self.chunks_from_the_top() {
            let chunk = match self.known.iter().find(|(at, _)| *at == position) {
                Some((_, known)) => &**known,
                None => &carved.push_mut((position, self.stack.carve(position))).1,
            };
            for (y, layer) in chunk.opaque().chunks(SIZE as usize).enumerate().rev() {
                if open.iter().zip(layer).fold(0, |met, (open, opaque)| met | open & opaque) == 0 {
                    continue;
                }
                let columns = heights.chunks_mut(SIZE as usize);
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
        let all = heights.iter().copied();
        let extremes = [all.clone().fold(i32::MAX, i32::min), all.fold(UNSHADED, i32::max)];
        Surveyed { sky: Arc::new(Sky { heights, extremes }), carved }
    }

    fn chunks_from_the_top(&self) -> Vec<ChunkPos> {
        let origin = self.stack.origin;
        let space = CellBox::SPACE;
        let columns = self.column.cells().moved(origin).layers(space.min.y, space.max.y);
        let mut chunks: Vec<_> = self.edited.clone();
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
