#![doc = include_str!("../README.md")]

mod agents;
mod buckets;
mod culling;
mod error;
mod grid;
mod hot_data;
mod id;
mod placement;
mod proximity;
mod queue;
mod report;
mod scheduler;
mod settings;
mod slot_set;

pub use agents::{Agent, Agents, turn::Turn};
pub use error::AgentError;
pub use glam::{self, IVec3, Vec3};
pub use id::AgentId;
pub use placement::{MAX_DISTANCE, Placement};
pub use report::{AgentEvent, Change, Due, Lighting, Removed, Stats, Status};
pub use scheduler::{
    Scheduler,
    snapshot::{Pace, SavedAgent, Snapshot},
};
pub use settings::AgentSettings;
