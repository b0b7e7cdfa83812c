//! The host's ground, as a plan keeps it.

use tomb_core::{CellBox, HeightField, IVec3};

/// Layers above and below the base beyond which heights are cut off.
const REACH: i32 = 512;

/// The heights of a host's ground under and around a tomb with a
/// [foundation](crate::Plan::with_foundation).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostGround {
    /// The first column, at the layer from which the heights count.
    pub corner: IVec3,
    /// Up to the first layer above the ground.
    pub heights: HeightField,
}

impl HostGround {
    /// One from its parts.
    pub fn new(corner: impl Into<IVec3>, heights: HeightField) -> Self {
        Self { corner: corner.into(), heights }
    }

    /// `None` if all the columns are level with the base.
    pub(super) fn sampled(
        columns: CellBox,
        base: i32,
        ground: &dyn Fn(i32, i32) -> i32,
    ) -> Option<Self> {
        let (corner, size) = (columns.min.with_y(base - REACH), columns.size());
        let mut is_level = true;
        let heights = HeightField::from_fn([size.x, size.z], |offset| {
            let height = ground(corner.x + offset.x, corner.z + offset.z);
            is_level &= height == base;
            (height.clamp(base - REACH, base + REACH) - corner.y) as u16
        });
        heights.ok().filter(|_| !is_level).map(|heights| Self { corner, heights })
    }

    /// The first layer above the ground. Past its columns, the ground goes on as it is at their edge.
    pub fn height_at(&self, x: i32, z: i32) -> i32 {
        let last = IVec3::new(self.heights.size().x, 0, self.heights.size().y) - 1;
        let offset = IVec3::new(x, 0, z).saturating_sub(self.corner).min(last).max(IVec3::ZERO);
        self.corner.y.saturating_add(self.heights.height(offset).into())
    }

    /// Its columns, with the layers in which a body on them has its feet.
    pub fn bounds(&self) -> CellBox {
        let size = self.heights.size();
        let columns = CellBox::sized(self.corner, [size.x, 1, size.y]).cells();
        let surface =
            columns.map(|column| CellBox::cell(column.with_y(self.height_at(column.x, column.z))));
        surface.fold(CellBox::EMPTY, CellBox::union)
    }
}
