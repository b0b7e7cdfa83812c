use tomb_core::{Facing, IVec3};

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
