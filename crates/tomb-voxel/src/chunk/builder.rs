//! Builds a chunk from the strokes that are carved into it.
//!
//! A chunk keeps its planes apart, which suits all that reads it. A stroke changes the same row of
//! every plane, so here those words lie side by side, and one vector operation paints them all.

use tomb_core::{CellBox, IVec3};

use super::{Block, Chunk, EDGE, NO_CELLS, ROWS, Rows, layers_mut, planes_for};
use crate::{cpu::Cpu, space::SIZE};

/// The planes that lie side by side. Those of a chunk with up to 64 materials make one band.
const BAND: usize = 8;
type Words = [u32; BAND];

/// For each byte of a code, a word of ones for each of its bits that is set.
static SPREAD: [Words; 256] = {
    let (mut spread, mut n) = ([[0; BAND]; 256], 0);
    while n < 256 * BAND {
        spread[n / BAND][n % BAND] = ((n / BAND) as u32 >> (n % BAND) & 1).wrapping_neg();
        n += 1;
    }
    spread
};

pub(crate) struct ChunkBuilder {
    pub(crate) cpu: Cpu,
    /// The chunk's lowest cell, in world space.
    corner: IVec3,
    palette: Vec<Block>,
    /// By the low byte of an id, where in the palette it probably is.
    hints: [u8; 256],
    /// The rows of one band after another. None while all cells are the first block.
    rows: Vec<Words>,
}

impl ChunkBuilder {
    /// All untouched.
    pub(crate) fn new(cpu: Cpu, corner: IVec3) -> Self {
        Self { cpu, corner, palette: vec![Block::default()], hints: [0; 256], rows: Vec::new() }
    }

    /// Paints a box in world space, which must lie in the chunk and not be empty.
    #[inline(always)]
    pub(crate) fn fill(&mut self, cells: CellBox, block: Block) {
        let (start, size) = (cells.min - self.corner, cells.max - cells.min);
        if size == IVec3::splat(SIZE) {
            self.palette.clear();
            self.palette.push(block);
            self.rows.clear();
            return;
        }
        let hint = usize::from(self.hints[usize::from(block.id.index() as u8)]);
        let is_right = self.palette.get(hint).is_some_and(|known| known.id == block.id);
        let mut code = block.code(if is_right { hint } else { self.find_or_add(block) });
        let run = u32::MAX >> (SIZE - size.x) << start.x;
        for band in self.rows.as_chunks_mut::<ROWS>().0 {
            let ones = SPREAD[code % 256];
            for y in start.y..start.y + size.y {
                let first = (y * SIZE + start.z) as usize;
                for words in &mut band[first..first + size.z as usize] {
                    *words = std::array::from_fn(|n| words[n] & !run | ones[n] & run);
                }
            }
            code >>= BAND;
        }
    }

    /// The block's place in the palette, with the bands grown to hold its code.
    #[cold]
    fn find_or_add(&mut self, block: Block) -> usize {
        let known = self.palette.iter().position(|known| known.id == block.id);
        let index = known.unwrap_or_else(|| {
            if self.rows.is_empty() {
                self.rows.resize(ROWS, SPREAD[self.palette[0].code(0)]);
            }
            self.palette.push(block);
            self.rows.resize(planes_for(self.palette.len()).div_ceil(BAND) * ROWS, [0; BAND]);
            self.palette.len() - 1
        });
        self.hints[usize::from(block.id.index() as u8)] = index as u8;
        index
    }

    pub(crate) fn finish(self) -> Chunk {
        let mut planes = vec![NO_CELLS; planes_for(self.palette.len())];
        for (band, planes) in self.rows.as_chunks().0.iter().zip(planes.chunks_mut(BAND)) {
            self.cpu.run(
                #[inline(always)]
                || take_apart(band, planes),
            );
        }
        Chunk::from_planes(self.palette.into(), planes)
    }
}

/// Copies a band's first planes out. A layer at a time compiles to vector shuffles.
#[inline(always)]
fn take_apart(band: &[Words; ROWS], planes: &mut [Rows]) {
    for (y, layer) in band.as_chunks::<EDGE>().0.iter().enumerate() {
        let mut apart = [[0; EDGE]; BAND];
        for (z, words) in layer.iter().enumerate() {
            for (rows, &word) in apart.iter_mut().zip(words) {
                rows[z] = word;
            }
        }
        for (plane, rows) in planes.iter_mut().zip(&apart) {
            layers_mut(plane)[y] = *rows;
        }
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::{Material, MaterialKind, Materials, Seed};

    use super::*;

    #[test]
    fn boxes_paint_what_their_cells_would_on_any_processor() {
        let mut stream = Seed::from(1).stream("chunks");
        let mut table = Materials::new();
        let kinds = [(MaterialKind::Solid, 255), (MaterialKind::Water, 9), (MaterialKind::Air, 0)];
        let blocks = (0..600).zip(kinds.iter().cycle()).map(|(n, &(kind, opacity))| {
            let material = Material::new(n.to_string(), kind).with_opacity(opacity);
            Block::new(table.add(material.clone()).unwrap(), &material)
        });
        let blocks: Vec<_> = blocks.collect();
        let (corner, whole) = (IVec3::new(-64, 5, 33), CellBox::sized([0; 3], [SIZE; 3]));
        for materials in [1, 2, 7, 63, 64, 600] {
            let mut builders =
                [Cpu::PORTABLE, Cpu::detect()].map(|cpu| ChunkBuilder::new(cpu, corner));
            let mut plain = Chunk::uniform(Block::default());
            for n in 0..900 {
                let [min, size] = [(-4, 31), (5, 9)]
                    .map(|(low, high)| [(); 3].map(|()| stream.between(low, high)));
                let cells = if n == 20 { whole } else { CellBox::sized(min, size) };
                let (cells, block) = (cells.intersection(whole), blocks[n % materials]);
                builders.iter_mut().for_each(|builder| builder.fill(cells.moved(corner), block));
                cells.cells().for_each(|cell| plain.set(cell, block));
            }
            for chunk in builders.map(ChunkBuilder::finish) {
                assert!(whole.cells().all(|cell| chunk.get(cell) == plain.get(cell)));
                assert!(chunk.opaque() == plain.opaque() && chunk.filled() == plain.filled());
            }
        }
    }
}
