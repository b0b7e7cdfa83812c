use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialKind, Role};

use crate::{kinds::Kinds, tiles::Grid};

/// Why [`Voxels`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxelsError {
    /// The bounds span more than [`Voxels::MAX_SIZE`] cells along an axis.
    #[error("the bounds span {0} cells; the limit is {limit} an axis", limit = Voxels::MAX_SIZE)]
    TooLarge(IVec3),
    /// The bounds are not well inside [`CellBox::SPACE`].
    #[error("{0:?} is too far from zero")]
    OutOfSpace(CellBox),
}

/// A box of voxels to audit. All outside it is untouched.
///
/// It takes five bits for each cell, and keeps of each material only its kind, whether it is
/// breakable, and whether it is a treasure or gold that can be mined.
#[derive(Clone, PartialEq, Eq)]
pub struct Voxels {
    pub(crate) grid: Grid,
    pub(crate) tiles: Vec<Blocks>,
}

/// The blocks of one tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub(crate) kinds: Kinds,
    /// Two planes tell four sorts apart. Gold is in both, a treasure is only precious, any other block
    /// that breaks is only soft, and the rest are neither. Among doors, the precious ones are gates.
    soft: u64,
    precious: u64,
}

impl Blocks {
    fn all(material: &Material, role: Role) -> Self {
        let plane = |is_set: bool| if is_set { u64::MAX } else { 0 };
        let is_gate = material.kind == MaterialKind::Gate;
        let role = if is_gate || material.kind == MaterialKind::Door { Role::None } else { role };
        let is_treasure = role == Role::Treasure;
        let is_minable = material.hardness.is_some_and(|hardness| hardness <= Voxels::HARDEST_GOLD);
        Self {
            kinds: Kinds::all(material.kind),
            soft: plane(material.hardness.is_some() && !is_treasure),
            precious: plane(is_gate || is_treasure || role == Role::Tribute && is_minable),
        }
    }

    pub(crate) fn gold(&self) -> u64 {
        self.precious & self.soft & !self.gates()
    }

    pub(crate) fn gates(&self) -> u64 {
        self.precious & self.kinds.of(MaterialKind::Door)
    }

    #[inline]
    fn paint(&mut self, bits: u64, other: &Self) {
        self.kinds.paint(bits, other.kinds);
        self.soft = self.soft & !bits | other.soft & bits;
        self.precious = self.precious & !bits | other.precious & bits;
    }
}

impl Voxels {
    /// The most cells along each axis.
    pub const MAX_SIZE: i32 = 2000;
    /// The hardest gold that counts toward a tribute: 100 swings of a pickaxe for each block.
    pub const HARDEST_GOLD: u16 = 1000;

    /// Your own voxels: the material in each cell of `bounds`.
    pub fn from_fn<'a>(
        bounds: CellBox,
        mut material_at: impl FnMut(IVec3) -> &'a Material,
    ) -> Result<Self, VoxelsError> {
        let mut voxels = Self::untouched(bounds)?;
        for cell in bounds.cells() {
            voxels.fill(CellBox::cell(cell), material_at(cell));
        }
        Ok(voxels)
    }

    /// Carves a blueprint, such as a plan's.
    pub fn carve(blueprint: &Blueprint) -> Result<Self, VoxelsError> {
        Self::carve_with_roles(blueprint, |material| material.role)
    }

    /// The same for a game whose rules give the materials other roles.
    pub fn carve_with_roles(
        blueprint: &Blueprint,
        role_of: impl Fn(&Material) -> Role,
    ) -> Result<Self, VoxelsError> {
        let mut voxels = Self::untouched(blueprint.bounds())?;
        let materials = blueprint.materials().iter().map(|(_, material)| material);
        let blocks: Vec<_> = materials.map(|each| Blocks::all(each, role_of(each))).collect();
        blueprint.runs(voxels.bounds(), |cells, id| {
            voxels.paint(cells, &blocks[usize::from(id.index())]);
        });
        Ok(voxels)
    }

    /// Changes the cells of a box that lie within the bounds.
    pub fn fill(&mut self, cells: CellBox, material: &Material) {
        self.paint(cells.intersection(self.bounds()), &Blocks::all(material, material.role));
    }

    /// The cells that it holds; [`CellBox::EMPTY`] if there are none.
    pub fn bounds(&self) -> CellBox {
        self.grid.bounds()
    }

    #[inline]
    pub(crate) fn kind_at(&self, cell: IVec3) -> MaterialKind {
        let patch = self.grid.patch_of(cell);
        patch.map_or(MaterialKind::Untouched, |patch| self.tiles[patch.tile].kinds.at(patch.bits))
    }

    pub(crate) fn is_breakable(&self, cell: IVec3) -> bool {
        self.is_among(cell, |blocks| blocks.soft | blocks.precious & !blocks.gates())
    }

    pub(crate) fn is_treasure(&self, cell: IVec3) -> bool {
        self.is_among(cell, |blocks| blocks.precious & !blocks.soft & !blocks.gates())
    }

    fn is_among(&self, cell: IVec3, pick: impl Fn(&Blocks) -> u64) -> bool {
        self.grid
            .patch_of(cell)
            .is_some_and(|patch| pick(&self.tiles[patch.tile]) & patch.bits != 0)
    }

    fn untouched(bounds: CellBox) -> Result<Self, VoxelsError> {
        // The audit measures from the corners, and those of an empty box may be anywhere.
        let bounds = if bounds.is_empty() { CellBox::EMPTY } else { bounds };
        check(bounds)?;
        let grid = Grid::new(bounds);
        Ok(Self { grid, tiles: vec![Blocks::default(); grid.count()] })
    }

    #[inline]
    fn paint(&mut self, cells: CellBox, blocks: &Blocks) {
        let layers = cells.size().y as usize;
        self.grid.for_each_foot(cells, |foot| {
            self.tiles[foot.tile..][..layers]
                .iter_mut()
                .for_each(|tile| tile.paint(foot.bits, blocks));
        });
    }
}

fn check(bounds: CellBox) -> Result<(), VoxelsError> {
    if bounds.size().max_element() > Voxels::MAX_SIZE {
        return Err(VoxelsError::TooLarge(bounds.size()));
    }
    let is_inside = CellBox::SPACE.grown([-Voxels::MAX_SIZE; 3]).encloses(bounds);
    is_inside.then_some(()).ok_or(VoxelsError::OutOfSpace(bounds))
}

impl std::fmt::Debug for Voxels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Voxels").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
