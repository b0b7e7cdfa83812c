//! Chunk positions and cube faces.
//!
//! Within this crate, a *relative* cell is counted from the world's origin, and a *local* one from
//! its chunk's corner.

use tomb_core::{CellBox, IVec3};

/// Cells along a chunk's edge: one for each bit of a `u32`.
pub(crate) const SIZE: i32 = 32;

/// A chunk's place in the grid, counted in chunks from the world's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChunkPos(IVec3);

impl ChunkPos {
    /// Cells along a chunk's edge. No save, plan or hash depends on it, and a release may change it.
    pub const SIZE: i32 = SIZE;

    /// The place in the grid.
    pub fn coordinates(self) -> IVec3 {
        self.0
    }

    /// The chunk's lowest corner, counted from the world's origin: where to draw its mesh.
    pub fn offset(self) -> IVec3 {
        self.0 * SIZE
    }

    #[inline]
    pub(crate) fn holding(relative: IVec3) -> Self {
        Self(relative >> SIZE.ilog2())
    }

    pub(crate) fn cells(self) -> CellBox {
        CellBox::sized(self.offset(), [SIZE; 3])
    }

    pub(crate) fn beside(self, step: IVec3) -> Self {
        Self(self.0 + step)
    }

    /// The chunk at height 0 above or below this one, which names their column.
    pub(crate) fn column(self) -> Self {
        Self(self.0.with_y(0))
    }

    /// The grid coordinates of the chunks that a relative box meets.
    pub(crate) fn range(relative: CellBox) -> CellBox {
        if relative.is_empty() {
            return CellBox::EMPTY;
        }
        CellBox::new(Self::holding(relative.min).0, Self::holding(relative.max - 1).0 + 1)
    }

    pub(crate) fn meeting(relative: CellBox) -> impl Iterator<Item = Self> {
        Self::range(relative).cells().map(Self)
    }

    /// This chunk and the 26 around it, with x running fastest, then z, then y.
    pub(crate) fn neighbourhood(self) -> [Self; 27] {
        std::array::from_fn(|n| {
            let n = n as i32;
            self.beside(IVec3::new(n % 3, n / 9, n / 3 % 3) - 1)
        })
    }

    /// The columns of this chunk and of the 8 around it, with x running fastest.
    pub(crate) fn columns_around(self) -> [Self; 9] {
        let around = self.neighbourhood();
        std::array::from_fn(|n| around[n].column())
    }
}

/// By x, then y, then z.
impl Ord for ChunkPos {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.to_array().cmp(&other.0.to_array())
    }
}

impl PartialOrd for ChunkPos {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Halves a box about its middle until it `fits`, as a box of one cell must.
pub(crate) fn middle_part(mut cells: CellBox, fits: impl Fn(CellBox) -> bool) -> CellBox {
    while !fits(cells) {
        let reach = cells.size().max_element() / 4;
        cells = cells.intersection(CellBox::cell(cells.centre()).grown([reach; 3]));
    }
    cells
}

/// A relative cell's place in its chunk.
#[inline]
pub(crate) fn local(relative: IVec3) -> IVec3 {
    relative & (SIZE - 1)
}

/// One of the six faces of a block, named for the way that it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_enums, reason = "it is complete")]
pub enum Face {
    /// Toward negative x.
    West,
    /// Toward positive x.
    East,
    /// Toward negative y.
    Down,
    /// Toward positive y.
    Up,
    /// Toward negative z.
    North,
    /// Toward positive z.
    South,
}

impl Face {
    /// All six, in the order of their discriminants.
    pub const ALL: [Self; 6] =
        [Self::West, Self::East, Self::Down, Self::Up, Self::North, Self::South];

    /// The step to the cell that the face looks into.
    #[inline]
    pub const fn normal(self) -> IVec3 {
        [IVec3::NEG_X, IVec3::X, IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z][self as usize]
    }

    /// The two axes along the face: those of a [`Quad`](crate::Quad)'s width and height.
    #[inline]
    pub const fn axes(self) -> [IVec3; 2] {
        match self {
            Self::West | Self::East => [IVec3::Y, IVec3::Z],
            Self::Down | Self::Up => [IVec3::X, IVec3::Z],
            Self::North | Self::South => [IVec3::X, IVec3::Y],
        }
    }

    /// Whether turning from the first axis to the second is anticlockwise, seen from outside.
    #[inline]
    pub(crate) const fn winds_with_axes(self) -> bool {
        matches!(self, Self::East | Self::Down | Self::South)
    }
}
