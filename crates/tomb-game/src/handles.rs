//! The names of players, creatures and bodies.

use tomb_agents::AgentId;

use crate::save::{record, variants};

/// A player's handle. It is never used again, so one whose player has left finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(pub(crate) u64);

impl PlayerId {
    /// The handle as a number, to send with an input: 0 for the first to join, and so on.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) was called on.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

record!(PlayerId { 0 });

/// A creature's handle. Until the game is [regenerated](crate::Game::regenerate) it is never used
/// again, so one whose creature is gone finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CreatureId(pub(crate) AgentId);

impl CreatureId {
    /// The handle as a number, to send or to keep in a table of your own.
    pub fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The reverse of [`to_bits`](Self::to_bits). `None` for a number that no handle has, such as 0.
    pub fn from_bits(bits: u64) -> Option<Self> {
        AgentId::from_bits(bits).map(Self)
    }
}

record!(CreatureId { 0 });

/// Whose body it is, in the game's [`Combat`](tomb_combat::Combat).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Actor {
    /// A player.
    Player(PlayerId),
    /// A creature.
    Creature(CreatureId),
    /// One that you added, with your own number.
    Custom(u64),
}

impl Actor {
    /// The [team](tomb_combat::BodySettings::teams) bit of the players.
    pub const PLAYERS: u32 = 1;
    /// The team bit of all that is against them.
    pub const FOES: u32 = 2;
}

variants!(Actor, "a body"; 0 => Player(id), 1 => Creature(id), 2 => Custom(number));
