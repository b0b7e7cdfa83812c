use core::{ops::RangeInclusive, time::Duration};

use crate::AgentId;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AgentError {
    /// A number is out of range, or is NaN.
    #[error("`{field}` is {}, but must be from {min} to {max}", as_written(*value))]
    #[non_exhaustive]
    OutOfRange {
        /// The setting or argument.
        field: &'static str,
        /// What it was given. For a vector, the first bad component.
        value: f64,
        /// The least that it takes.
        min: f64,
        /// The most that it takes.
        max: f64,
    },
    /// The agent has been removed.
    #[error("agent {} has been removed", .0.serial())]
    NoSuchAgent(AgentId),
    /// There is no handle left for another agent.
    #[error("a scheduler takes 2^24 agents at a time, and fewer than 2^40 in its life")]
    Full,
    /// With this frame, all frames together would last more than 584 years.
    #[error("a frame of {0:?} would take the clock past 584 years")]
    ClockOverflow(Duration),
    /// A [`Snapshot`](crate::Snapshot) contradicts itself.
    #[error("the snapshot is damaged: {0}")]
    DamagedSnapshot(&'static str),
}

pub(crate) fn check(
    field: &'static str,
    value: impl Into<f64>,
    range: RangeInclusive<f64>,
) -> Result<(), AgentError> {
    let (value, min, max) = (value.into(), *range.start(), *range.end());
    if range.contains(&value) {
        Ok(())
    } else {
        Err(AgentError::OutOfRange { field, value, min, max })
    }
}

/// Without this, an `f32` of 0.1 would read 0.10000000149011612.
fn as_written(value: f64) -> String {
    let narrow = value as f32;
    if f64::from(narrow) == value { narrow.to_string() } else { value.to_string() }
}
