#![doc = include_str!("../README.md")]

mod arena;
mod bomb;
mod bot;
mod clock;
mod creatures;
mod error;
mod event;
mod game;
mod handles;
mod player;
mod rules;
mod save;
mod system;
mod world;

pub use bomb::Bomb;
pub use bot::{Bot, Doing};
pub use creatures::kinds;
pub use creatures::{
    Appearance, Chaser, Creature, CreatureKind, CreatureState, Journey, KindName, Neighbour,
    Newborn, Parameter, Turn,
};
pub use error::GameError;
pub use event::Event;
pub use game::{
    Game,
    gates::GateState,
    loading::{LoadProgress, Loader, Stage},
    quest::{Objective, Outcome},
    rewind::Checkpoint,
    sounds::Sound,
    spawning::nests,
};
pub use handles::{Actor, CreatureId, PlayerId};
pub use player::{
    Player,
    input::{Gaze, HostCommand, Input},
    item::Item,
    tool::Tool,
};
pub use rules::pieces;
pub use rules::{
    Rules,
    catalogue::RuleSetting,
    creatures::CreatureSettings,
    items::{BombSettings, ItemSettings},
    pieces::{Slot, Stack, Transfer},
    player::PlayerSettings,
    sounds::SoundSettings,
    stalkers::StalkerSettings,
    validate::RuleError,
};
pub use save::{
    LoadError, Reader, Saved, Writer,
    replay::{Replay, ReplayError},
    snapshot::Snapshot,
};
pub use system::{GameSystem, SystemKind, SystemTurn};
pub use tomb_agents;
pub use tomb_combat;
pub use tomb_core;
pub use tomb_nav;
pub use tomb_plan;
pub use tomb_spawn;
pub use tomb_voxel;
pub use world::land::{LandError, with_land};
