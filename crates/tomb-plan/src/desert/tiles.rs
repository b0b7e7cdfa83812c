//! Which kind of land lies where.

use strum::{VariantArray, VariantNames};
use tomb_core::{CellBox, Facing, Stream, glam::ivec3};

use super::clearing::Clearing;
use crate::{
    Settings,
    build::{Draw, Frame},
};

/// Cells from the clearing to the middle of a rift, at the least.
const RIFT_CLEARANCE: i32 = 26;

/// The kind of land in a [`Tile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum TileKind {
    /// A ravine through beds of rock, with a ramp of sand at each end.
    Rift,
    /// Long dunes, gentle to windward and steep in the lee.
    Dunes,
    /// Hummocks, gravel and outcrops of rock.
    Rough,
    /// Sand that barely rolls.
    Smooth,
}

tomb_core::names!(TileKind);

/// One square of the desert. Its landforms run out into its neighbours, and sink to level ground
/// toward the tomb, the way to it and the desert's rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What is in it.
    pub kind: TileKind,
    /// Its turn: the way that a rift runs, or that the steep sides of dunes face.
    pub facing: Facing,
    /// Its columns, with the layers of the whole desert.
    pub bounds: CellBox,
}

impl Tile {
    /// A tile from its parts.
    pub fn new(kind: TileKind, facing: Facing, bounds: CellBox) -> Self {
        Self { kind, facing, bounds }
    }

    /// Cells across.
    pub(super) fn size(&self) -> i32 {
        self.bounds.size().x
    }

    /// The frame that is turned as the tile is, this far from its middle.
    pub(super) fn frame_at(&self, across: i32, along: i32) -> Frame {
        let middle = Frame::new(self.bounds.centre(), self.facing);
        Frame::new(middle.cell(ivec3(across, 0, along)), self.facing)
    }
}

/// Draws the tiles in one pass. Where a rift has no room, the draw is among the other kinds.
pub(super) fn draw(settings: &Settings, clearing: &Clearing, stream: &mut Stream) -> Vec<Tile> {
    let desert = &settings.desert;
    let least_span = settings.monument.base_size * 3 / 2 + 96;
    let size = desert.tile_size.max(least_span.div_ceil(desert.tiles)) as i32;
    let across = desert.tiles as i32;
    let corner = ivec3(-1, 0, -1) * (across * size / 2);

    let mut tiles: Vec<Tile> = Vec::new();
    for place in CellBox::sized([0; 3], [across, 1, across]).cells() {
        let bounds = CellBox::sized(corner + place * size, [size, 1, size]);
        let is_rift_beside =
            |tile: &Tile| tile.kind == TileKind::Rift && tile.bounds.grown([1; 3]).meets(bounds);
        let rift_fits = clearing.distance_to(bounds.centre()) >= RIFT_CLEARANCE
            && !tiles.iter().any(is_rift_beside);
        let weights = [
            (TileKind::Rift, if rift_fits { desert.rift_weight } else { 0 }),
            (TileKind::Dunes, desert.dune_weight),
            (TileKind::Rough, desert.rough_weight),
            (TileKind::Smooth, desert.smooth_weight),
        ];
        // The settings of a plan that was put together from parts may have no weight to draw by.
        let kind = stream.by_weight(weights.into_iter()).unwrap_or(TileKind::Smooth);
        tiles.push(Tile { kind, facing: Facing::North.turned(stream.below(4) as u8), bounds });
    }
    tiles
}
