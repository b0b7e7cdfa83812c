use tomb_core::{CellBox, IVec3};

use crate::{
    site::Site,
    tiles::{Grid, Patch},
};

/// A set of the cells of a site, one bit each.
pub(crate) struct Cells {
    grid: Grid,
    region: CellBox,
    tiles: Vec<u64>,
}

impl Cells {
    pub(crate) fn new(site: &Site) -> Self {
        Self { grid: site.grid, region: site.view.land.region, tiles: vec![0; site.grid.count()] }
    }

    pub(crate) fn of(site: &Site, patches: impl IntoIterator<Item = Patch>) -> Self {
        let mut cells = Self::new(site);
        patches.into_iter().for_each(|patch| _ = cells.insert(patch));
        cells
    }

    pub(crate) fn contains(&self, cell: IVec3) -> bool {
        let patch = self.grid.patch_of(cell).filter(|_| self.region.contains(cell));
        patch.is_some_and(|patch| self.lacks(patch).is_empty())
    }

    /// Those of its cells that are in a box.
    pub(crate) fn within(&self, cells: CellBox) -> Vec<Patch> {
        let (cells, mut found) = (cells.intersection(self.grid.bounds()), Vec::new());
        self.grid.for_each_foot(cells, |foot| {
            let column = (0..cells.size().y as isize).map(|layer| foot.raised(layer));
            found.extend(column.map(|it| it.only(self.tiles[it.tile])).filter(|it| !it.is_empty()));
        });
        found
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

    #[inline]
    pub(crate) fn remove(&mut self, cells: Patch) {
        self.tiles[cells.tile] &= !cells.bits;
    }

    pub(crate) fn patches(&self) -> impl Iterator<Item = Patch> {
        let all = self.tiles.iter().enumerate().map(|(tile, &bits)| Patch { tile, bits });
        all.filter(|patch| !patch.is_empty())
    }
}
