#![doc = include_str!("../README.md")]

mod aftermath;
mod arena;
mod bot;
mod creature;
mod error;
mod event;
mod game;
mod generated;
mod ground;
mod input;
mod item;
pub mod kinds;
mod limits;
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
pub use creature::{
    Appearance, Chaser, Creature, CreatureId, CreatureKind, CreatureState, Newborn, Turn,
};
pub use error::GameError;
pub use event::Event;
pub use game::{Game, Snapshot};
pub use input::{Gaze, Input};
pub use item::Item;
pub use loading::{LoadProgress, Loader, Stage};
pub use pieces::{Slot, Stack, Transfer};
pub use player::{Player, PlayerId};
pub use quest::{Objective, Outcome};
pub use record::{LoadError, Reader, Saved, Writer};
pub use replay::{Replay, ReplayError};
pub use rules::Rules;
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
