//! Going back to an earlier step in place.

use std::sync::Arc;

use tomb_voxel::WorldEvent;

use super::{Game, recording::Recording, spawning::Spawning};
use crate::{Event, LoadError, Reader, Rules, Writer, arena::Arena, creatures::Kinds};

/// A moment of one [`Game`], to [rewind](Game::rewind) it to. Unlike a snapshot it holds no plan.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    game: Arc<()>,
    steps: u64,
    rules: Arc<Rules>,
    state: Vec<u8>,
    /// Those that no step had returned yet.
    events: Vec<Event>,
    recording: Option<Recording>,
}

impl Checkpoint {
    /// The game's [step count](Game::steps) when it was taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl Game {
    /// The game as it is now, for a rollback. It is cheap enough to take in every step.
    pub fn checkpoint(&self) -> Checkpoint {
        let mut state = Writer::new(self.world());
        self.write_state(&mut state);
        Checkpoint {
            game: self.identity.clone(),
            steps: self.steps(),
            rules: self.arena.rules.clone(),
            state: state.finish(),
            events: self.arena.events[self.reported..].to_vec(),
            recording: self.recording.clone(),
        }
    }

    /// Goes on from one of its own checkpoints, as if nothing had happened since. Any checkpoint will
    /// do, any number of times. On an error the game is as it was.
    ///
    /// It mends only the blocks and the parts of walk graphs that differ, and the next step reports
    /// those blocks as [`ChunkChanged`](WorldEvent::ChunkChanged). The rules and a recording go back too.
    ///
    /// ```
    /// use tomb_game::{tomb_plan::*, *};
    ///
    /// let mut game = Game::new(Plan::new(7, &Settings::default())?, Rules::default())?;
    /// let (checkpoint, hash) = (game.checkpoint(), game.state_hash());
    /// game.world_mut().crater([0.0, 0.0, 80.0], 3.0, 40)?;
    /// game.step(&[]);
    /// game.rewind(&checkpoint)?;
    /// assert_eq!(game.state_hash(), hash);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rewind(&mut self, checkpoint: &Checkpoint) -> Result<(), LoadError> {
        Arc::ptr_eq(&self.identity, &checkpoint.game).then_some(()).ok_or(LoadError::OtherGame)?;
        let rules = &checkpoint.rules;
        let retuned = match Arc::ptr_eq(rules, &self.arena.rules) {
            true => None,
            false => Some((Kinds::of(rules)?, Spawning::new(self.plan(), rules)?)),
        };
        let (kinds, spawning) =
            retuned.as_ref().map_or((&self.arena.kinds, &self.spawning), |it| (&it.0, &it.1));
        let spawner = spawning.as_ref().map(|spawning| spawning.spawner.clone());
        let mut from = Reader::new(&checkpoint.state, self.world())?;
        let mut state = self.read_state(&mut from, (rules, kinds), spawner)?;

        if let Some(retuned) = retuned {
            (self.arena.kinds, self.spawning) = retuned;
            self.arena.rules = rules.clone();
        }
        state.keep_occlusion(&self.crowd);
        self.adopt(state);
        self.rewind_events(&checkpoint.events);
        if self.recording.is_some() {
            self.recording = checkpoint.recording.clone().or_else(|| Some(Recording::of(self)));
        }
        Ok(())
    }

    /// Of all that no step has returned, a host still needs to hear which blocks to draw again.
    fn rewind_events(&mut self, earlier: &[Event]) {
        let Arena { world, navigation, events, .. } = &mut self.arena;
        navigation.unbaked().for_each(|area| world.load(area));
        navigation.follow_edits(world);
        events.drain(..std::mem::take(&mut self.reported));
        for event in world.events().iter().copied().map(Event::World) {
            // Any number of rewinds may come before the next step.
            if !events.contains(&event) {
                events.push(event);
            }
        }
        world.clear_events();
        let is_about_chunks = |event: &Event| {
            matches!(
                event,
                Event::World(WorldEvent::ChunkChanged { .. } | WorldEvent::PlanReady { .. })
            )
        };
        events.retain(is_about_chunks);
        events.extend(earlier.iter().filter(|event| !is_about_chunks(event)));
    }
}
