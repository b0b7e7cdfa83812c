use std::fmt;

/// What a [`Bot`](crate::Bot) is doing. It displays as a few plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doing {
    /// It has had no step yet, or is finding its way.
    Thinking,
    /// It heads for the tomb's entrance.
    CrossingDesert,
    /// It heads for the next floor.
    Descending,
    /// It heads for a key, a lever or a plate.
    SeekingKey,
    /// It heads for the offering door.
    SeekingDoor,
    /// It has come to the door with too little, and goes back for more.
    SeekingGold,
    /// It heads for the treasure.
    SeekingTreasure,
    /// It mines gold.
    Mining,
    /// It fetches gold, a tool or a draught that lies on the ground.
    Collecting,
    /// It leaps a gap.
    Leaping,
    /// It digs its way on.
    Digging,
    /// It places a block to walk on.
    Building,
    /// It lets an arrow go by.
    WaitingForTrap,
    /// It strikes at a creature or a nest, or backs away from one.
    Fighting,
    /// It stands still to heal.
    Resting,
    /// It strikes the door, or waits for it to dissolve.
    Paying,
    /// The game is won or has no treasure, or the player is defeated or has left.
    Done,
    /// It has given up, and does nothing more.
    Stuck,
}

impl fmt::Display for Doing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Thinking => "finding the way",
            Self::CrossingDesert => "crossing the desert",
            Self::Descending => "going down",
            Self::SeekingKey => "looking for what opens a gate",
            Self::SeekingDoor => "going to the door",
            Self::SeekingGold => "looking for gold",
            Self::SeekingTreasure => "going to the treasure",
            Self::Mining => "mining gold",
            Self::Collecting => "picking something up",
            Self::Leaping => "leaping a gap",
            Self::Digging => "digging",
            Self::Building => "placing a block",
            Self::WaitingForTrap => "waiting for a trap",
            Self::Fighting => "fighting",
            Self::Resting => "resting",
            Self::Paying => "paying the door",
            Self::Done => "done",
            Self::Stuck => "stuck",
        })
    }
}
