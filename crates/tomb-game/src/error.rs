use tomb_agents::AgentError;
use tomb_combat::CombatError;
use tomb_core::{IVec3, MaterialError, Vec3};
use tomb_nav::NavError;
use tomb_spawn::SpawnError;

/// Why a game cannot be played by some rules, or a creature or a trap cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A name is used that no kind has.
    #[error("there is no kind of creature named `{0}` in the rules")]
    UnknownKind(String),
    /// A name is used that no material has.
    #[error("there is no material named `{0}` in the plan or the rules")]
    UnknownMaterial(String),
    /// A kind's size or active range is out of range.
    #[error(
        "the kind `{0}` must be over 0 and at most 8 m each way, with an active range of 0 to 1,000 m"
    )]
    BadKind(&'static str),
    /// A kind is larger than the room that is found for it, so it would be made inside a wall.
    #[error("`{kind}` is {size:?} m wide and high, but {place} finds room of only {room:?} cells")]
    #[non_exhaustive]
    NoRoom {
        /// The kind's name.
        kind: &'static str,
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
