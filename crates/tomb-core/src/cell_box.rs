use glam::{IVec3, ivec3};

/// A half-open box of cells: `min` is inside and `max` is not.
///
/// A box with `max <= min` on any axis is empty. Arithmetic saturates and never overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct CellBox {
    /// The lowest cell inside.
    pub min: IVec3,
    /// One past the highest cell inside.
    pub max: IVec3,
}

impl CellBox {
    /// A box with no cells.
    pub const EMPTY: Self = Self { min: IVec3::ZERO, max: IVec3::ZERO };

    /// All the cells that can hold anything. Sums and differences of these cannot overflow.
    pub const SPACE: Self = Self { min: IVec3::splat(-(1 << 28)), max: IVec3::splat(1 << 28) };

    /// The most cells that a [`Terrain`](crate::Terrain) reads at once: 256 a side.
    pub const MAX_READ: u64 = 1 << 24;

    /// The cells from `min` up to, but not including, `max`.
    #[inline]
    pub fn new(min: impl Into<IVec3>, max: impl Into<IVec3>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The box of the given size whose lowest cell is `min`.
    #[inline]
    pub fn sized(min: impl Into<IVec3>, size: impl Into<IVec3>) -> Self {
        let min = min.into();
        Self { min, max: min.saturating_add(size.into()) }
    }

    /// The box that holds just this cell. No box holds a cell with an axis at `i32::MAX`.
    #[inline]
    pub fn cell(cell: impl Into<IVec3>) -> Self {
        Self::sized(cell, IVec3::ONE)
    }

    /// Whether the box has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    /// The number of cells along each axis; zero on every axis for an empty box.
    #[inline]
    pub fn size(self) -> IVec3 {
        if self.is_empty() { IVec3::ZERO } else { self.max.saturating_sub(self.min) }
    }

    /// The number of cells.
    #[inline]
    pub fn volume(self) -> u64 {
        let size = self.size().as_uvec3();
        (u64::from(size.x) * u64::from(size.y)).saturating_mul(u64::from(size.z))
    }

    /// The middle cell. Where there are two, the higher one, and for an empty box, `min`.
    #[inline]
    pub fn centre(self) -> IVec3 {
        if self.is_empty() {
            return self.min;
        }
        // Unlike `size`, this does not saturate.
        self.min + (self.max.wrapping_sub(self.min).as_uvec3() / 2).as_ivec3()
    }

    /// Whether the cell is inside.
    #[inline]
    pub fn contains(self, cell: impl Into<IVec3>) -> bool {
        let cell = cell.into();
        (cell.cmpge(self.min) & cell.cmplt(self.max)).all()
    }

    /// Whether every cell of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// Whether the boxes share a cell.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The cells that are in both boxes.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest box that holds the cells of both; [`EMPTY`](Self::EMPTY) if they have none.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, true) => Self::EMPTY,
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The box with `margin` more cells on both sides of each axis. An empty box stays empty.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: impl Into<IVec3>) -> Self {
        let margin = margin.into();
        if self.is_empty() {
            return self;
        }
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn moved(self, offset: impl Into<IVec3>) -> Self {
        let offset = offset.into();
        Self { min: self.min.saturating_add(offset), max: self.max.saturating_add(offset) }
    }

    /// The same columns, from layer `bottom` up to but not including layer `top`.
    #[inline]
    #[must_use]
    pub fn layers(self, bottom: i32, top: i32) -> Self {
        Self { min: self.min.with_y(bottom), max: self.max.with_y(top) }
    }

    /// The first cell of each row along x, in the order of [`cells`](Self::cells).
    #[inline]
    pub fn row_starts(self) -> impl Iterator<Item = IVec3> {
        Self { min: self.min, max: self.max.with_x(self.max.x.min(self.min.x.saturating_add(1))) }
            .cells()
    }

    /// A cell's place in the order of [`cells`](Self::cells), or `None` if it is outside.
    /// A place past `usize::MAX` wraps.
    #[inline]
    pub fn index_of(self, cell: impl Into<IVec3>) -> Option<usize> {
        let cell = cell.into();
        self.contains(cell).then(|| {
            let [at, size] = [cell, self.max]
                .map(|end| end.wrapping_sub(self.min).as_uvec3().to_array().map(|n| n as usize));
            let row = at[1].wrapping_mul(size[2]).wrapping_add(at[2]);
            row.wrapping_mul(size[0]).wrapping_add(at[0])
        })
    }

    /// Every cell, with x running fastest, then z, then y.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec3> {
        let all = if self.is_empty() { Self::EMPTY } else { self };
        Cells { next: all.min, all }
    }
}

