//! The world as navigation and spawning read it.

use std::{array, ops::Range};

use tomb_core::{CellBox, IVec3, KindSet, MaterialId, MaterialKind, Materials, Terrain};

use super::World;
use crate::chunk::{Chunk, Rows, layers_mut, row_of, zip_rows};

impl Terrain for World {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.material_at(cell).kind
    }

    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        if region.volume() > CellBox::MAX_READ {
            return;
        }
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
        rows.clear();
        if region.volume() > CellBox::MAX_READ {
            return;
        }
        let (size, painted) = (region.size(), region.intersection(self.bounds));
        let (depth, count) = (size.z as usize, size.z as usize * size.y as usize);

        for set in sets {
            let word = if set.contains(MaterialKind::Untouched) { run(0..size.x) } else { 0 };
            rows.resize(rows.len() + count, word);
        }
        for position in self.chunks_in(painted) {
            let (chunk, cells) = (self.chunk(position), self.cells_of(position));
            let source = painted.intersection(cells).moved(-cells.min);
            let target = source.min + cells.min - region.min;
            let mut part = Part { source, target, depth, count, sets, rows };
            part.add_opaque_as_solid(&chunk);
            part.mend_the_rest(&chunk, self.materials());
        }
    }
}

/// A word with these bits set.
fn run(bits: Range<i32>) -> u64 {
    u64::MAX.unbounded_shr((64 - bits.len()) as u32) << bits.start
}

/// One chunk's share of [`Terrain::read_rows`]. Its cells start as untouched. Nearly all the others
/// are opaque and solid, and the chunk has a plane of what is opaque.
struct Part<'a> {
    /// In the chunk.
    source: CellBox,
    /// Where that box begins in the region.
    target: IVec3,
    /// The rows in a layer, and in a set.
    depth: usize,
    count: usize,
    sets: &'a [KindSet],
    rows: &'a mut [u64],
}

impl Part<'_> {
    /// For each layer: the chunk's rows, and the first of the region's.
    fn layers(&self) -> impl Iterator<Item = (Range<usize>, usize)> + use<> {
        let (source, target, depth) = (self.source, self.target, self.depth);
        (0..source.size().y).map(move |up| {
            let first = row_of(source.min + IVec3::Y * up);
            let rows = first..first + (source.max.z - source.min.z) as usize;
            (rows, (target.y + up) as usize * depth + target.z as usize)
        })
    }

    fn kept(&self) -> u32 {
        run(self.source.min.x..self.source.max.x) as u32
    }

    fn add_opaque_as_solid(&mut self, chunk: &Chunk) {
        let (kept, from, to) = (self.kept(), self.source.min.x, self.target.x);
        for (nth, set) in self.sets.iter().enumerate() {
            if set.contains(MaterialKind::Solid) != set.contains(MaterialKind::Untouched) {
                for (source, target) in self.layers() {
                    let rows = self.rows[nth * self.count + target..].iter_mut();
                    for (row, opaque) in rows.zip(&chunk.opaque()[source]) {
                        *row ^= u64::from((opaque & kept) >> from) << to;
                    }
                }
            }
        }
    }

    fn mend_the_rest(&mut self, chunk: &Chunk, materials: &Materials) {
        let sets = self.sets;
        let mistaken = |id: MaterialId| {
            let material = &materials[id];
            let taken_for =
                if material.is_opaque() { MaterialKind::Solid } else { MaterialKind::Untouched };
            sets.iter().map(move |set| set.contains(material.kind) != set.contains(taken_for))
        };
        let wrong =
            chunk.palette().iter().filter(|block| mistaken(block.id).any(|is_wrong| is_wrong));
        if wrong.clone().next().is_none() {
            return;
        }
        // What is filled and not opaque shows in the planes. Lava and the like must be looked for.
        let (filled, opaque) = (chunk.filled(), chunk.opaque());
        let mut suspects: Rows = array::from_fn(|row| filled[row] & !opaque[row]);
        let hidden = wrong.filter(|block| block.is_opaque() || materials[block.id].kind.is_empty());
        for index in hidden.filter_map(|block| chunk.index_of(block.id)) {
            for y in self.source.min.y as usize..self.source.max.y as usize {
                let layer = &mut layers_mut(&mut suspects)[y];
                *layer = zip_rows(layer, &chunk.layer_of(index, y), |all, more| all | more);
            }
        }
        let kept = self.kept();
        for (source, target) in self.layers() {
            if suspects[source.clone()].iter().fold(0, |all, row| all | row) & kept == 0 {
                continue;
            }
            for (row, target) in source.zip(target..) {
                let mut left = suspects[row] & kept;
                while left != 0 {
                    let (id, alike) = first_of(chunk, row, left);
                    left &= !alike;
                    let cells = u64::from(alike >> self.source.min.x) << self.target.x;
                    for (nth, is_mistaken) in mistaken(id).enumerate() {
                        self.rows[nth * self.count + target] ^= cells * u64::from(is_mistaken);
                    }
                }
            }
        }
    }
}

/// The block in the first of some cells of a row, and all of those cells that hold it.
#[inline]
fn first_of(chunk: &Chunk, row: usize, cells: u32) -> (MaterialId, u32) {
    let (x, mut index, mut alike) = (cells.trailing_zeros(), 0, cells);
    for plane in chunk.index_planes().iter().rev() {
        let bit = plane[row] >> x & 1;
        (index, alike) = (index << 1 | bit, alike & (plane[row] ^ bit.wrapping_sub(1)));
    }
    (chunk.palette()[index as usize].id, alike)
}
