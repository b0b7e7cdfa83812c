use crate::{AgentError, MAX_DISTANCE, error::check};

/// How a crowd is ticked and culled. Start from [`AgentSettings::default`] and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSettings {
    /// Every agent within this distance of a player is near. Metres, 0.001 to 10⁹. Default 40.
    pub near_range: f32,
    /// Far agents tick once in this many frames. 1 to 65,536. Default 8.
    pub far_stride: u32,
    /// The side of a chunk: a point is in chunk `floor(point / bucket_size)`. Metres, 1 to 10⁹.
    /// Default 32.
    pub bucket_size: f32,
    /// Whether far agents are told not to sample light. Default true.
    pub suspend_lighting_when_far: bool,
    /// Whether agents in occluded chunks are hidden. Default true.
    pub cull_with_chunks: bool,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            near_range: 40.0,
            far_stride: 8,
            bucket_size: 32.0,
            suspend_lighting_when_far: true,
            cull_with_chunks: true,
        }
    }
}

impl AgentSettings {
    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result<(), AgentError> {
        check("near_range", self.near_range, 0.001..=MAX_DISTANCE.into())?;
        check("far_stride", self.far_stride, 1.0..=65_536.0)?;
        check("bucket_size", self.bucket_size, 1.0..=MAX_DISTANCE.into())
    }
}
