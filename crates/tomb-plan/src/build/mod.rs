//! The passes that turn the arrangement into strokes and markers.

pub(crate) mod builder;
pub(crate) mod frame;
pub(crate) mod measure;
pub(crate) mod noise;
pub(crate) mod palette;
pub(crate) mod site;

pub(crate) use builder::Builder;
use measure::Measure;
use noise::root;
use tomb_core::{CellBox, Facing, IVec3};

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
