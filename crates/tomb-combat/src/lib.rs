#![doc = include_str!("../README.md")]

mod blast;
mod bodies;
mod body;
mod bolt;
mod combat;
mod error;
mod event;
mod flight;
mod grid;
mod id;
mod melee;
mod rhythm;
mod shape;
mod snapshot;
mod trap;
mod vitals;
mod walls;
mod words;

pub use blast::BlastSettings;
pub use body::{BodySettings, BodyState};
pub use bolt::{Bolt, BoltKind, BoltSettings};
pub use combat::Combat;
pub use error::{CombatError, MAX_COORDINATE, MAX_STEP, Quantity};
pub use event::{Attacker, BoltEnd, Cause, CombatEvent};
pub use glam::{self, Vec3};
pub use id::{BodyId, BoltId, TrapId};
pub use melee::{MeleeSettings, Target};
pub use shape::BodyShape;
pub use snapshot::Snapshot;
pub use trap::{Trap, TrapSettings};
pub use walls::{NoWalls, Walls};