/// Written out, because nested `flat_map`s take several times as long for each cell.
struct Cells {
    next: IVec3,
    all: CellBox,
}

impl Cells {
    #[inline]
    fn start_next_row(&mut self) {
        let CellBox { min, max } = self.all;
        self.next = ivec3(min.x, self.next.y, self.next.z + 1);
        if self.next.z == max.z {
            self.next = min.with_y(self.next.y + 1);
        }
    }
}

impl Iterator for Cells {
    type Item = IVec3;

    #[inline]
    fn next(&mut self) -> Option<IVec3> {
        let cell = self.next;
        if cell.y == self.all.max.y {
            return None;
        }
        self.next.x += 1;
        if self.next.x == self.all.max.x {
            self.start_next_row();
        }
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let [size, done] = [self.all.max, self.next]
            .map(|end| end.wrapping_sub(self.all.min).as_uvec3().to_array().map(u128::from));
        let left = ((size[1] - done[1]) * size[2] - done[2]) * size[0] - done[0];
        let left = usize::try_from(left).ok();
        (left.unwrap_or(usize::MAX), left)
    }

    #[inline]
    fn fold<B, F: FnMut(B, IVec3) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        while self.next.y != self.all.max.y {
            for x in self.next.x..self.all.max.x {
                folded = fold(folded, self.next.with_x(x));
            }
            self.start_next_row();
        }
        folded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_half_open() {
        let cells = CellBox::new([-1, 0, 0], [1, 1, 1]);
        assert_eq!(cells.cells().collect::<Vec<_>>(), [ivec3(-1, 0, 0), IVec3::ZERO]);
        assert!(!cells.contains([1, 0, 0]));
        assert!(!cells.meets(cells.moved([2, 0, 0])));
    }

    #[test]
    fn cells_come_as_from_three_loops_however_they_are_taken() {
        let mut stream = crate::Seed::from(1).stream("cells");
        for corner in [IVec3::MIN, IVec3::splat(-2), IVec3::MAX - 3].repeat(100) {
            let cells = CellBox::sized(corner, [(); 3].map(|()| stream.between(-1, 4)));
            let mut expected = Vec::new();
            for y in cells.min.y..cells.max.y {
                for z in cells.min.z..cells.max.z {
                    expected.extend((cells.min.x..cells.max.x).map(|x| ivec3(x, y, z)));
                }
            }
            let mut rest = cells.cells();
            let mut taken: Vec<_> = (0..stream.below(20)).map_while(|_| rest.next()).collect();
            let left = expected.len() - taken.len();
            assert_eq!(rest.size_hint(), (left, Some(left)));
            rest.for_each(|cell| taken.push(cell));
            assert_eq!(taken, expected);
        }
    }

    #[test]
    fn an_empty_box_adds_nothing_and_does_not_grow() {
        let inverted = CellBox::new([9, 9, 9], [20, 8, 20]);
        let unit = CellBox::cell([0, 0, 0]);
        assert_eq!(inverted.union(unit), unit);
        assert_eq!(inverted.grown([5; 3]).volume(), 0);
        assert_eq!(inverted.cells().count(), 0);
    }

    #[test]
    fn extreme_boxes_saturate() {
        let all = CellBox::new(IVec3::MIN, IVec3::MAX);
        assert_eq!(all.grown([7; 3]), all);
        assert_eq!(all.volume(), u64::MAX);
        assert!(all.contains(all.centre()));
        assert_eq!(all.cells().size_hint(), (usize::MAX, None));
    }
}
