use tomb_core::IVec3;

use crate::{site::Site, tiles::Patch};

/// A set of the cells of a site, one bit each.
pub(crate) struct Cells<'a> {
    site: &'a Site<'a>,
    tiles: Vec<u64>,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(site: &'a Site<'a>) -> Self {
        Self { site, tiles: vec![0; site.grid.count()] }
    }

    pub(crate) fn contains(&self, cell: IVec3) -> bool {
        self.site.patch_of(cell).is_some_and(|patch| self.lacks(patch).is_empty())
    }

    /// Those of some cells that are not in it.
    #[inline]
    pub(crate) fn lacks(&self, cells: Patch) -> Patch {
        cells.only(!self.tiles[cells.tile])
    }

    /// Returns those that are new.
    #[inline]
    pub(crate) fn insert(&mut self, cells: Patch) -> Patch {
        let new = self.lacks(cells);
        self.tiles[cells.tile] |= cells.bits;
        new
    }

    pub(crate) fn patches(&self) -> impl Iterator<Item = Patch> {
        let all = self.tiles.iter().enumerate().map(|(tile, &bits)| Patch { tile, bits });
        all.filter(|patch| !patch.is_empty())
    }
}
