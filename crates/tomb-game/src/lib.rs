//! The tomb as a game: a fixed-step function of inputs, with no window, clock or thread.
//!
//! The same plan and inputs give the same game, step for step, and [`Game::state_hash`] shows it.
//!
//! ```
//! use tomb_game::{Game, Input, tomb_plan::{Plan, Settings}};
//!
//! let mut game = Game::new(Plan::new(7, &Settings::default())?);
//! let player = game.join();
//! let start = game.player(player).unwrap().feet();
//!
//! let mut input = Input::default();
//! input.forward = 1.0;
//! for _ in 0..Game::STEPS_PER_SECOND {
//!     game.step(&[(player, input)]);
//! }
//! assert!(game.player(player).unwrap().feet().distance(start) > 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aftermath;
mod arena;
mod bot;
mod creature;
mod event;
mod game;
mod ground;
mod input;
mod item;
pub mod kinds;
mod loading;
mod navigation;
pub mod pieces;
mod player;
mod quest;
mod record;
mod replay;
mod rules;
mod spots;
mod stalking;
mod tool;
mod traps;

pub use arena::Actor;
pub use bot::{Bot, Doing};
pub use creature::{Appearance, Creature, CreatureId, CreatureState, Kind, Newborn, Turn};
pub use event::Event;
pub use game::{Game, Snapshot};
pub use input::{Gaze, Input};
pub use item::Item;
pub use loading::{LoadProgress, Loader, Stage};
pub use player::{Player, PlayerId};
pub use quest::{Objective, Outcome};
pub use record::{LoadError, Reader, Saved, Writer};
pub use replay::{Replay, ReplayError};
pub use rules::{Rules, RulesError};
pub use spots::nests;
pub use stalking::StalkerSettings;
pub use tomb_agents;
pub use tomb_combat;
pub use tomb_core;
pub use tomb_nav;
pub use tomb_plan;
pub use tomb_spawn;
pub use tomb_voxel;
pub use tool::Tool;
