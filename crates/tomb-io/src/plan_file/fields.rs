//! What many records hold, and their error.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tomb_core::{CellBox, Facing, Floor, Marker};
use tomb_plan::PartsError;

use super::{marker_kind::KindRecord, names::Name};

/// Why a record cannot be made or restored. It displays as `path: cause`, as in
/// `floors[2].route[7]: ...`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Flaw(String);

impl Flaw {
    pub(crate) fn new(field: impl Display, cause: impl Display) -> Self {
        Self(format!("{field}: {cause}"))
    }

    /// The same flaw, as seen from the record that has this one in `field`.
    pub(crate) fn within(self, field: impl Display) -> Self {
        Self(format!("{field}.{}", self.0))
    }
}

impl From<PartsError> for Flaw {
    fn from(error: PartsError) -> Self {
        Self(error.to_string())
    }
}

/// Converts each item of a list, and names the one that fails.
pub(crate) fn each<T, U>(
    list: &str,
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(T) -> Result<U, Flaw>,
) -> Result<Vec<U>, Flaw> {
    let convert =
        |(index, item)| convert(item).map_err(|flaw| flaw.within(format_args!("{list}[{index}]")));
    items.into_iter().enumerate().map(convert).collect()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a box with `min` and `max`")]
pub(crate) struct BoxRecord {
    min: [i32; 3],
    max: [i32; 3],
}

impl From<CellBox> for BoxRecord {
    fn from(cells: CellBox) -> Self {
        Self { min: cells.min.into(), max: cells.max.into() }
    }
}

impl From<BoxRecord> for CellBox {
    fn from(record: BoxRecord) -> Self {
        Self::new(record.min, record.max)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a marker as [kind, at, facing, floor]")]
pub(super) struct MarkerRecord(KindRecord, [i32; 3], Name<Facing>, u16);

impl MarkerRecord {
    pub(super) fn of(marker: &Marker) -> Self {
        Self(KindRecord(marker.kind), marker.at.into(), Name(marker.facing), marker.floor.0)
    }

    pub(super) fn restore(self) -> Marker {
        let Self(KindRecord(kind), at, Name(facing), floor) = self;
        Marker::new(kind, at, facing, Floor(floor))
    }
}
