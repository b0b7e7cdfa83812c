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

    /// The kinds from `start` along x, cut short where the window ends.
    pub(crate) fn row(&self, start: IVec3) -> &[MaterialKind] {
        let row = |first| self.kinds.get(first..first + (self.cells.max.x - start.x) as usize);
        self.cells.index_of(start).and_then(row).unwrap_or_default()
    }
}

impl Terrain for Window {
    #[inline]
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.row(cell).first().copied().unwrap_or(MaterialKind::Untouched)
    }
}
