use std::time::Duration;

use tomb_combat::Combat;
use tomb_core::{Digest, Facing, Vec3};
use tomb_nav::NavGraph;
use tomb_plan::{Desert, Plan, Prop};
use tomb_voxel::{ChunkPos, World};

use crate::{
    Actor, CreatureId, CreatureState, Event, Gaze, Input, Loader, Player, PlayerId, Rules,
    RulesError,
    arena::{self, Arena},
    creature::{Birth, Crowd},
    spots::Haunting,
    traps::Traps,
};

/// A tomb in its desert or a level on the sand, all that lives there, and the players.
#[derive(Debug)]
pub struct Game {
    pub(crate) arena: Arena,
    pub(crate) desert: Option<Desert>,
    pub(crate) props: Vec<Prop>,
    pub(crate) crowd: Crowd,
    traps: Traps,
    haunting: Option<Haunting>,
    /// In the order in which they joined.
    players: Vec<Player>,
    /// Where they are, defeated or not.
    whereabouts: Vec<Vec3>,
    next_player: u64,
    /// How many of the events the last step has returned.
    reported: usize,
}

impl Game {
    /// Each [`step`](Self::step) is this fraction of a second.
    pub const STEPS_PER_SECOND: u32 = 60;
    /// The time that a step takes, rounded up to a nanosecond.
    pub const STEP: Duration =
        Duration::from_nanos(1_000_000_000_u64.div_ceil(Self::STEPS_PER_SECOND as u64));

    /// A game of this plan by the default rules, with no players yet.
    ///
    /// # Panics
    /// Only for a level with a material named `nest_fire`, or with 65,000 materials. For those,
    /// [`with_rules`](Self::with_rules) gives an error.
    pub fn new(plan: Plan) -> Self {
        Self::with_rules(plan, Rules::default()).expect("the default rules are valid")
    }

    /// A game by your own rules. A [`Loader`] does the same in slices.
    pub fn with_rules(plan: Plan, rules: Rules) -> Result<Self, RulesError> {
        Loader::new(plan, rules).map(Loader::finish)
    }

    pub(crate) fn from_parts(
        arena: Arena,
        desert: Option<Desert>,
        traps: Traps,
        crowd: Crowd,
        haunting: Option<Haunting>,
    ) -> Self {
        let (props, players, whereabouts) = Default::default();
        Self {
            arena,
            desert,
            props,
            crowd,
            traps,
            haunting,
            players,
            whereabouts,
            next_player: 0,
            reported: 0,
        }
    }

    /// Starts over with another plan and the same rules. The players keep their handles and stand at
    /// its start. Nothing else remains: forget the handles of creatures, bodies and traps, which the
    /// new game will use again. On an error the game is as it was.
    pub fn regenerate(&mut self, plan: Plan) -> Result<(), RulesError> {
        let mut new = Self::with_rules(plan, self.arena.rules.clone())?;
        new.players =
            self.players.iter().map(|it| Player::arriving(it.id(), &mut new.arena)).collect();
        *self = Self { next_player: self.next_player, ..new };
        Ok(())
    }

    /// Adds a player: a short walk from a tomb's entrance and facing it, or at a level's next spawn.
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

    /// Makes a creature of one of the rules' kinds, with the middle of its soles at a point.
    pub fn spawn(&mut self, kind: &str, feet: impl Into<Vec3>) -> Result<CreatureId, RulesError> {
        let kind = self.arena.rules.index_of(kind)?;
        let birth = Birth { kind, feet: feet.into(), facing: Facing::South, parent: None };
        self.crowd.add(birth, &mut self.arena)
    }

    /// Advances the game by one step, and returns what has happened since the last.
    ///
    /// A player with no input does nothing. The order of the inputs does not matter, unless a player
    /// has several: then the first counts.
    pub fn step(&mut self, inputs: &[(PlayerId, Input)]) -> &[Event] {
        let Self { arena, crowd, players, whereabouts, .. } = self;
        arena.events.drain(..self.reported);
        for player in &mut *players {
            let given = inputs.iter().find(|(id, _)| *id == player.id());
            arena.load_around(player.feet());
            player.step(&given.map_or_else(Input::default, |&(_, input)| input), arena);
        }
        whereabouts.clear();
        whereabouts.extend(players.iter().map(Player::feet));
        arena.prey.clear();
        arena.prey.extend(players.iter().filter(|it| !it.is_defeated()).map(Player::feet));

        if let Some(haunting) = &mut self.haunting {
            haunting.step(whereabouts, crowd, arena);
        }
        crowd.step(whereabouts.iter().copied(), arena);
        self.traps.follow_edits(arena);
        self.fight();

        let Arena { world, navigation, events, steps, .. } = &mut self.arena;
        navigation.follow_edits(world);
        events.extend(world.events().iter().copied().map(Event::World));
        world.clear_events();
        *steps += 1;
        self.reported = events.len();
        events
    }

    fn fight(&mut self) {
        let Arena { world, combat, events, .. } = &mut self.arena;
        for &event in combat.step(Self::STEP, &arena::walls(world)).unwrap_or_default() {
            if let tomb_combat::Event::Defeated { tag: Actor::Creature(creature), .. } = event {
                self.crowd.defeat(creature);
            }
            events.push(Event::Combat(event));
        }
        self.players.iter_mut().for_each(|player| player.read_vitals(combat));
    }

    /// A hash of the game's state: the seed, the step count, the players, the creatures, the spawner,
    /// the fights and the edits. It is the same on every platform and at every base position,
    /// whatever is loaded or occluded.
    pub fn state_hash(&self) -> u64 {
        let (Arena { plan, world, combat, steps, .. }, digest) =
            (&self.arena, &mut Digest::default());
        digest.text(&plan.seed().to_string()).number(*steps).number(self.next_player);
        self.players.iter().for_each(|player| player.hash(digest));
        self.crowd.hash(digest);
        self.haunting.iter().for_each(|haunting| haunting.hash(digest));
        combat.snapshot().words.into_iter().for_each(|word| _ = digest.number(word));
        world.hash_edits(digest);
        digest.finish()
    }

    /// Passes on an [`OcclusionEvent`](tomb_voxel::OcclusionEvent). It changes only which creatures
    /// are [shown](CreatureState::is_shown), never the game.
    pub fn set_occluded(&mut self, chunk: ChunkPos, is_occluded: bool) {
        self.crowd.set_occluded(chunk.coordinates(), is_occluded);
    }

    /// How many steps have been made in this tomb.
    pub fn steps(&self) -> u64 {
        self.arena.steps
    }

    /// A player, unless they have left.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id() == id)
    }

    /// The players, in the order in which they joined.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// A creature, unless it is gone.
    pub fn creature(&self, id: CreatureId) -> Option<CreatureState<'_>> {
        self.crowd.get(id)
    }

    /// All creatures, nests and portals, in no set order.
    pub fn creatures(&self) -> impl Iterator<Item = CreatureState<'_>> {
        self.crowd.iter()
    }

    /// The plan of the tomb or the level.
    pub fn plan(&self) -> &Plan {
        &self.arena.plan
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.arena.rules
    }

    /// The desert, unless it is switched off or this is a level.
    pub fn desert(&self) -> Option<&Desert> {
        self.desert.as_ref()
    }

    /// The props that were scattered over the desert.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// Where the standard body can walk. It follows edits within a few steps, and serves flow fields
    /// but not paths.
    pub fn graph(&self) -> &NavGraph {
        self.arena.navigation.graph()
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
