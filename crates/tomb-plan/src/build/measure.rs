use tomb_core::{CellBox, Facing, IVec3};

use super::noise::root;

/// Ways to derive one box from another, in a builder's terms.
pub(crate) trait Measure {
    /// Wider on all four sides, or narrower for a negative margin.
    fn widened(self, margin: i32) -> Self;
    /// The layers from `from` up to `to`, counted from the box's lowest.
    fn courses(self, from: i32, to: i32) -> Self;
    /// The slice of cells just inside one side.
    fn side(self, facing: Facing) -> Self;
    /// The four corner cells of the lowest layer.
    fn corners(self) -> [IVec3; 4];
    /// How far a cell's column is from the nearest of the box's, rounded down.
    fn distance_to(self, cell: IVec3) -> i32;
}

impl Measure for CellBox {
    fn widened(self, margin: i32) -> Self {
        self.grown([margin, 0, margin])
    }

    fn courses(self, from: i32, to: i32) -> Self {
        self.layers(self.min.y + from, self.min.y + to)
    }

    fn side(self, facing: Facing) -> Self {
        self.intersection(self.moved(facing.step() * (self.size() - 1)))
    }

    fn corners(self) -> [IVec3; 4] {
        let (near, far) = (self.min, (self.max - 1).with_y(self.min.y));
        [near, near.with_x(far.x), near.with_z(far.z), far]
    }

    #[inline]
    fn distance_to(self, cell: IVec3) -> i32 {
        root((cell - cell.clamp(self.min, self.max - 1)).with_y(0).length_squared())
    }
}
