//! One step of the game.

use tomb_core::{CellBox, MaterialKind, Terrain};

use super::{Game, quest, stalkers};
use crate::{
    Actor, Event, Input, Player, PlayerId, arena::Arena, bomb, rules::pieces::SlabEvent,
    system::Systems,
};

/// Steps from one look round for the map to the next.
const LOOK_EVERY: u64 = 10;
/// Steps from one unloading of far chunks to the next, and how far that is, in cells: more than a
/// viewer draws.
const UNLOAD_EVERY: u64 = 600;
const UNLOAD_BEYOND: i32 = 576;

impl Game {
    /// Advances the game by one step, and returns what has happened since the last.
    ///
    /// A player with no input does nothing. The order of the inputs does not matter, unless a player
    /// has several: then the first counts.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) -> &[Event] {
        self.note_step(inputs);
        self.arena.events.drain(..self.reported);
        self.pending_edits.settle(&mut self.traps, &mut self.containers, &mut self.arena);
        let first_event = self.arena.events.len();
        let Arena { navigation, world, steps, .. } = &mut self.arena;
        let feet = self.players.iter().map(|player| (player.id(), player.feet()));
        navigation.follow_players(feet, world, *steps);

        self.move_players(inputs);
        self.crumble_slabs();
        self.quest.step(&mut self.arena);
        self.move_creatures();
        bomb::step(&mut self.arena);
        self.pending_edits.settle(&mut self.traps, &mut self.containers, &mut self.arena);
        self.fight();
        self.move_piles();
        self.explore();
        Systems::step(self, inputs, first_event);
        self.pending_edits.settle(&mut self.traps, &mut self.containers, &mut self.arena);
        self.players.iter_mut().for_each(|player| player.read_hit_points(&self.arena.combat));
        self.unload_far_chunks();

        self.arena.steps += 1;
        self.reported = self.arena.events.len();
        &self.arena.events
    }

    fn move_players(&mut self, inputs: &[(PlayerId, Input)]) {
        let Self { arena, players, quest, gates, containers, .. } = self;
        for player in players {
            let given = inputs.iter().find(|(id, _)| *id == player.id());
            let first_edit = arena.world.events().len();
            arena.load_around(player.feet());
            player.step(&given.map_or_else(Input::default, |&(_, input)| input), arena);
            quest.react(player, first_edit, arena);
            if !player.is_defeated() {
                gates.react(player, arena);
                containers.react(player, arena);
            }
        }
    }

    fn crumble_slabs(&mut self) {
        let (Some(slabs), Arena { world, events, .. }) = (&mut self.slabs, &mut self.arena) else {
            return;
        };
        let standing = self.players.iter().filter(|player| player.is_grounded()).map(Player::feet);
        for &event in slabs.step(Self::STEP, world, world.origin(), standing) {
            if let SlabEvent::Fell(cells) = event {
                quest::clear(world, cells, MaterialKind::Crumbling);
            }
            events.push(Event::Slab(event));
        }
    }

    fn move_creatures(&mut self) {
        let Self { arena, crowd, players, player_positions, .. } = self;
        player_positions.clear();
        player_positions.extend(players.iter().map(Player::feet));
        arena.prey.clear();
        arena.prey.extend(players.iter().filter(|player| !player.is_defeated()).map(Player::feet));
        players.iter_mut().for_each(|player| stalkers::stalk(player, crowd.active(), arena));
        if let Some(spawning) = &mut self.spawning {
            spawning.step(player_positions, crowd, arena);
        }
        crowd.step(player_positions.iter().copied(), arena);
    }

    fn fight(&mut self) {
        let Arena { world, combat, events, .. } = &mut self.arena;
        for &event in
            combat.step(Self::STEP, &crate::world::space::walls(world)).unwrap_or_default()
        {
            if let tomb_combat::CombatEvent::Defeated { tag: Actor::Creature(creature), .. } = event
            {
                self.crowd.defeat(creature);
            }
            events.push(Event::Combat(event));
        }
        self.players.iter_mut().for_each(|player| player.read_hit_points(combat));
    }

    fn move_piles(&mut self) {
        let Arena { piles, world, .. } = &mut self.arena;
        // Piles take untouched cells below the origin for rock, but those of a valley are air.
        let bounds = world.bounds();
        let terrain = |cell| match world.kind_at(cell) {
            MaterialKind::Untouched if bounds.contains(cell) => MaterialKind::Air,
            kind => kind,
        };
        piles.step(Self::STEP, &terrain, world.origin());
    }

    fn explore(&mut self) {
        let is_due = self.steps().is_multiple_of(LOOK_EVERY);
        let is_settled =
            |player: &&Player| player.is_grounded() || player.is_swimming() || player.is_climbing();
        for player in self
            .players
            .iter()
            .filter(|player| is_due && is_settled(player) && !player.is_defeated())
        {
            self.exploration.look_round(&self.arena.world, player.feet());
        }
    }

    fn unload_far_chunks(&mut self) {
        if self.steps().is_multiple_of(UNLOAD_EVERY) && !self.players.is_empty() {
            let Arena { navigation, world, .. } = &mut self.arena;
            let (origin, feet) = (world.origin(), &self.player_positions);
            world.retain_loaded(|cells| {
                let around: CellBox = cells.grown([UNLOAD_BEYOND; 3]).moved(-origin);
                navigation.areas().any(|area| cells.meets(area))
                    || feet.iter().any(|feet| around.contains(feet.as_ivec3()))
            });
        }
    }
}
