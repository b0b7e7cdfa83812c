use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};

use crate::{Voxels, ground::Land, voxels::KINDS};

/// The voxels on their land as terrain, with each kind taken for some kind.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) voxels: &'a Voxels,
    pub(crate) land: &'a Land,
    /// All that a body may go through.
    pub(crate) region: CellBox,
    /// What each of [`KINDS`] is taken for, above ground and below.
    kinds: [[MaterialKind; KINDS.len()]; 2],
}

impl<'a> View<'a> {
    pub(crate) fn new(voxels: &'a Voxels, land: &'a Land) -> Self {
        let mut kinds = [KINDS; 2];
        [kinds[0][0], kinds[1][0]] = [MaterialKind::Air, MaterialKind::Solid];
        Self { voxels, land, region: land.region, kinds }
    }

    pub(crate) fn taking(mut self, kind: MaterialKind, instead: MaterialKind) -> Self {
        if let Some(index) = KINDS.iter().position(|&it| it == kind) {
            self.kinds.iter_mut().for_each(|kinds| kinds[index] = instead);
        }
        self
    }

    pub(crate) fn outside(&self) -> IVec3 {
        self.land.surface(self.region.min)
    }

    #[inline]
    pub(crate) fn is_below_ground(&self, cell: IVec3) -> bool {
        cell.y < self.land.height(cell)
    }

    #[inline]
    fn kinds_at(&self, cell: IVec3) -> &[MaterialKind; KINDS.len()] {
        &self.kinds[usize::from(self.is_below_ground(cell))]
    }
}

impl Terrain for View<'_> {
    #[inline]
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.kinds_at(cell)[self.voxels.block(cell).kind_index()]
    }

    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        if self.land.level.is_none() {
            return region.cells().for_each(|cell| kinds.push(self.kind_at(cell)));
        }
        let width = region.size().x as usize;
        let before = (self.voxels.bounds().min.x - region.min.x).clamp(0, width as i32);
        region.row_starts().for_each(|start| {
            let (table, end) = (self.kinds_at(start), kinds.len() + width);
            kinds.resize(end, table[0]);
            let row = kinds[end - width + before as usize..].iter_mut();
            row.zip(self.voxels.row(start + IVec3::X * before))
                .for_each(|(kind, block)| *kind = table[block.kind_index()]);
        });
    }
}
