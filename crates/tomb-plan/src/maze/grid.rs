use tomb_core::{CellBox, Facing, IVec3, glam::ivec3};

/// Cells of wall between neighbouring squares. Both sides can take a lining or a niche and still
/// leave solid stone between them.
pub(crate) const WALL: i32 = 3;

/// A place in a floor's maze, one corridor wide. Not a voxel: [`Grid`] converts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Square {
    /// Counted from the west, starting at 0.
    pub column: i32,
    /// Counted from the north, starting at 0.
    pub row: i32,
}

impl Square {
    /// The square in this column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// The neighbouring square, which may lie off the grid.
    #[must_use]
    pub const fn toward(self, facing: Facing) -> Self {
        let step = facing.step();
        Self::new(self.column.saturating_add(step.x), self.row.saturating_add(step.z))
    }

    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.column - other.column).abs() + (self.row - other.row).abs()
    }
}

/// A half-open rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Squares {
    /// The north-west square inside.
    pub min: Square,
    /// One past the south-east square inside.
    pub max: Square,
}

impl Squares {
    pub(crate) fn sized(min: Square, columns: i32, rows: i32) -> Self {
        Self {
            min,
            max: Square::new(min.column.saturating_add(columns), min.row.saturating_add(rows)),
        }
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self {
            min: Square::new(self.min.column - by, self.min.row - by),
            max: Square::new(self.max.column + by, self.max.row + by),
        }
    }

    /// Whether the square is inside.
    pub fn contains(self, square: Square) -> bool {
        (self.min.column..self.max.column).contains(&square.column)
            && (self.min.row..self.max.row).contains(&square.row)
    }

    /// Every square, row by row.
    pub fn iter(self) -> impl Iterator<Item = Square> {
        let columns = self.min.column..self.max.column;
        let end = if columns.is_empty() { self.min.row } else { self.max.row };
        (self.min.row..end)
            .flat_map(move |row| columns.clone().map(move |column| Square::new(column, row)))
    }

    /// Each square on the rim, with each way that leads out from it.
    pub(crate) fn rim(self) -> impl Iterator<Item = (Square, Facing)> {
        let sides = self.iter().flat_map(|square| Facing::ALL.map(|way| (square, way)));
        sides.filter(move |&(square, way)| !self.contains(square.toward(way)))
    }
}

/// Just that square, or none if its column or row is `i32::MAX`.
impl From<Square> for Squares {
    fn from(square: Square) -> Self {
        Self::sized(square, 1, 1)
    }
}

/// Where one floor's squares lie among the voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The lowest cell of the first square, in the layer where feet stand.
    pub(crate) corner: IVec3,
    pub(crate) size: i32,
    pub(crate) corridor_width: i32,
}

impl Grid {
    /// All the squares. There are as many columns as rows.
    pub fn squares(&self) -> Squares {
        Squares::sized(Square::new(0, 0), self.size, self.size)
    }

    /// The layer in which feet stand.
    pub fn level(&self) -> i32 {
        self.corner.y
    }

    /// The cells of a square or a rectangle of squares, in the layer where feet stand.
    pub fn cells(&self, squares: impl Into<Squares>) -> CellBox {
        let Squares { min, max } = squares.into();
        let corner_of = |square: Square| {
            let offset = ivec3(square.column, 0, square.row);
            self.corner.saturating_add(offset.saturating_mul(IVec3::splat(self.pitch())))
        };
        CellBox::new(corner_of(min), corner_of(max).saturating_add(ivec3(-WALL, 1, -WALL)))
    }

    /// The square that is nearest to a cell's column, or `None` outside the maze.
    pub fn square_at(&self, cell: impl Into<IVec3>) -> Option<Square> {
        let offset = cell.into().saturating_sub(self.corner - WALL / 2);
        let square =
            Square::new(offset.x.div_euclid(self.pitch()), offset.z.div_euclid(self.pitch()));
        self.squares().contains(square).then_some(square)
    }

    pub(crate) fn pitch(&self) -> i32 {
        self.corridor_width + WALL
    }

    pub(crate) fn middle(&self) -> Square {
        Square::new(self.size / 2, self.size / 2)
    }

    pub(crate) fn at_level(self, level: i32) -> Self {
        Self { corner: self.corner.with_y(level), ..self }
    }

    pub(crate) fn count(&self) -> usize {
        (self.size * self.size) as usize
    }

    /// A square's place in a row-by-row list.
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        let [column, row, size] = [square.column, square.row, self.size].map(i32::cast_unsigned);
        (column.max(row) < size).then(|| (row * size + column) as usize)
    }
}
