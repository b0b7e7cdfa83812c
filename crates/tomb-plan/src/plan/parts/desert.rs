use tomb_core::{Blueprint, CellBox, HeightField, IVec3, Marker, glam::Vec3Swizzles};

use super::{
    Check, LAND_REACH, PartsError, box_within, cell_within, each, holds_base, one, require,
};
use crate::Tile;

/// The most layers from the base position to the top or the bottom of a desert.
const RELIEF: i32 = 1024;
/// In each list.
const MOST_ITEMS: usize = 4096;

/// All that a [`Desert`](crate::Desert) is made of. Cells and boxes are in world space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DesertParts {
    /// The box around the ground, the strokes, the tiles and the markers. It holds the base position,
    /// and reaches at most 1,024 cells from it along each axis.
    pub bounds: CellBox,
    /// For each column of the bounds, the cells from their bottom up to where feet stand.
    pub ground: HeightField,
    /// The voxels.
    pub blueprint: Blueprint,
    /// The tiles.
    pub tiles: Vec<Tile>,
    /// The portals.
    pub markers: Vec<Marker>,
    /// Where no prop may stand.
    pub keep_clear: Vec<CellBox>,
}

impl DesertParts {
    /// A desert with no tiles, no markers and nothing to keep clear.
    pub fn new(bounds: CellBox, ground: HeightField, blueprint: Blueprint) -> Self {
        let (tiles, markers, keep_clear) = Default::default();
        Self { bounds, ground, blueprint, tiles, markers, keep_clear }
    }

    pub(crate) fn validate(&self, base: IVec3) -> Result<(), PartsError> {
        let (bounds, land) =
            (self.bounds, CellBox::cell(base).grown([LAND_REACH, RELIEF, LAND_REACH]));
        one("bounds", holds_base(bounds, base).and_then(|()| box_within(bounds, land)))?;
        one("ground", self.check_ground())?;
        one("blueprint", box_within(self.blueprint.bounds(), bounds))?;
        each("tiles", &self.tiles, MOST_ITEMS, |tile| box_within(tile.bounds, bounds))?;
        each("markers", &self.markers, MOST_ITEMS, |marker| cell_within(marker.at, bounds))?;
        // The way to the entrance can run past the rim.
        let beyond = land.grown([LAND_REACH, 0, LAND_REACH]);
        each("keep_clear", &self.keep_clear, MOST_ITEMS, |&cells| box_within(cells, beyond))
    }

    fn check_ground(&self) -> Check {
        let (size, columns) = (self.bounds.size(), self.ground.size());
        require(
            columns == size.xz(),
            format_args!("it has {columns} columns, but the bounds have {}", size.xz()),
        )?;
        CellBox::sized(IVec3::ZERO, size.with_y(1)).cells().try_for_each(|offset| {
            let is_inside = i32::from(self.ground.height(offset)) < size.y;
            require(is_inside, format_args!("it rises out of the bounds in column {}", offset.xz()))
        })
    }
}
