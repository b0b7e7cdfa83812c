//! Recording a game, and playing a recording back.

use super::Game;
use crate::{
    Input, PlayerId, Replay, ReplayError,
    save::replay::{CHECK_EVERY, Entry},
};

impl Game {
    /// Starts to record from here, in place of any earlier recording. It grows by about 100 bytes
    /// for each player and step, and [`regenerate`](Self::regenerate) ends it.
    pub fn record(&mut self) {
        self.recording = Some(Replay { start: self.snapshot(), entries: Vec::new() });
    }

    /// All that has been recorded so far, or `None` if nothing is being recorded.
    pub fn replay(&self) -> Option<Replay> {
        let mut replay = self.recording.clone()?;
        replay.entries.push((self.steps(), Entry::Hash(self.state_hash())));
        Some(replay)
    }

    pub(crate) fn note(&mut self, entry: Entry) {
        let step = self.steps();
        self.recording.iter_mut().for_each(|replay| replay.entries.push((step, entry)));
    }

    pub(crate) fn note_step(&mut self, inputs: &[(PlayerId, Input)]) {
        if let Some(replay) = &self.recording {
            let first = replay.entries.first().map_or(self.steps(), |entry| entry.0);
            if (self.steps() - first).is_multiple_of(CHECK_EVERY) {
                self.note(Entry::Hash(self.state_hash()));
            }
            inputs.iter().for_each(|&(id, input)| self.note(Entry::Input(id, input.without_nan())));
        }
    }
}

impl Replay {
    /// Makes the game's next step as it was recorded, and returns true; [`Game::events`] has what
    /// happened. At the end it makes none, and returns false.
    ///
    /// The game may be the [start](Self::start), or a save from any step of the recording.
    pub fn advance(&self, game: &mut Game) -> Result<bool, ReplayError> {
        let (step, first, last) = (game.steps(), self.first_step(), self.last_step());
        if !(first..=last).contains(&step) {
            return Err(ReplayError::OutOfRange { step, first, last });
        }
        let (earlier, later) =
            self.entries.split_at(self.entries.partition_point(|entry| entry.0 < step));
        let mut inputs = Vec::new();
        for &(_, entry) in later.iter().take_while(|entry| entry.0 == step) {
            // A save from between two steps may have seen some of these already.
            match entry {
                Entry::Join(id) if id == game.next_player() => _ = game.join(),
                Entry::Join(_) => {}
                Entry::Leave(id) => _ = game.leave(id),
                Entry::Teleport(id, feet, gaze) => _ = game.teleport(id, feet, gaze),
                Entry::Input(id, input) => inputs.push((id, input)),
                Entry::Hash(recorded) if recorded == game.state_hash() => {}
                Entry::Hash(recorded) => {
                    let check = earlier.iter().rfind(|entry| matches!(entry.1, Entry::Hash(_)));
                    let (checked, found) = (check.map_or(step, |entry| entry.0), game.state_hash());
                    return Err(ReplayError::Diverged { step, checked, recorded, found });
                }
            }
        }
        if step < last {
            game.step(&inputs);
        }
        Ok(step < last)
    }
}
