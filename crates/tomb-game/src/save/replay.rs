//! Recording what the players did, and doing it again.

use tomb_core::Vec3;
use tomb_voxel::World;

use super::{LoadError, Reader, Writer};
use crate::{Gaze, Input, PlayerId, Snapshot};

/// Steps from one recorded hash to the next.
pub(crate) const CHECK_EVERY: u64 = 60;

/// A game's start and all that its players did since, from [`Game::record`](crate::Game::record).
///
/// It holds inputs with their commands, joins, leaves, teleports and retunings. What a
/// [system](crate::GameSystem) does follows from those. What a host does between steps, through
/// [`Game::spawn`](crate::Game::spawn) or a `_mut` method, the host has to do again.
///
/// ```
/// use tomb_game::{tomb_plan::*, *};
///
/// let mut game = Game::new(Plan::new(7, &Settings::default())?, Rules::default())?;
/// game.record();
/// let (player, mut input) = (game.join(), Input::default());
/// input.forward = 1.0;
/// (0..100).for_each(|_| _ = game.step(&[(player, input)]));
/// let replay = game.replay().unwrap();
///
/// let mut again = Game::restore(replay.start().clone(), Rules::default())?;
/// while replay.advance(&mut again)? {}
/// assert_eq!(again.state_hash(), game.state_hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) start: Snapshot,
    /// In order, each with the number of steps that had been made. A hash is the first and the last.
    pub(crate) entries: Vec<(u64, Entry)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Hash(u64),
    Join(PlayerId),
    Leave(PlayerId),
    Teleport(PlayerId, Vec3, Gaze),
    Input(PlayerId, Input),
    /// With the rules' settings, as they are saved.
    Retune(Vec<u8>),
}

/// Why a [`Replay`] cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The game is not the one that was recorded.
    #[error(
        "the replay diverged by step {step}: the hash is {found:016x}, not {recorded:016x}; the \
         check before is at step {checked}"
    )]
    #[non_exhaustive]
    Diverged {
        /// The steps that had been made when the hashes differed.
        step: u64,
        /// The step of the check before that.
        checked: u64,
        /// The recorded hash.
        recorded: u64,
        /// The game's hash.
        found: u64,
    },
    /// The recorded game was retuned with settings that this one's kinds do not take.
    #[error("the rules that the replay has from step {0} on do not fit this game")]
    BadRules(u64),
    /// The game is at a step that the replay does not cover.
    #[error("the game is at step {step}, but the replay runs from step {first} to step {last}")]
    #[non_exhaustive]
    OutOfRange {
        /// The game's step.
        step: u64,
        /// The replay's first.
        first: u64,
        /// The replay's last.
        last: u64,
    },
}

impl Replay {
    /// The game as it was when the recording began. Restore it to play from there.
    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    /// The game's [step count](crate::Game::steps) when the recording began.
    pub fn first_step(&self) -> u64 {
        self.entries.first().map_or(0, |entry| entry.0)
    }

    /// The game's [step count](crate::Game::steps) when the recording ended.
    pub fn last_step(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.0)
    }

    /// All but the start, as bytes for a file. Only this release is sure to play them the same.
    pub fn to_bytes(&self) -> Vec<u8> {
        let world = World::new([0; 3]);
        let mut out = Writer::new(&world);
        out.put(&self.entries);
        out.finish()
    }

    /// The reverse of [`start`](Self::start) and [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(start: Snapshot, bytes: &[u8]) -> Result<Self, LoadError> {
        let world = World::new([0; 3]);
        let mut from = Reader::new(bytes, &world)?;
        let entries: Vec<(u64, Entry)> = from.take()?;
        from.finish()?;
        // So a few bytes cannot claim years of play.
        let follows =
            |a: &(u64, _), b: &(u64, _)| b.0.checked_sub(a.0).is_some_and(|gap| gap <= CHECK_EVERY);
        let is_sound =
            matches!(entries[..], [.., (_, Entry::Hash(_))]) && entries.is_sorted_by(follows);
        LoadError::unless(is_sound, "the replay's steps are out of order")?;
        Ok(Self { start, entries })
    }
}

super::variants!(Entry, "a replay's entry";
    0 => Hash(hash), 1 => Join(id), 2 => Leave(id), 3 => Teleport(id, feet, gaze), 4 => Input(id, input),
    5 => Retune(settings)
);
