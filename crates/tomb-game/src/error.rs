use tomb_agents::AgentError;
use tomb_combat::CombatError;
use tomb_core::{IVec3, MaterialError, Vec3};
use tomb_nav::NavError;
use tomb_spawn::SpawnError;

use crate::RuleSetting;

/// Why a game cannot be played by some rules, or a creature or a trap cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A name is used that no kind has.
    #[error("there is no kind of creature named `{0}` in the rules")]
    UnknownKind(String),
    /// A name is used that no material or item has.
    #[error("there is no material or item named `{0}` in the plan or the rules")]
    UnknownMaterial(String),
    /// The plan's loot has a name that no material or item has.
    #[error("`loot.{table}` names `{1}`, but there is no such material or item", table = .0.name())]
    UnknownLoot(tomb_plan::ContainerKind, String),
    /// No setting has this key.
    #[error("there is no rule `{0}`")]
    UnknownRule(String),
    /// A kind is to stand on markers of a name that none has.
    #[error(
        "there is no kind of marker named `{0}`; one of your own has a prefix, as in `mygame:altar`"
    )]
    UnknownMarker(String),
    /// A setting has a value that it does not take.
    #[error("`{}` takes {}, not {:.80}. {}", .0.key, .0.allowed, .0.value.to_string(), .0.help)]
    NotAllowed(Box<RuleSetting>),
    /// The players would run more slowly than they walk.
    #[error("`player.run_speed` is less than `player.walk_speed`")]
    SlowRun,
    /// There are more than 256 items, or kinds with settings.
    #[error("the rules can define at most 256 creatures and 256 items")]
    TooManyNames,
    /// An item's name is not a [`ShortName`](tomb_core::theme::ShortName).
    #[error(
        "`{0:.40}` cannot name an item: use up to 32 of `a` to `z`, digits and `_`, with at most one colon"
    )]
    BadItem(String),
    /// Two systems have this name.
    #[error("there are two systems named `{0}`")]
    SystemTwice(String),
    /// A game that is under way cannot be [retuned](crate::Game::retune) in this.
    #[error("`{0}` cannot change in a game that is under way")]
    Fixed(String),
    /// A kind's size, active range or name is out of range.
    #[error(
        "the kind `{0:.80}` must be over 0 and at most 8 m each way, with an active range of 0 to \
         1,000 m and a name of at most 64 bytes"
    )]
    BadKind(String),
    /// A kind is larger than the room that is found for it, so it would be made inside a wall.
    #[error("`{kind}` is {size:?} m wide and high, but {place} finds room of only {room:?} cells")]
    #[non_exhaustive]
    NoRoom {
        /// The kind's name.
        kind: String,
        /// Its width and height.
        size: [f32; 2],
        /// The width and height that are checked for it.
        room: [u8; 2],
        /// What places it.
        place: &'static str,
    },
    /// A creature's place is not finite, or is too far out.
    #[error("no creature can be at {0}: it must be within 1,000 km of the origin along each axis")]
    BadPlace(Vec3),
    /// A trap's cell is not open, or has no wall behind it.
    #[error("no trap can be at {0}: it needs an open cell with a wall behind it")]
    NoWall(IVec3),
    /// A setting of the spawner, the nests, the portals or the landing is out of range.
    #[error(transparent)]
    Spawn(#[from] SpawnError),
    /// A setting of the crowd is out of range, or the crowd is full.
    #[error(transparent)]
    Agent(#[from] AgentError),
    /// A trap's setting is out of range, or a creature that can be hit has 0 hit points or is under a
    /// centimetre in size.
    #[error(transparent)]
    Combat(#[from] CombatError),
    /// The plan is too large, or too far out, for a walk graph.
    #[error(transparent)]
    Navigation(#[from] NavError),
    /// A material of the rules clashes with another.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// A theme does not suit the plan.
    #[error("the theme's {0}")]
    Theme(#[from] tomb_core::ThemeError),
}
