use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};

use crate::{
    Voxels,
    ground::Land,
    kinds::Kinds,
    tiles::{Grid, Patch},
    view::View,
};

/// Layers over the region that a body in it may have its head in, at the top of a jump.
const HEADROOM: i32 = 2;

/// The voxels on their land, a tile at a time.
///
/// All round the region lie cells that stay untouched. They neither carry a body nor let it pass,
/// so no move leaves the grid.
pub(crate) struct Site<'a> {
    pub(crate) view: View<'a>,
    pub(crate) grid: Grid,
    pub(crate) tiles: Vec<Kinds>,
    pub(crate) slabs: Vec<Patch>,
    pub(crate) doors: Vec<Patch>,
    pub(crate) gates: Vec<Patch>,
    /// The gold that can be mined.
    pub(crate) gold: Vec<Patch>,
}

impl<'a> Site<'a> {
    /// Just the voxels, with all else untouched.
    pub(crate) fn new(voxels: &'a Voxels, land: &'a Land) -> Self {
        let CellBox { min, max } = land.region.grown([1, 0, 1]);
        let grid =
            voxels.grid.around(CellBox::new(min, max).layers(min.y - 2, max.y + HEADROOM + 1));
        let mut tiles = vec![Kinds::default(); grid.count()];
        let [mut slabs, mut doors, mut gates, mut gold] = Default::default();
        // Both grids list the feet of a box in the same order.
        let mut columns = voxels.tiles.chunks(voxels.bounds().size().y.max(1) as usize);
        grid.for_each_foot(voxels.bounds(), |foot| {
            for (tile, blocks) in (foot.tile..).zip(columns.next().unwrap_or_default()) {
                tiles[tile] = blocks.kinds;
                let note = |list: &mut Vec<_>, bits| {
                    if bits != 0 {
                        list.push(Patch { tile, bits });
                    }
                };
                note(&mut slabs, blocks.kinds.of(MaterialKind::Crumbling));
                note(&mut doors, blocks.kinds.of(MaterialKind::Door) & !blocks.gates());
                note(&mut gates, blocks.gates());
                note(&mut gold, blocks.gold());
            }
        });
        Self { view: View { voxels, land }, grid, tiles, slabs, doors, gates, gold }
    }

    /// Takes the untouched cells of the region for rock below ground, and for air above.
    pub(crate) fn fill_in_ground(&mut self) {
        let (land, region) = (self.view.land, self.view.land.region);
        let filled = region.layers(region.min.y - 1, region.max.y + HEADROOM);
        // For each layer, the columns whose air starts there.
        let mut surfaces = vec![0; filled.size().y as usize + 1];
        self.grid.for_each_foot(filled, |foot| {
            surfaces.fill(0);
            let mut rest = foot.bits;
            for cell in self.grid.cells_of(foot) {
                let height = land.height(cell).clamp(filled.min.y, filled.max.y);
                surfaces[(height - filled.min.y) as usize] |= rest & rest.wrapping_neg();
                rest &= rest - 1;
            }
            let mut ground = Kinds::all(MaterialKind::Solid);
            let column = &mut self.tiles[foot.tile..][..filled.size().y as usize];
            for (layer, (kinds, &surface)) in column.iter_mut().zip(&surfaces).enumerate() {
                ground.paint(surface, Kinds::all(MaterialKind::Air));
                // The layer under the region is there to be stood on, not to be fallen into.
                let wanted = if layer == 0 { foot.bits & !surface } else { foot.bits };
                kinds.paint(kinds.of(MaterialKind::Untouched) & wanted, ground);
            }
        });
    }

    pub(crate) fn take_doors_for(&mut self, kind: MaterialKind) {
        self.paint(&self.doors.clone(), kind);
    }

    pub(crate) fn paint(&mut self, cells: &[Patch], kind: MaterialKind) {
        cells.iter().for_each(|cells| self.tiles[cells.tile].paint(cells.bits, Kinds::all(kind)));
    }

    /// `None` outside the region.
    pub(crate) fn patch_of(&self, cell: IVec3) -> Option<Patch> {
        self.grid.patch_of(cell).filter(|_| self.view.land.region.contains(cell))
    }

    /// All the cells that `pick` picks.
    pub(crate) fn patches(&self, pick: impl Fn(Kinds) -> u64) -> impl Iterator<Item = Patch> {
        let all = self.tiles.iter().enumerate();
        all.map(move |(tile, &kinds)| Patch { tile, bits: pick(kinds) })
            .filter(|patch| !patch.is_empty())
    }

    /// Those of some cells that are of one kind.
    #[inline]
    pub(crate) fn only(&self, cells: Patch, kind: MaterialKind) -> Patch {
        cells.only(self.tiles[cells.tile].of(kind))
    }

    /// Those of some cells that have a cell of one kind on a side.
    #[inline]
    pub(crate) fn with_beside(&self, cells: Patch, kind: MaterialKind) -> Patch {
        let mut bits = 0;
        self.grid.beside(cells, |beside| {
            self.grid.beside(self.only(beside, kind), |back| {
                bits |= if back.tile == cells.tile { back.bits } else { 0 };
            });
        });
        cells.only(bits)
    }
}

/// Doors and gates are what they are taken for now.
impl Terrain for Site<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match (self.view.kind_at(cell), self.patch_of(cell)) {
            (MaterialKind::Door, Some(patch)) => self.tiles[patch.tile].at(patch.bits),
            (kind, _) => kind,
        }
    }
}
