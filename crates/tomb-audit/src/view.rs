use tomb_core::{IVec3, MaterialKind, Terrain};

use crate::{Voxels, ground::Land};

/// The voxels on their land, one cell at a time and however far out.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) voxels: &'a Voxels,
    pub(crate) land: &'a Land,
}

impl View<'_> {
    pub(crate) fn is_below_ground(&self, cell: IVec3) -> bool {
        cell.y < self.land.height(cell)
    }
}

impl Terrain for View<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match self.voxels.kind_at(cell) {
            MaterialKind::Untouched if self.is_below_ground(cell) => MaterialKind::Solid,
            MaterialKind::Untouched => MaterialKind::Air,

            kind => kind,
        }
    }
}
