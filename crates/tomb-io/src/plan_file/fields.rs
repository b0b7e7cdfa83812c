//! What many records hold, and their error.

use std::{borrow::Cow, fmt::Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tomb_core::{CellBox, Facing, Floor, Marker, MaterialKind, Model, Pattern};
use tomb_plan::{FeatureKind, PartsError, PropKind, RoomKind, TileKind};

use super::marker_kind::KindRecord;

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

/// An enum that files hold by name.
pub(crate) trait Named: Copy + 'static {
    const WHAT: &str;
    const EVERY: &[Self];

    fn text(self) -> &'static str;
}

macro_rules! named {
    ($($type:ty = $what:literal, $every:expr;)*) => {$(
        impl Named for $type {
            const WHAT: &str = $what;
            const EVERY: &[Self] = $every;

            fn text(self) -> &'static str {
                self.name()
            }
        }
    )*};
}

named! {
    Facing = "facing", &Self::ALL;
    FeatureKind = "kind of feature", Self::ALL;
    MaterialKind = "kind of material", Self::ALL;
    Model = "model", Self::ALL;
    Pattern = "pattern", Self::ALL;
    PropKind = "kind of prop", Self::ALL;
    RoomKind = "kind of room", Self::ALL;
    TileKind = "kind of tile", Self::ALL;
}

#[derive(Clone, Copy)]
pub(crate) struct Name<T>(pub(crate) T);

impl<T: Named> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.text())
    }
}

impl<'de, T: Named> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        named(&Cow::<str>::deserialize(input)?, T::WHAT, T::EVERY, |it| it.text()).map(Self)
    }
}

pub(super) fn named<T: Copy, E: Error>(
    name: &str,
    what: &str,
    every: &[T],
    text: fn(&T) -> &str,
) -> Result<T, E> {
    every.iter().find(|it| text(it) == name).copied().ok_or_else(|| {
        let known = every.iter().map(text).collect::<Vec<_>>().join(", ");
        E::custom(format_args!("unknown {what} `{name}`; expected one of {known}"))
    })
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
