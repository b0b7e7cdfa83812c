use std::sync::Arc;

use tomb_core::{CellBox, Digest, Vec3};
use tomb_plan::Plan;
use tomb_voxel::{Generator, World};

use crate::{Event, Gaze, Input, Player, PlayerId, ground::Ground};

/// Cells around each player that are carved before they move.
const ACTIVE_RANGE: i32 = 8;

/// A tomb on level sand, and the players in it.
#[derive(Debug)]
pub struct Game {
    plan: Plan,
    world: World,
    /// In the order in which they joined.
    players: Vec<Player>,
    next_player: u64,
    steps: u64,
    events: Vec<Event>,
    /// How many of the events the last step has returned.
    reported: usize,
}

impl Game {
    /// Each [`step`](Self::step) is this fraction of a second.
    pub const STEPS_PER_SECOND: u32 = 60;

    /// A game in this tomb, with no players yet.
    pub fn new(plan: Plan) -> Self {
        let mut world = World::new([0; 3]);
        fill(&mut world, &plan);
        Self {
            plan,
            world,
            players: Vec::new(),
            next_player: 0,
            steps: 0,
            events: Vec::new(),
            reported: 0,
        }
    }

    /// Starts over in another tomb. The players keep their handles and stand outside it.
    pub fn regenerate(&mut self, plan: Plan) {
        fill(&mut self.world, &plan);
        for player in &mut self.players {
            *player = Player::arriving(player.id(), &plan, &self.world);
        }
        self.events.clear();
        (self.plan, self.steps, self.reported) = (plan, 0, 0);
    }

    /// Adds a player, a short walk from the entrance and facing it.
    pub fn join(&mut self) -> PlayerId {
        let id = PlayerId(self.next_player);
        self.next_player += 1;
        self.players.push(Player::arriving(id, &self.plan, &self.world));
        self.events.push(Event::Joined(id));
        id
    }

    /// Takes a player out of the game, and returns them if they were in it.
    pub fn leave(&mut self, id: PlayerId) -> Option<Player> {
        let index = self.players.iter().position(|player| player.id() == id)?;
        self.events.push(Event::Left(id));
        Some(self.players.remove(index))
    }

    /// Puts a player's feet at a point. Returns false, and does nothing, if the player has left or
    /// the point is not finite.
    pub fn teleport(&mut self, id: PlayerId, feet: impl Into<Vec3>, gaze: Gaze) -> bool {
        let feet = feet.into();
        let player = self.players.iter_mut().find(|player| player.id() == id && feet.is_finite());
        player.map(|player| player.teleport(feet, gaze, &self.world)).is_some()
    }

    /// Advances the game by one step, and returns what has happened since the last.
    ///
    /// A player with no input does nothing. The order of the inputs does not matter, unless a player
    /// has several: then the first counts.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) -> &[Event] {
        self.events.drain(..self.reported);
        for player in &mut self.players {
            let given = inputs.iter().find(|(id, _)| *id == player.id());
            let input = given.map_or_else(Input::default, |&(_, input)| input);
            self.world
                .load(CellBox::cell(self.world.cell_at(player.feet())).grown([ACTIVE_RANGE; 3]));
            player.step(&input, &self.plan, &mut self.world, &mut self.events);
        }
        self.events.extend(self.world.events().iter().copied().map(Event::World));
        self.world.clear_events();
        self.steps += 1;
        self.reported = self.events.len();
        &self.events
    }

    /// A hash of the game's state: the seed, the step count, the players and the edits. It is the
    /// same on every platform and at every base position, whatever is loaded.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.text(&self.plan.seed().to_string()).number(self.steps).number(self.next_player);
        self.players.iter().for_each(|player| player.hash(&mut digest));
        self.world.hash_edits(&mut digest);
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
        &self.plan
    }

    /// The blocks. The world's origin is the tomb's base position.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The blocks, for a [`Streamer`](tomb_voxel::Streamer) to load and unload, which never changes
    /// the game. Edits that you make are reported by the next step.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

fn fill(world: &mut World, plan: &Plan) {
    let generators: [Arc<dyn Generator>; 2] =
        [Arc::new(Ground::under(plan)), Arc::new(plan.blueprint().clone())];
    let origin = plan.settings().monument.base_position;
    world.regenerate(origin, generators).expect("every tomb has the same few materials");
}
