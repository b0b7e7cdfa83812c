use std::io;

use tomb_core::{Blueprint, CellBox, IVec3, MaterialId};

use super::PlanArt;

/// Layers that are carved at once. The largest tomb then takes 35 MB.
const LAYERS: i32 = 16;

/// A few layers of a blueprint, carved.
pub(super) struct Slab<'a> {
    pub(super) blueprint: &'a Blueprint,
    pub(super) cells: CellBox,
    blocks: Vec<MaterialId>,
}

impl<'a> Slab<'a> {
    /// Carves a region from the bottom up, a slab at a time.
    pub(super) fn each(
        blueprint: &'a Blueprint,
        region: CellBox,
        mut visit: impl FnMut(&Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut slab = Self { blueprint, cells: CellBox::EMPTY, blocks: Vec::new() };
        let [width, _, depth] = region.size().to_array().map(|cells| cells as usize);
        for y in (region.min.y..region.max.y).step_by(LAYERS as usize) {
            slab.cells = region.layers(y, y + LAYERS).intersection(region);
            slab.blocks.clear();
            slab.blocks.resize(slab.cells.volume() as usize, MaterialId::UNTOUCHED);
            let strides = [1, width * depth, width];
            tomb_voxel::carve(blueprint, slab.cells, &mut slab.blocks, strides, |id| id)
                .map_err(io::Error::other)?;
            visit(&slab)?;
        }
        Ok(())
    }

    /// The first cell, the length and the material of each run of one material along x, in the order
    /// of [`CellBox::cells`].
    pub(super) fn runs(&self) -> impl Iterator<Item = (IVec3, i32, MaterialId)> {
        let rows = self.blocks.chunks(self.cells.size().x.max(1) as usize);
        self.cells.row_starts().zip(rows).flat_map(|(mut next, row)| {
            row.chunk_by(PartialEq::eq).map(move |run| {
                let first = next;
                next.x += run.len() as i32;
                (first, run.len() as i32, run[0])
            })
        })
    }

    /// The same in runs of one variant, with its index.
    pub(super) fn variant_runs(
        &self,
        looks: &PlanArt,
    ) -> impl Iterator<Item = (IVec3, i32, MaterialId, usize)> {
        self.runs().flat_map(move |(first, length, id)| {
            let step = if looks.atlas.variants(id).len() == 1 { length } else { 1 };
            let starts = (0..length).step_by(step as usize).map(move |x| first + IVec3::X * x);
            starts.map(move |cell| (cell, step, id, looks.variant_at(id, cell)))
        })
    }

    /// The block in any cell. It is slow outside the slab.
    pub(super) fn block_at(&self, cell: IVec3) -> MaterialId {
        let index = self.cells.index_of(cell);
        index.map_or_else(|| self.blueprint.block_at(cell), |index| self.blocks[index])
    }
}
