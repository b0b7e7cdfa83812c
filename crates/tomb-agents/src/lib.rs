//! One place that ticks a crowd. Agents near a player tick every frame, far ones take turns, and
//! each is told exactly how much time has passed since its own last tick.
//!
//! [`Agents`] owns your creatures and calls them. If you keep them elsewhere, in an ECS say, use the
//! [`Scheduler`] inside it, which only tells you who is due.
//!
//! ```
//! use core::time::Duration;
//! use tomb_agents::{Agent, Agents, Turn};
//!
//! struct Torch {
//!     burnt: Duration,
//! }
//!
//! impl Agent for Torch {
//!     type Context<'a> = (); // Whatever your agents need of the world. It may borrow.
//!
//!     fn tick(&mut self, turn: &mut Turn<Self>, _: &mut ()) {
//!         self.burnt += turn.delta();
//!     }
//! }
//!
//! let mut torches = Agents::default();
//! let near = torches.add(Torch { burnt: Duration::ZERO }, [5.0, 0.0, 0.0])?;
//! let far = torches.add(Torch { burnt: Duration::ZERO }, [500.0, 0.0, 0.0])?;
//!
//! let players = [[0.0, 0.0, 0.0]];
//! for _ in 0..80 {
//!     torches.step(Duration::from_millis(25), players, &mut ())?;
//! }
//! // One has ticked 80 times and the other 10, and both have burnt for two seconds.
//! assert_eq!([near, far].map(|id| torches.get(id).unwrap().burnt), [Duration::from_secs(2); 2]);
//! # Ok::<(), tomb_agents::AgentError>(())
//! ```

mod agents;
mod buckets;
mod culling;
mod error;
mod grid;
mod id;
mod placement;
mod proximity;
mod queue;
mod report;
mod scheduler;
mod settings;
mod slot_set;
mod turn;

pub use agents::{Agent, Agents};
pub use error::AgentError;
pub use glam::{self, IVec3, Vec3};
pub use id::AgentId;
pub use placement::{MAX_DISTANCE, Placement};
pub use report::{Change, Due, Event, Lighting, Removed, Stats, Status};
pub use scheduler::{
    Scheduler,
    snapshot::{Pace, SavedAgent, Snapshot},
};
pub use settings::Settings;
pub use turn::Turn;
