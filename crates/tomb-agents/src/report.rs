//! What a scheduler tells its host.

use core::time::Duration;

use crate::{AgentId, Placement};

/// An agent whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Due<T = ()> {
    /// The agent.
    pub id: AgentId,
    /// What it was added with.
    pub tag: T,
    /// The time for which it has been enabled since its own last tick.
    pub delta: Duration,
    /// Whether a player was in range when the frame began.
    pub is_near: bool,
    /// Whether it should sample light.
    pub lighting: Lighting,
}

/// What an agent should do about light in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// It is far: keep the old sample.
    Suspended,
    /// It is new, was disabled or was suspended: sample now, and don't blend with the old sample.
    Refresh,
    /// Sample as usual.
    Sample,
}

/// An agent is not as it was when the previous frame began. A new agent starts far and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgentEvent<T = ()> {
    /// The agent.
    pub id: AgentId,
    /// What it was added with.
    pub tag: T,
    /// What is different.
    pub change: Change,
}

/// The kinds of [`AgentEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A player is in range, and it ticks every frame.
    CameNear,
    /// No player is in range, or it has been disabled.
    WentFar,
    /// It is to be drawn again.
    Shown,
    /// Every chunk that its body touches is occluded.
    Hidden,
}

/// What is left of an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed<T> {
    /// The agent itself, or its tag.
    pub value: T,
    /// The time for which it was enabled that no tick has delivered.
    pub owed: Duration,
}

/// How an agent stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// As last reported.
    pub placement: Placement,
    /// Whether it ticks at all.
    pub is_enabled: bool,
    /// Whether it was enabled, with a player in range, when the frame began.
    pub is_near: bool,
    /// Whether to draw it. This follows moves and notices at once.
    pub is_shown: bool,
    /// The time for which it has been enabled that no tick has delivered yet.
    pub owed: Duration,
}

/// Head counts, and running totals of work. Subtract two readings for the work in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Agents that tick every frame.
    pub near: usize,
    /// Agents that take turns.
    pub far: usize,
    /// Agents that don't tick.
    pub disabled: usize,
    /// How often an agent has been looked at in a bucket or a queue.
    pub agents_visited: u64,
    /// How often a bucket has been looked for, around a player or for a notice.
    pub buckets_visited: u64,
    /// How often an agent has been put in another chunk's bucket, or in its first.
    pub rebucketed: u64,
}
