//! What a scatter places.

use tomb_core::CellBox;

use crate::{
    SpawnError,
    draw::{MAX_CHOICES, MAX_WEIGHT},
    error::{check_list, check_real, check_whole},
};

/// One thing that a [`Scatter`](crate::Scatter) can place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropEntry<K> {
    /// What it is.
    pub kind: K,
    /// How often it is drawn, against the other props: 0 to 1,000,000.
    pub weight: u32,
    /// Its size along x and along z when it faces north: 1 to 32 cells each.
    pub footprint: [u8; 2],
    /// The steepest ground that it accepts, if it minds: 0 to 89 degrees.
    pub max_slope: Option<f32>,
    /// The deepest foundation that you will build under it, in cells. With 0, it only stands where
    /// its whole footprint is level.
    pub max_foundation: u8,
}

impl<K> PropEntry<K> {
    /// A prop that needs a level footprint, on any slope.
    pub fn new(kind: K, weight: u32, footprint: [u8; 2]) -> Self {
        Self { kind, weight, footprint, max_slope: None, max_foundation: 0 }
    }

    /// The same prop, limited to the default slope of 15 degrees.
    #[must_use]
    pub fn with_slope_limit(self) -> Self {
        Self { max_slope: Some(15.0), ..self }
    }

    /// The same prop, with a foundation of up to so many cells.
    #[must_use]
    pub fn with_foundation(self, max_foundation: u8) -> Self {
        Self { max_foundation, ..self }
    }

    fn validate(&self) -> Result<(), SpawnError> {
        check_whole("weight", self.weight, 0..=MAX_WEIGHT)?;
        check_whole("footprint[0]", self.footprint[0], 1..=32)?;
        check_whole("footprint[1]", self.footprint[1], 1..=32)?;
        self.max_slope.map_or(Ok(()), |slope| check_real("max_slope", slope, 0.0..=89.0))
    }
}

/// The settings of a [`Scatter`](crate::Scatter).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScatterSettings<K> {
    /// What it draws from: up to 1,024 props. The default is none.
    pub props: Vec<PropEntry<K>>,
    /// How many it tries to place: 0 to 1,000,000. The default is 0.
    pub count: u32,
    /// The least room between two footprints: 0 to 32 cells. The default is 1.
    pub gap: u8,
    /// Up to 65,536 boxes in world space. No footprint shares a column with one, at any height.
    pub keep_clear: Vec<CellBox>,
}

impl<K> ScatterSettings<K> {
    /// So many of these props, with all else at its default.
    pub fn new(props: impl Into<Vec<PropEntry<K>>>, count: u32) -> Self {
        Self { props: props.into(), count, gap: 1, keep_clear: Vec::new() }
    }

    /// Checks that each field is in its range.
    pub fn validate(&self) -> Result<(), SpawnError> {
        check_list("props", &self.props, 0..=MAX_CHOICES, PropEntry::validate)?;
        check_whole("count", self.count, 0..=1_000_000)?;
        check_whole("gap", self.gap, 0..=32)?;
        check_whole("keep_clear.len()", self.keep_clear.len(), 0..=65_536)
    }
}

impl<K> Default for ScatterSettings<K> {
    fn default() -> Self {
        Self::new([], 0)
    }
}
