use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialKind};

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
/// It takes one byte for each cell, and keeps of each material only its kind, whether it is
/// breakable, and whether it is named `gold`.
#[derive(Clone, PartialEq, Eq)]
pub struct Voxels {
    bounds: CellBox,
    blocks: Vec<Block>,
}

/// A kind's place in [`KINDS`], and two flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Block(u8);

/// Padded to a power of two, so that looking one up needs no check.
pub(crate) const KINDS: [MaterialKind; 16] = {
    use MaterialKind::*;
    [
        Untouched, Air, Solid, Crumbling, Door, Water, Lava, Climbable, Decor, Air, Air, Air, Air,
        Air, Air, Air,
    ]
};

impl Block {
    const BREAKABLE: u8 = 16;
    const GOLD: u8 = 32;

    fn of(material: &Material) -> Self {
        let kind = KINDS.iter().position(|&kind| kind == material.kind).unwrap_or(0) as u8;
        let flag = |flag: u8, set: bool| flag * u8::from(set);
        Self(
            kind | flag(Self::BREAKABLE, material.hardness.is_some())
                | flag(Self::GOLD, material.name == "gold"),
        )
    }

    #[inline]
    pub(crate) fn kind_index(self) -> usize {
        usize::from(self.0) % KINDS.len()
    }

    #[inline]
    pub(crate) fn kind(self) -> MaterialKind {
        KINDS[self.kind_index()]
    }

    pub(crate) fn is_breakable(self) -> bool {
        self.0 & Self::BREAKABLE != 0
    }

    pub(crate) fn is_gold(self) -> bool {
        self.0 & Self::GOLD != 0
    }
}

impl Voxels {
    /// The most cells along each axis.
    pub const MAX_SIZE: i32 = 2000;

    /// Your own voxels: the material in each cell of `bounds`.
    pub fn from_fn<'a>(
        bounds: CellBox,
        material_at: impl FnMut(IVec3) -> &'a Material,
    ) -> Result<Self, VoxelsError> {
        check(bounds)?;
        Ok(Self { bounds, blocks: bounds.cells().map(material_at).map(Block::of).collect() })
    }

    /// Carves a blueprint, such as a plan's.
    pub fn carve(blueprint: &Blueprint) -> Result<Self, VoxelsError> {
        let bounds = blueprint.bounds();
        check(bounds)?;
        let blocks: Vec<_> =
            blueprint.materials().iter().map(|(_, material)| Block::of(material)).collect();
        let mut voxels = Self { bounds, blocks: vec![Block::default(); bounds.volume() as usize] };
        blueprint.runs(bounds, |cells, id| voxels.paint(cells, blocks[usize::from(id.index())]));
        Ok(voxels)
    }

    /// Changes the cells of a box that lie within the bounds.
    pub fn fill(&mut self, cells: CellBox, material: &Material) {
        self.paint(cells.intersection(self.bounds), Block::of(material));
    }

    /// The cells that it holds.
    pub fn bounds(&self) -> CellBox {
        self.bounds
    }

    #[inline]
    pub(crate) fn block(&self, cell: IVec3) -> Block {
        self.bounds.index_of(cell).map_or(Block::default(), |index| self.blocks[index])
    }

    /// The blocks from a cell to the end of its row along x; none outside the bounds.
    #[inline]
    pub(crate) fn row(&self, start: IVec3) -> &[Block] {
        let rest = |index| &self.blocks[index..][..(self.bounds.max.x - start.x) as usize];
        self.bounds.index_of(start).map_or(&[], rest)
    }

    fn paint(&mut self, cells: CellBox, block: Block) {
        for index in cells.row_starts().filter_map(|start| self.bounds.index_of(start)) {
            self.blocks[index..][..cells.size().x as usize].fill(block);
        }
    }
}

fn check(bounds: CellBox) -> Result<(), VoxelsError> {
    if bounds.size().max_element() > Voxels::MAX_SIZE {
        return Err(VoxelsError::TooLarge(bounds.size()));
    }
    let is_inside = CellBox::SPACE
        .grown([-Voxels::MAX_SIZE; 3])
        .encloses(bounds.union(CellBox::cell(bounds.min)));
    is_inside.then_some(()).ok_or(VoxelsError::OutOfSpace(bounds))
}

impl std::fmt::Debug for Voxels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Voxels").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
