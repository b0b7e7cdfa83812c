//! Terrain read in bulk.

use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};

/// A copy of a box of terrain, read in one call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Window {
    cells: CellBox,
    kinds: Vec<MaterialKind>,
}

impl Window {
    pub(crate) fn load(&mut self, terrain: &impl Terrain, cells: CellBox) {
        self.cells = cells;
        terrain.read(cells, &mut self.kinds);
    }

    /// The kinds from `start` along x, and then from each cell south of it. Past the window's sides,
    /// they are those of other cells.
    #[inline]
    pub(crate) fn rows(&self, start: IVec3) -> impl Iterator<Item = &[MaterialKind]> {
        let rest = self.cells.index_of(start).and_then(|first| self.kinds.get(first..));
        rest.unwrap_or_default().chunks(self.cells.size().x.max(1) as usize)
    }
}

impl Terrain for Window {
    #[inline]
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        let kind = self.cells.index_of(cell).and_then(|index| self.kinds.get(index));
        kind.copied().unwrap_or(MaterialKind::Untouched)
    }
}
