//! Who makes the game's steps.

use tomb_game::{Bot, Game, PlayerId, Replay, ReplayError};

use super::Controls;

/// Who is to play a game that is still loading.
pub(crate) enum Cast {
    Person,
    Bot,
    Replay(Box<Replay>),
}

pub(crate) enum Pilot {
    Person,
    Bot(Box<Bot>),
    Replay(Box<Replay>),
    /// A replay came to its end. The game stands still.
    Finished,
    /// A replay could not go on. The game stands still.
    Failed(ReplayError),
}

impl Pilot {
    pub(crate) fn is_person(&self) -> bool {
        matches!(self, Self::Person)
    }

    pub(crate) fn has_stopped(&self) -> bool {
        matches!(self, Self::Finished | Self::Failed(_))
    }

    /// Returns whether it has made a step.
    pub(super) fn step(&mut self, game: &mut Game, id: PlayerId, controls: &mut Controls) -> bool {
        let input = match self {
            Self::Person => game.player(id).map(|player| controls.take_input(player)),
            Self::Bot(bot) => Some(bot.input(game)),
            Self::Replay(replay) => {
                match replay.advance(game) {
                    Ok(true) => return true,
                    Ok(false) => *self = Self::Finished,
                    Err(error) => *self = Self::Failed(error),
                }
                return false;
            }
            Self::Finished | Self::Failed(_) => return false,
        };
        game.step(input.map(|input| (id, input)).as_slice());
        true
    }
}
