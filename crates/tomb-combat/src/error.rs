//! Errors, and the checks that all input goes through.

use core::{fmt, ops::RangeInclusive, time::Duration};

use glam::Vec3;

use crate::BodyId;

/// How far from zero a point may be along each axis, in metres.
pub const MAX_COORDINATE: f32 = 1_000_000.0;

/// The longest time that one [`step`](crate::Combat::step) may cover.
pub const MAX_STEP: Duration = Duration::from_secs(10);

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CombatError {
    /// A setting or an argument is out of range, or not a number.
    #[error("`{field}` is {value}, but must be from {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// Its name.
        field: &'static str,
        /// What it was given. For a vector, the first coordinate at fault.
        value: Quantity,
        /// The least that it takes.
        min: Quantity,
        /// The most that it takes.
        max: Quantity,
    },
    /// A direction is zero or not finite.
    #[error("`direction` is {0}, but must be finite and not zero")]
    NoDirection(Vec3),
    /// The body has been removed.
    #[error("there is no body {}", .0.to_bits())]
    NoSuchBody(BodyId),
    /// The body has no hit points left.
    #[error("body {} is defeated", .0.to_bits())]
    Defeated(BodyId),
    /// The snapshot is cut short, or holds a state that cannot arise.
    #[error("the snapshot is damaged")]
    DamagedSnapshot,
    /// The snapshot has this format version, which is from a later release.
    #[error("the snapshot has format version {0}, which is newer than this release can read")]
    NewerSnapshot(u64),
}

/// A value that an error names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Quantity {
    /// A length, a speed or a fraction.
    Real(f32),
    /// Hit points.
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

pub(crate) type Result<T = ()> = core::result::Result<T, CombatError>;

fn check<V: Copy + PartialOrd>(
    field: &'static str,
    value: V,
    range: RangeInclusive<V>,
    wrap: impl Fn(V) -> Quantity,
) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    let [value, min, max] = [value, *range.start(), *range.end()].map(wrap);
    Err(CombatError::OutOfRange { field, value, min, max })
}

#[inline]
pub(crate) fn check_real(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result {
    check(field, value, range, Quantity::Real)
}

pub(crate) fn check_hit_points(field: &'static str, value: u32) -> Result {
    check(field, value, 1..=u32::MAX, Quantity::Whole)
}

pub(crate) fn check_time(
    field: &'static str,
    value: Duration,
    range: RangeInclusive<Duration>,
) -> Result {
    check(field, value, range, Quantity::Time)
}

#[inline]
pub(crate) fn checked_point(field: &'static str, point: impl Into<Vec3>) -> Result<Vec3> {
    let point = point.into();
    for coordinate in point.to_array() {
        check_real(field, coordinate, -MAX_COORDINATE..=MAX_COORDINATE)?;
    }
    Ok(point)
}

/// The direction, at unit length.
pub(crate) fn checked_direction(direction: impl Into<Vec3>) -> Result<Vec3> {
    let direction = direction.into();
    // Scaled first, so that very long and very short directions survive being squared.
    let scaled = direction / direction.abs().max_element();
    scaled.try_normalize().ok_or(CombatError::NoDirection(direction))
}
