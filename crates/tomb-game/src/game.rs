use std::{sync::Arc, time::Duration};

use tomb_combat::Combat;
use tomb_core::{CellBox, Digest, Vec3};
use tomb_plan::Plan;
use tomb_voxel::{Generator, World};

use crate::{
    Actor, Event, Gaze, Input, Player, PlayerId,
    arena::{self, Arena},
    ground::Ground,
    traps::Traps,
};

/// Cells around each player that are carved before they move: as far as the traps that they set off.
const ACTIVE_RANGE: i32 = 20;

/// A tomb on level sand, and the players in it.
#[derive(Debug)]
pub struct Game {
    arena: Arena,
    traps: Traps,
    /// In the order in which they joined.
    players: Vec<Player>,
    next_player: u64,
    steps: u64,
    /// How many of the events the last step has returned.
    reported: usize,
}

impl Game {
    /// Each [`step`](Self::step) is this fraction of a second.
    pub const STEPS_PER_SECOND: u32 = 60;
    /// The time that a step takes, rounded up to a nanosecond.
    pub const STEP: Duration =
        Duration::from_nanos(1_000_000_000_u64.div_ceil(Self::STEPS_PER_SECOND as u64));

    /// A game in this tomb, with no players yet.
    pub fn new(plan: Plan) -> Self {
        let mut world = World::new([0; 3]);
        fill(&mut world, &plan);
        let mut arena = Arena { plan, world, combat: Combat::new(), events: Vec::new() };
        Self {
            traps: Traps::set(&mut arena),
            arena,
            players: Vec::new(),
            next_player: 0,
            steps: 0,
            reported: 0,
        }
    }

    /// Starts over in another tomb. The players keep their handles and stand outside it.
    pub fn regenerate(&mut self, plan: Plan) {
        fill(&mut self.arena.world, &plan);
        (self.arena.plan, self.arena.combat) = (plan, Combat::new());
        self.arena.events.clear();
        self.traps = Traps::set(&mut self.arena);
        for player in &mut self.players {
            *player = Player::arriving(player.id(), &mut self.arena);
        }
        (self.steps, self.reported) = (0, 0);
    }

    /// Adds a player, a short walk from the entrance and facing it.
    pub fn join(&mut self) -> PlayerId {
        let id = PlayerId(self.next_player);
        self.next_player += 1;
        self.players.push(Player::arriving(id, &mut self.arena));
        self.arena.events.push(Event::Joined(id));
        id
    }

    /// Takes a player out of the game, and returns them if they were in it.
    pub fn leave(&mut self, id: PlayerId) -> Option<Player> {
        let index = self.players.iter().position(|player| player.id() == id)?;
        self.arena.events.push(Event::Left(id));
        self.arena.combat.remove_body(self.players[index].body());
        Some(self.players.remove(index))
    }

    /// Puts a player's feet at a point. Returns false, and does nothing, if the player has left or
    /// the point is not finite.
    pub fn teleport(&mut self, id: PlayerId, feet: impl Into<Vec3>, gaze: Gaze) -> bool {
        let feet = feet.into();
        let player = self.players.iter_mut().find(|player| player.id() == id && feet.is_finite());
        player.map(|player| player.teleport(feet, gaze, &mut self.arena)).is_some()
    }

    /// Advances the game by one step, and returns what has happened since the last.
    ///
    /// A player with no input does nothing. The order of the inputs does not matter, unless a player
    /// has several: then the first counts.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) -> &[Event] {
        self.arena.events.drain(..self.reported);
        for player in &mut self.players {
            let given = inputs.iter().find(|(id, _)| *id == player.id());
            let input = given.map_or_else(Input::default, |&(_, input)| input);
            self.arena.world.load(
                CellBox::cell(self.arena.world.cell_at(player.feet())).grown([ACTIVE_RANGE; 3]),
            );
            player.step(&input, &mut self.arena);
        }
        self.traps.follow_edits(&mut self.arena);
        let Arena { world, combat, events, .. } = &mut self.arena;
        let fights = combat.step(Self::STEP, &arena::walls(world)).unwrap_or_default();
        events.extend(fights.iter().copied().map(Event::Combat));
        self.players.iter_mut().for_each(|player| player.read_vitals(combat));
        self.arena.events.extend(self.arena.world.events().iter().copied().map(Event::World));
        self.arena.world.clear_events();
        self.steps += 1;
        self.reported = self.arena.events.len();
        &self.arena.events
    }

    /// A hash of the game's state: the seed, the step count, the players, the fights and the edits.
    /// It is the same on every platform and at every base position, whatever is loaded.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest
            .text(&self.arena.plan.seed().to_string())
            .number(self.steps)
            .number(self.next_player);
        self.players.iter().for_each(|player| player.hash(&mut digest));
        self.arena.combat.snapshot().words.into_iter().for_each(|word| _ = digest.number(word));
        self.arena.world.hash_edits(&mut digest);
        digest.finish()
    }

    /// How many steps have been made in this tomb.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// A player, unless they have left.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id() == id)
    }

    /// The players, in the order in which they joined.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The tomb's plan.
    pub fn plan(&self) -> &Plan {
        &self.arena.plan
    }

    /// The bodies, the traps and the bolts, to draw or to read.
    pub fn combat(&self) -> &Combat<Actor> {
        &self.arena.combat
    }

    /// The same, to add a trap or a body of your own, to fire a bolt, to hurt or to heal. The game
    /// steps it, and reports its events.
    pub fn combat_mut(&mut self) -> &mut Combat<Actor> {
        &mut self.arena.combat
    }

    /// The blocks. The world's origin is the tomb's base position.
    pub fn world(&self) -> &World {
        &self.arena.world
    }

    /// The blocks, for a [`Streamer`](tomb_voxel::Streamer) to load and unload, which never changes
    /// the game. Edits that you make are reported by the next step.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.arena.world
    }
}

fn fill(world: &mut World, plan: &Plan) {
    let generators: [Arc<dyn Generator>; 2] =
        [Arc::new(Ground::under(plan)), Arc::new(plan.blueprint().clone())];
    let origin = plan.settings().monument.base_position;
    world.regenerate(origin, generators).expect("every tomb has the same few materials");
}
