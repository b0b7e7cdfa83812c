use std::collections::VecDeque;

use tomb_core::IVec3;

use crate::{moves::Ways, site::Site, tiles::Patch};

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

pub(crate) struct Flood<'a> {
    ways: Ways<'a>,
    cells: Cells<'a>,
    open: VecDeque<Patch>,
}

impl<'a> Flood<'a> {
    /// All that can be got to from `starts`. `spread` visits the cells that follow some cells. It must
    /// allow level moves, which the flood takes across a whole tile at once.
    pub(crate) fn over(
        ways: Ways<'a>,
        starts: impl IntoIterator<Item = Patch>,
        mut spread: impl FnMut(Patch, &mut Self),
    ) -> Cells<'a> {
        let mut flood = Self { ways, cells: Cells::new(ways.site), open: VecDeque::new() };
        starts.into_iter().for_each(|it| flood.visit(it));
        while let Some(cells) = flood.open.pop_front() {
            spread(cells, &mut flood);
        }
        flood.cells
    }

    #[inline]
    pub(crate) fn visit(&mut self, cells: Patch) {
        if !self.cells.lacks(cells).is_empty() {
            self.take_in(cells);
        }
    }

    #[inline(never)]
    fn take_in(&mut self, cells: Patch) {
        let level = self.ways.footed(Patch { bits: u64::MAX, ..cells });
        self.open.push_back(self.cells.insert(cells.spread_over(level.bits)));
    }
}
