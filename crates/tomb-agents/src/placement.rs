use glam::Vec3;

use crate::{AgentError, error::check};

/// The limit on every coordinate, range and extent, in metres.
// The sum of two still fits an `i32`, so no chunk coordinate overflows.
pub const MAX_DISTANCE: f32 = 1e9;

/// Where an agent is, how big, and from how far it heeds players.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The point that ranges are measured from. Metres, within [`MAX_DISTANCE`] of zero on each axis.
    pub position: Vec3,
    /// How far the body reaches from the position, both ways along each axis. It decides only
    /// whether the agent is drawn. Metres, 0 to [`MAX_DISTANCE`].
    pub half_extent: Vec3,
    /// The agent is near within the larger of this and [`near_range`](crate::AgentSettings::near_range).
    /// Metres, 0 to [`MAX_DISTANCE`].
    pub active_range: f32,
}

impl Placement {
    /// A point with no range of its own.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// The same with another [`half_extent`](Self::half_extent).
    #[must_use]
    pub fn with_half_extent(self, half_extent: impl Into<Vec3>) -> Self {
        Self { half_extent: half_extent.into(), ..self }
    }

    /// The same with another [`active_range`](Self::active_range).
    #[must_use]
    pub fn with_active_range(self, active_range: f32) -> Self {
        Self { active_range, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), AgentError> {
        check_point("position", self.position)?;
        check_vector("half_extent", self.half_extent, 0.0)?;
        check("active_range", self.active_range, 0.0..=MAX_DISTANCE.into())
    }
}

pub(crate) fn check_point(field: &'static str, point: Vec3) -> Result<(), AgentError> {
    check_vector(field, point, -MAX_DISTANCE)
}

fn check_vector(field: &'static str, vector: Vec3, min: f32) -> Result<(), AgentError> {
    let mut axes = vector.to_array().into_iter();
    axes.try_for_each(|axis| check(field, axis, min.into()..=MAX_DISTANCE.into()))
}
