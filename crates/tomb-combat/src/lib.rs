//! Hit points, melee, blasts, arrow traps and bolts that no frame time lets through a wall. You
//! move the bodies, and it sees your world through one segment cast, [`Walls`].
//!
//! ```
//! use std::time::Duration;
//! use tomb_combat::{BodySettings, Combat, Event, TrapSettings, Vec3};
//!
//! // A corridor between walls at x = 0 and x = 3.
//! let corridor = |from: Vec3, direction: Vec3, _reach: f32| {
//!     let wall = if direction.x > 0.0 { 3.0 } else { 0.0 };
//!     (direction.x != 0.0).then(|| ((wall - from.x) / direction.x, ()))
//! };
//! let mut player = BodySettings::default();
//! player.triggers_traps = true;
//!
//! let mut combat = Combat::new();
//! let hero = combat.add_body([1.5, 0.0, 5.0], &player, "hero")?;
//! combat.add_trap([0.0, 1.3, 5.0], Vec3::X, &TrapSettings::default())?;
//!
//! // Standing in front of the slit does not end well.
//! while combat.body(hero).is_some() {
//!     for event in combat.step(Duration::from_millis(16), &corridor)? {
//!         if let Event::Defeated { tag, position, .. } = event {
//!             assert_eq!((*tag, position.z), ("hero", 5.0)); // Drop the loot here.
//!         }
//!     }
//! }
//! # Ok::<(), tomb_combat::CombatError>(())
//! ```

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
pub use body::{Body, BodySettings};
pub use bolt::{Bolt, BoltKind, BoltSettings};
pub use combat::Combat;
pub use error::{CombatError, MAX_COORDINATE, MAX_STEP, Value};
pub use event::{Attacker, BoltEnd, Cause, Event};
pub use glam::{self, Vec3};
pub use id::{BodyId, BoltId, TrapId};
pub use melee::{MeleeSettings, Target};
pub use shape::Shape;
pub use snapshot::Snapshot;
pub use trap::{Trap, TrapSettings};
pub use walls::{NoWalls, Walls};
