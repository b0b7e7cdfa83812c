//! Errors, and the checks that settings go through.

use core::{fmt, ops::RangeInclusive, time::Duration};

use tomb_core::CellBox;

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// A setting or an argument is out of range, or not a number.
    #[error("`{field}` is {value}, but must be from {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// Its path, such as `bands[2].density`.
        field: String,
        /// What it was given.
        value: Quantity,
        /// The least that it takes.
        min: Quantity,
        /// The most that it takes.
        max: Quantity,
    },
    /// A box or an origin lies outside [`CellBox::SPACE`].
    #[error("{0:?} reaches more than {limit} cells from zero", limit = CellBox::SPACE.max.x)]
    OutOfSpace(CellBox),
    /// A box meets more than [`MAX_CHUNKS`](crate::MAX_CHUNKS) chunks.
    #[error("the box meets {0} chunks; the limit is {limit}", limit = crate::error::MAX_CHUNKS)]
    TooLarge(u64),
    /// The snapshot is cut short, or does not fit these bands and bounds.
    #[error("the snapshot is damaged, or was taken with other bands or bounds")]
    DamagedSnapshot,
    /// The snapshot has this format version, which is from a later release.
    #[error("the snapshot has format version {0}, which is newer than this release can read")]
    NewerSnapshot(u64),
}

impl SpawnError {
    /// Says which item of a list the field belongs to.
    pub(crate) fn within(mut self, list: &str, index: usize) -> Self {
        if let Self::OutOfRange { field, .. } = &mut self {
            *field = format!("{list}[{index}].{field}");
        }
        self
    }
}

/// A value that an error names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Quantity {
    /// A length, an angle or an acceleration.
    Real(f32),
    /// A count.
    Whole(u32),
    /// A span of time.
    Time(Duration),
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Real(value) => write!(f, "{value}"),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Time(value) => write!(f, "{value:?}"),
        }
    }
}

pub(crate) type Result<T = ()> = core::result::Result<T, SpawnError>;

fn check<V: Copy + PartialOrd>(
    field: &str,
    value: V,
    range: RangeInclusive<V>,
    wrap: fn(V) -> Quantity,
) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let [value, min, max] = [value, *range.start(), *range.end()].map(wrap);
    Err(SpawnError::OutOfRange { field: field.into(), value, min, max })
}

pub(crate) fn check_real(field: &str, value: f32, range: RangeInclusive<f32>) -> Result {
    check(field, value, range, Quantity::Real)
}

pub(crate) fn check_whole(
    field: &str,
    value: impl TryInto<u32>,
    range: RangeInclusive<u32>,
) -> Result {
    check(field, value.try_into().unwrap_or(u32::MAX), range, Quantity::Whole)
}

pub(crate) fn check_time(field: &str, value: Duration, range: RangeInclusive<Duration>) -> Result {
    check(field, value, range, Quantity::Time)
}

pub(crate) fn check_space(cells: CellBox) -> Result {
    if CellBox::SPACE.encloses(cells) { Ok(()) } else { Err(SpawnError::OutOfSpace(cells)) }
}

/// Checks a list's length, and then each of its items.
pub(crate) fn check_list<T>(
    list: &str,
    items: &[T],
    length: RangeInclusive<u32>,
    check_item: impl Fn(&T) -> Result,
) -> Result {
    check_whole(&format!("{list}.len()"), items.len(), length)?;
    (items.iter().enumerate())
        .try_for_each(|(index, item)| check_item(item).map_err(|error| error.within(list, index)))
}

/// The most chunks that a box may meet: enough for 2,048 cells each way.
pub const MAX_CHUNKS: u64 = 1 << 21;
