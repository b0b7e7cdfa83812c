//! The desert's surface, column by column.

use tomb_core::{CellBox, IVec3, Stream};

use super::clearing::Clearing;
use crate::build::{FULL, Frame, ValueNoise};

/// Cells from level ground to where landforms have their whole height.
const FADE: i32 = 18;
/// Columns of level ground inside the rim.
const RIM: i32 = 2;

/// What is at the top of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Sand,
    /// The coarser, darker sand in the lee of a dune.
    SlipFace,
    /// One layer of it, over sand.
    Gravel,
    /// One layer of sand, over rock.
    Drift,
    Rock,
    /// A part of the monument's setting.
    Built(Masonry),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Masonry {
    Sandstone,
    Limestone,
    Paving,
    Glyphs,
    Column,
    Frieze,
    Gold,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Column {
    /// Over the level ground, with [`FULL`] to a cell.
    pub(super) height: i32,
    pub(super) cover: Cover,
    /// Cells to the nearest column that must stay level, up to 255.
    pub(super) leeway: u8,
}

impl Column {
    const LEVEL: Self = Self { height: 0, cover: Cover::Sand, leeway: 0 };

    fn level_in(area: CellBox, clearing: &Clearing, at: IVec3) -> Self {
        let inside = (at - area.min).min(area.max - 1 - at);
        let leeway = clearing.distance_to(at).min(inside.x.min(inside.z) + 1 - RIM);
        Self { leeway: leeway.clamp(0, 255) as u8, ..Self::LEVEL }
    }

    /// The first layer above it.
    pub(super) fn ground(self) -> i32 {
        self.height.div_euclid(FULL)
    }

    /// What is left of a landform's height this near to level ground.
    pub(super) fn faded(self, height: i32) -> i32 {
        let leeway = i32::from(self.leeway).min(FADE);
        height * leeway * leeway * (3 * FADE - 2 * leeway) / FADE.pow(3)
    }

    /// Raises it to a landform's height, unless it is higher already.
    pub(super) fn heap(&mut self, height: i32, cover: Cover) {
        // Fading never takes a height past zero, so most columns are settled without it.
        if height.max(0) <= self.height {
            return;
        }
        let height = self.faded(height);
        if height > self.height {
            self.height = height;
            if self.ground() > 0 {
                self.cover = cover;
            }
        }
    }
}

/// All columns, in the desert's own frame.
pub(super) struct Land {
    /// At layer 0.
    pub(super) area: CellBox,
    /// In the order of the area's cells.
    pub(super) columns: Vec<Column>,
}

impl Land {
    /// Smooth ground: one low swell under all tiles, so that they have no edges.
    pub(super) fn rolling(area: CellBox, clearing: &Clearing, stream: &mut Stream) -> Self {
        let [broad, narrow] = [47, 19].map(|wavelength| ValueNoise::new(area, wavelength, stream));
        let column = |at: IVec3| {
            let level = Column::level_in(area, clearing, at);
            Column { height: level.faded(2 * broad.at(at) + narrow.at(at) / 2), ..level }
        };
        Self { area, columns: area.cells().map(column).collect() }
    }

    /// Ground of these heights.
    pub(super) fn given(area: CellBox, clearing: &Clearing, height: impl Fn(IVec3) -> i32) -> Self {
        let column =
            |at| Column { height: height(at) * FULL, ..Column::level_in(area, clearing, at) };
        Self { area, columns: area.cells().map(column).collect() }
    }

    /// All beyond the area is level.
    pub(super) fn column(&self, at: IVec3) -> Column {
        self.area.index_of(at.with_y(0)).map_or(Column::LEVEL, |index| self.columns[index])
    }

    pub(super) fn ground(&self, at: IVec3) -> i32 {
        self.column(at).ground()
    }

    /// The lowest and the highest ground in some columns, which must be one layer and not empty.
    pub(super) fn range(&self, columns: CellBox) -> [i32; 2] {
        let grounds = columns.cells().map(|at| self.ground(at));
        grounds
            .fold([i32::MAX, i32::MIN], |[low, high], ground| [low.min(ground), high.max(ground)])
    }

    /// Lets a landform change each column of `reach`, which is in the landform's own frame, but
    /// none that must stay level.
    pub(super) fn shape(
        &mut self,
        frame: Frame,
        reach: CellBox,
        mut change: impl FnMut(IVec3, &mut Column),
    ) {
        reach.cells().for_each(|at| {
            let column = self.area.index_of(frame.cell(at)).map(|index| &mut self.columns[index]);
            if let Some(column) = column.filter(|column| column.leeway > 0) {
                change(at, column);
            }
        });
    }
}

/// The columns within these distances of zero.
pub(super) fn within(x: i32, z: i32) -> CellBox {
    CellBox::cell(IVec3::ZERO).grown([x, 0, z])
}
