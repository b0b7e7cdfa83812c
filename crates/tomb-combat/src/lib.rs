#![doc = include_str!("../README.md")]

mod agenda;
mod beats;
mod blast;
mod body;
mod body_store;
mod bolt;
mod combat;
mod error;
mod event;
mod flight;
mod grid;
mod id;
mod melee;
mod shape;
mod snapshot;
mod trap;
mod vitals;
mod walls;

pub use blast::BlastSettings;
pub use body::{BodySettings, BodyState};
pub use bolt::{Bolt, BoltSettings};
pub use combat::Combat;
pub use error::{CombatError, MAX_COORDINATE, MAX_STEP, Quantity};
pub use event::{Attacker, BoltEnd, Cause, CombatEvent};
pub use glam::{self, Vec3};
pub use id::{BodyId, BoltId, BoltKind, TrapId};
pub use melee::{MeleeSettings, Target};
pub use shape::BodyShape;
pub use snapshot::Snapshot;
pub use trap::{Trap, TrapSettings};
pub use walls::{NoWalls, Walls};
