//! Recording a game, and playing a recording back.

use std::sync::Arc;

use super::Game;
use crate::{
    Input, LoadError, PlayerId, Reader, Replay, ReplayError, Snapshot,
    save::replay::{CHECK_EVERY, Entry},
};

/// The entries in each of a recording's sealed blocks.
const BLOCK: usize = 64;

/// A replay that grows. Clones share all but the last few entries, so that each checkpoint can keep
/// the history that led to it.
#[derive(Clone, Debug)]
pub(super) struct Recording {
    start: Arc<Snapshot>,
    first_step: u64,
    sealed: Arc<Vec<Arc<Block>>>,
    open: Block,
}

type Block = Vec<(u64, Entry)>;

impl Recording {
    pub(super) fn of(game: &Game) -> Self {
        let (sealed, open) = Default::default();
        Self { start: Arc::new(game.snapshot()), first_step: game.steps(), sealed, open }
    }
}

impl Game {
    /// Starts to record from here, in place of any earlier recording. It grows by about 130 bytes
    /// for each player and step, and [`regenerate`](Self::regenerate) ends it.
    pub fn record(&mut self) {
        self.recording = Some(Recording::of(self));
    }

    /// All that has been recorded so far, or `None` if nothing is being recorded.
    pub fn replay(&self) -> Option<Replay> {
        let Recording { start, sealed, open, .. } = self.recording.as_ref()?;
        let entries = sealed.iter().flat_map(|block| block.iter()).chain(open).cloned();
        let entries = entries.chain([(self.steps(), Entry::Hash(self.state_hash()))]).collect();
        Some(Replay { start: Snapshot::clone(start), entries })
    }

    pub(crate) fn note(&mut self, entry: Entry) {
        let step = self.steps();
        let Some(Recording { sealed, open, .. }) = &mut self.recording else { return };
        open.push((step, entry));
        if open.len() == BLOCK {
            Arc::make_mut(sealed).push(Arc::new(std::mem::take(open)));
        }
    }

    pub(crate) fn note_step(&mut self, inputs: &[(PlayerId, Input)]) {
        if let Some(recording) = &self.recording {
            if (self.steps() - recording.first_step).is_multiple_of(CHECK_EVERY) {
                self.note(Entry::Hash(self.state_hash()));
            }
            inputs.iter().for_each(|&(id, input)| self.note(Entry::Input(id, input.without_nan())));
        }
    }

    fn retune_as_recorded(&mut self, settings: &[u8]) -> Result<(), LoadError> {
        let mut rules = self.rules().clone();
        rules.load_settings(&mut Reader::new(settings, self.world())?)?;
        Ok(self.retune(rules)?)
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
        for (_, entry) in later.iter().take_while(|entry| entry.0 == step) {
            // A save from between two steps may have seen some of these already.
            match *entry {
                Entry::Retune(ref settings) => {
                    game.retune_as_recorded(settings).map_err(|_| ReplayError::BadRules(step))?
                }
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
