//! The world as navigation and spawning read it.

use std::ops::Range;

use tomb_core::{CellBox, IVec3, KindSet, MaterialKind, Materials, Terrain};

use crate::{
    World,
    chunk::{Block, Chunk, ROWS, Rows},
    space::SIZE,
};

impl Terrain for World {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.material_at(cell).kind
    }

    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        kinds.resize(region.volume() as usize, MaterialKind::Untouched);
        for position in self.chunks_in(region.intersection(self.bounds)) {
            let (chunk, cells) = (self.chunk(position), self.cells_of(position));
            let part = region.intersection(cells);
            for start in part.row_starts() {
                let row =
                    &mut kinds[region.index_of(start).unwrap_or(0)..][..part.size().x as usize];
                chunk.read_row(start - cells.min, row, |id| self.materials()[id].kind);
            }
        }
    }

    fn read_rows(&self, region: CellBox, sets: &[KindSet], rows: &mut Vec<u64>) {
        let region = region.intersection(CellBox::sized(region.min, IVec3::MAX.with_x(64)));
        let (size, painted) = (region.size(), region.intersection(self.bounds));
        let (depth, count) = (size.z as usize, size.z as usize * size.y as usize);
        // Every cell starts as untouched, and each chunk flips those that differ.
        let untouched = |set: &KindSet| set.contains(MaterialKind::Untouched);
        rows.clear();
        for set in sets {
            let word = if untouched(set) { run(0..size.x) } else { 0 };
            rows.resize(rows.len() + count, word);
        }
        let mut flipped = [0; ROWS];
        for position in self.chunks_in(painted) {
            let (chunk, cells) = (self.chunk(position), self.cells_of(position));
            let part = painted.intersection(cells);
            let (source, target) = (part.moved(-cells.min), part.moved(-region.min));
            let layers = (source.min.y * SIZE) as usize..(source.max.y * SIZE) as usize;
            let kept = run(source.min.x..source.max.x) as u32;
            for (set, rows) in sets.iter().zip(rows.chunks_mut(count)) {
                let differs = |kind| set.contains(kind) != untouched(set);
                if !select(&chunk, self.materials(), differs, layers.clone(), &mut flipped) {
                    continue;
                }
                let targets = rows.chunks_mut(depth).skip(target.min.y as usize);
                for (flipped, rows) in flipped[layers.clone()].chunks(SIZE as usize).zip(targets) {
                    let flipped = &flipped[source.min.z as usize..source.max.z as usize];
                    for (row, flipped) in rows[target.min.z as usize..].iter_mut().zip(flipped) {
                        *row ^= u64::from((flipped & kept) >> source.min.x) << target.min.x;
                    }
                }
            }
        }
    }
}

/// A word with these bits set.
fn run(bits: Range<i32>) -> u64 {
    u64::MAX.unbounded_shr((64 - bits.len()) as u32) << bits.start
}

/// Sets some rows of `out` to a chunk's cells of the wanted kinds. Returns false if it has none.
fn select(
    chunk: &Chunk,
    materials: &Materials,
    is_wanted: impl Fn(MaterialKind) -> bool,
    rows: Range<usize>,
    out: &mut Rows,
) -> bool {
    let is_wanted = |block: &Block| is_wanted(materials[block.id].kind);
    let palette = chunk.palette();
    let wanted = palette.iter().filter(|block| is_wanted(block)).count();
    if wanted == 0 {
        return false;
    }
    // What stops a body is nearly what stops light, and the chunk has a plane for that.
    let is_odd = |block: &Block| is_wanted(block) != block.is_opaque();
    let from_opaque = palette.iter().filter(|block| is_odd(block)).count() < wanted;
    let out = &mut out[rows.clone()];
    if from_opaque {
        out.copy_from_slice(&chunk.opaque()[rows.clone()]);
    } else {
        out.fill(0);
    }
    for (index, block) in palette.iter().enumerate() {
        if if from_opaque { is_odd(block) } else { is_wanted(block) } {
            flip_cells_of(index, chunk.index_planes(), rows.start, out);
        }
    }
    true
}

/// Flips the cells that hold one entry of the palette, in whole layers from row `first`.
fn flip_cells_of(index: usize, planes: &[Rows], first: usize, out: &mut [u32]) {
    const LAYER: usize = SIZE as usize;
    for (layer, out) in (first / LAYER..).zip(out.as_chunks_mut::<LAYER>().0) {
        let mut cells = [u32::MAX; LAYER];
        for (bit, plane) in planes.iter().enumerate() {
            let (rows, flip) = (&plane.as_chunks::<LAYER>().0[layer], (index >> bit & 1) as u32);
            cells
                .iter_mut()
                .zip(rows)
                .for_each(|(cells, row)| *cells &= row ^ flip.wrapping_sub(1));
        }
        out.iter_mut().zip(cells).for_each(|(out, cells)| *out ^= cells);
    }
}
