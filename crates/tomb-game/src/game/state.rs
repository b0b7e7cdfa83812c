//! All that changes in a game but its rules, as bytes and back. A load and a rewind both go through here.

use tomb_combat::Combat;
use tomb_core::{IVec3, MaterialId};
use tomb_spawn::Spawner;

use super::{
    Game, containers::Containers, gates::Gates, pending_edits::PendingEdits, quest::Quest,
    traps::Traps,
};
use crate::{
    Actor, Bomb, Item, LoadError, Player, PlayerId, Reader, Rules, Writer,
    arena::Arena,
    creatures::{Crowd, Kinds},
    rules::pieces::{Exploration, Piles, Slabs},
    system::Systems,
    world::navigation::{Navigation, window::Window},
};

/// State that has been read and checked, and is not the game's yet.
pub(super) struct State {
    steps: u64,
    next_player: u64,
    players: Vec<Player>,
    quest: Quest,
    slabs: Option<Slabs>,
    piles: Piles<Item>,
    exploration: Exploration,
    traps: Traps,
    crowd: Crowd,
    spawner: Option<Spawner<String>>,
    combat: Combat<Actor>,
    pending_edits: PendingEdits,
    edits: Vec<(IVec3, MaterialId)>,
    damage: Vec<(IVec3, u16)>,
    skips_nests: bool,
    windows: Vec<Window>,
    bombs: Vec<Bomb>,
    systems: Systems,
    gates: Gates,
    opened: Vec<u32>,
}

impl State {
    /// Occlusion belongs to the camera, which has not gone back.
    pub(super) fn keep_occlusion(&mut self, crowd: &Crowd) {
        crowd.agents.scheduler().occluded().for_each(|chunk| self.crowd.set_occluded(chunk, true));
    }
}

impl Game {
    pub(super) fn write_state(&self, out: &mut Writer) {
        let Arena { world, combat, rules, piles, steps, bombs, navigation, .. } = &self.arena;
        out.put(steps).put(&self.next_player).put(&self.players);
        out.put(&self.quest).put(&self.slabs).put(piles).put(&self.exploration).put(&self.traps);
        self.crowd.save(out);
        let (fights, mut pending_edits) = (combat.snapshot(), self.pending_edits.clone());
        pending_edits.note_edits(&self.arena);
        out.put(&self.spawning.as_ref().map(|spawning| spawning.spawner.snapshot()));
        out.put(&fights.words).put(&fights.tags).put(&pending_edits);
        out.put(&world.edits()).put(&world.damaged_blocks().collect::<Vec<_>>());
        out.put(&self.spawning.as_ref().is_some_and(|spawning| spawning.skips_nests));
        navigation.save(out);
        out.put(bombs);
        self.systems.save(&rules.systems, out);
        out.put(&self.gates).put(&self.containers.opened);
    }

    /// Reads the rest of the bytes. `spawner` is any that was made by the rules.
    pub(super) fn read_state(
        &self,
        from: &mut Reader,
        (rules, kinds): (&Rules, &Kinds),
        mut spawner: Option<Spawner<String>>,
    ) -> Result<State, LoadError> {
        let state = State {
            steps: from.take()?,
            next_player: from.take()?,
            players: from.take()?,
            quest: from.take()?,
            slabs: from.take()?,
            piles: from.take()?,
            exploration: from.take()?,
            traps: from.take()?,
            crowd: Crowd::load(from, rules, kinds)?,
            spawner: match (&mut spawner, from.take::<Option<Vec<u64>>>()?) {
                (Some(it), Some(words)) => {
                    it.restore(&words).map(|()| spawner).map_err(LoadError::damaged)?
                }
                (None, None) => None,
                _ => return Err(LoadError::damaged("the spawner does not fit the plan")),
            },
            combat: Combat::restore(&tomb_combat::Snapshot {
                words: from.take()?,
                tags: from.take()?,
            })
            .map_err(LoadError::damaged)?,
            pending_edits: from.take()?,
            edits: from.take()?,
            damage: from.take()?,
            skips_nests: from.since(2, Reader::take)?,
            windows: Navigation::read_windows(from, self.world().origin())?,
            bombs: from.since(2, Reader::take)?,
            systems: Systems::load(&rules.systems, from)?,
            gates: from.since(2, Reader::take)?,
            opened: from.since(2, Reader::take)?,
        };
        from.finish()?;

        state.quest.check(self.plan())?;
        state.gates.check(self.plan())?;
        Containers::check(&state.opened, self.plan())?;
        let ids = state.players.iter().map(Player::id).chain([PlayerId(state.next_player)]);
        LoadError::unless(ids.is_sorted_by(|a, b| a < b), "the players are out of order")?;
        let can_look =
            |player: &Player| player.gaze().yaw.is_finite() && player.gaze().pitch.is_finite();
        LoadError::unless(state.players.iter().all(can_look), "a player's gaze is not finite")?;
        let is_young = state.steps.max(state.next_player) < u64::MAX / 2;
        LoadError::unless(is_young, "a count is too large").map(|()| state)
    }

    /// The world's events then say which chunks have changed, and no walk graph has followed them.
    pub(super) fn adopt(&mut self, state: State) {
        let arena = &mut self.arena;
        (arena.steps, self.next_player, self.players) =
            (state.steps, state.next_player, state.players);
        (self.quest, self.slabs, arena.piles) = (state.quest, state.slabs, state.piles);
        (self.exploration, self.traps, self.crowd) = (state.exploration, state.traps, state.crowd);
        (arena.combat, self.pending_edits) = (state.combat, state.pending_edits);
        (arena.bombs, self.systems) = (state.bombs, state.systems);
        (self.gates, self.containers.opened) = (state.gates, state.opened);
        if let Some((spawning, spawner)) = self.spawning.as_mut().zip(state.spawner) {
            (spawning.spawner, spawning.skips_nests) = (spawner, state.skips_nests);
        }
        arena
            .world
            .set_edits(&state.edits, &state.damage)
            .expect("a reader gives valid cells and ids");
        arena.navigation.set_windows(state.windows);
        self.players.iter_mut().for_each(|player| player.rebuild(arena));
    }
}
