//! What belongs at which depth.

use core::ops::RangeInclusive;

use tomb_core::{CellBox, Facing, IVec3, MaterialKind, Terrain};

use crate::{
    SpawnError,
    draw::{MAX_CHOICES, MAX_WEIGHT},
    error::{check_list, check_real, check_whole},
};

/// One thing that a [`Band`] can place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<K> {
    /// What it is.
    pub kind: K,
    /// How often it is drawn, against the band's other entries: 0 to 1,000,000.
    pub weight: u32,
    /// The width and depth of its body: 1 to 8 cells.
    pub width: u8,
    /// The height of its body: 1 to 16 cells.
    pub height: u8,
}

impl<K> Entry<K> {
    /// An entry that needs the room of the standard body: one cell wide and two high.
    pub fn new(kind: K, weight: u32) -> Self {
        Self { kind, weight, width: 1, height: 2 }
    }

    /// The same entry with a body of another size, in cells.
    #[must_use]
    pub fn with_size(self, width: u8, height: u8) -> Self {
        Self { width, height, ..self }
    }

    pub(crate) fn body_at(&self, feet: IVec3) -> CellBox {
        CellBox::sized(feet, [self.width, self.height, self.width].map(i32::from))
    }

    fn validate(&self) -> Result<(), SpawnError> {
        check_whole("weight", self.weight, 0..=MAX_WEIGHT)?;
        check_whole("width", self.width, 1..=8)?;
        check_whole("height", self.height, 1..=16)
    }
}

/// The rule for a spot: solid floor under all of the body, air in it, and room one cell to each side.
pub(crate) fn is_open(terrain: &impl Terrain, body: CellBox) -> bool {
    use MaterialKind::{Air, Decor, Solid};
    let floor = body.layers(body.min.y - 1, body.min.y);
    let has_room = |side: Facing| {
        body.moved(side.step()).cells().all(|cell| matches!(terrain.kind_at(cell), Air | Decor))
    };
    floor.cells().all(|cell| terrain.kind_at(cell) == Solid)
        && body.cells().all(|cell| terrain.kind_at(cell) == Air)
        && Facing::ALL.into_iter().all(has_room)
}

/// What is placed on a range of floors, and how thickly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Band<K> {
    /// The floors that it covers, at least one. Floor 0 is the topmost.
    pub floors: RangeInclusive<u16>,
    /// What it places: up to 1,024 entries.
    pub entries: Vec<Entry<K>>,
    /// Spots for each 10,000 cells of floor that have room: 0 to 10,000.
    pub density: u32,
    /// The most spots that it has in one chunk: 0 to 256.
    pub ceiling: u32,
}

impl<K> Band<K> {
    /// A band from its parts.
    pub fn new(
        floors: RangeInclusive<u16>,
        entries: impl Into<Vec<Entry<K>>>,
        density: u32,
        ceiling: u32,
    ) -> Self {
        Self { floors, entries: entries.into(), density, ceiling }
    }

    fn validate(&self) -> Result<(), SpawnError> {
        let (first, last) = (*self.floors.start(), *self.floors.end());
        check_whole("floors.end()", last, first.into()..=u16::MAX.into())?;
        check_whole("density", self.density, 0..=DENSITY_SCALE)?;
        check_whole("ceiling", self.ceiling, 0..=256)?;
        check_list("entries", &self.entries, 0..=MAX_CHOICES, Entry::validate)
    }
}

pub(crate) const DENSITY_SCALE: u32 = 10_000;

/// The settings of a [`Spawner`](crate::Spawner). Only the bands decide where spots are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnSettings<K> {
    /// Up to 256 bands. Where several cover a floor all apply, and the earlier has first pick.
    pub bands: Vec<Band<K>>,
    /// A spot closer than this to any player waits: 0 to 256 metres. The default is 12.
    pub min_distance: f32,
    /// A spot farther than this from every player waits: `min_distance` to 256 metres. The default
    /// is 40. With `None`, you choose what comes alive by [`request`](crate::Spawner::request).
    pub max_distance: Option<f32>,
    /// Nothing lands while this many are alive. The default is 256.
    pub cap: u32,
    /// The most chunks that one search reads: 1 to 65,536. The default is 4.
    pub search_budget: u32,
    /// The most waiting spots that one landing looks at: 1 to 65,536. The default is 32.
    pub land_budget: u32,
}

impl<K> SpawnSettings<K> {
    /// Your own bands, with all else at its default.
    pub fn new(bands: impl Into<Vec<Band<K>>>) -> Self {
        Self {
            bands: bands.into(),
            min_distance: 12.0,
            max_distance: Some(40.0),
            cap: 256,
            search_budget: 4,
            land_budget: 32,
        }
    }

    /// Checks that each field is in its range.
    pub fn validate(&self) -> Result<(), SpawnError> {
        check_list("bands", &self.bands, 0..=256, Band::validate)?;
        check_real("min_distance", self.min_distance, 0.0..=256.0)?;
        if let Some(distance) = self.max_distance {
            check_real("max_distance", distance, self.min_distance..=256.0)?;
        }
        check_whole("search_budget", self.search_budget, 1..=65_536)?;
        check_whole("land_budget", self.land_budget, 1..=65_536)
    }
}

/// Bands of `"nest"` and `"blob"` that have more of both with depth.
impl<K: From<&'static str>> Default for SpawnSettings<K> {
    fn default() -> Self {
        // Of each, so many in 10,000 cells.
        let band = |floors, nests, blobs, ceiling| {
            let entries = [Entry::new("nest".into(), nests), Entry::new("blob".into(), blobs)];
            Band::new(floors, entries, nests + blobs, ceiling)
        };
        Self::new([
            band(0..=0, 22, 18, 2),
            band(1..=2, 24, 32, 2),
            band(3..=4, 26, 48, 3),
            band(5..=8, 28, 60, 3),
            band(9..=16, 32, 72, 4),
            band(17..=32, 36, 84, 5),
            band(33..=u16::MAX, 40, 96, 6),
        ])
    }
}
