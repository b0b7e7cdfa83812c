mod containers;
pub(crate) mod gates;
pub(crate) mod loading;
mod pending_edits;
mod queries;
pub(crate) mod quest;
mod recording;
mod retune;
pub(crate) mod rewind;
mod saving;
pub(crate) mod sounds;
pub(crate) mod spawning;
mod stalkers;
mod state;
mod step;
mod traps;

use std::{sync::Arc, time::Duration};

use containers::Containers;
use gates::Gates;
use loading::Loader;
use pending_edits::PendingEdits;
use quest::Quest;
use recording::Recording;
use spawning::Spawning;
use tomb_combat::{Combat, TrapId, TrapSettings};
use tomb_core::{Blueprint, Facing, IVec3, Terrain, Vec3};
use tomb_plan::{Desert, Plan, Prop};
use tomb_voxel::{ChunkPos, World};
use traps::Traps;

use crate::{
    Actor, Creature, CreatureId, Event, GameError, Gaze, Item, Player, PlayerId, Rules,
    arena::Arena,
    creatures::{Birth, Crowd, Kinds, Spacing},
    rules::pieces::{Exploration, Inventory, Piles, Slabs},
    save::replay::Entry,
    system::Systems,
    world::{limits::confined, navigation::Navigation},
};

/// A tomb in its desert or a level on the sand, all that lives there, and the players.
#[derive(Debug)]
pub struct Game {
    pub(crate) arena: Arena,
    pub(crate) desert: Option<Desert>,
    pub(crate) props: Vec<Prop>,
    pub(crate) scenery: Option<Blueprint>,
    pub(crate) crowd: Crowd,
    pub(crate) traps: Traps,
    pub(crate) quest: Quest,
    gates: Gates,
    containers: Containers,
    slabs: Option<Slabs>,
    pub(crate) exploration: Exploration,
    pending_edits: PendingEdits,
    pub(crate) spawning: Option<Spawning>,
    /// In the order in which they joined.
    pub(crate) players: Vec<Player>,
    /// Where they are, defeated or not.
    player_positions: Vec<Vec3>,
    next_player: u64,
    /// How many of the events the last step has returned.
    reported: usize,
    pub(crate) systems: Systems,
    recording: Option<Recording>,
    /// What its checkpoints know it by.
    identity: Arc<()>,
}

impl Game {
    /// Each [`step`](Self::step) is this fraction of a second.
    pub const STEPS_PER_SECOND: u32 = crate::clock::STEPS_PER_SECOND;
    /// The time that a step takes, rounded up to a nanosecond.
    pub const STEP: Duration = crate::clock::STEP;

    /// A game with no players yet. A [`Loader`] does the same in slices.
    ///
    /// It ignores markers that lie farther out than [a valid plan's](tomb_plan::PlanParts::validate)
    /// can.
    pub fn new(plan: Plan, rules: Rules) -> Result<Self, GameError> {
        Loader::new(plan, rules).map(Loader::finish)
    }

    /// With its traps unset, nothing carved or baked, and nobody in it.
    pub(crate) fn empty(
        plan: Plan,
        desert: Option<Desert>,
        world: World,
        rules: Rules,
    ) -> Result<Self, GameError> {
        rules.check(|name| world.materials().id(name).is_some())?;
        containers::check_loot(&plan, &rules, world.materials())?;
        Ok(Self {
            crowd: Crowd::new(rules.crowd)?,
            spawning: Spawning::new(&plan, &rules)?,
            quest: Quest::new(&plan, &world, &rules),
            gates: Gates::new(&plan),
            containers: Containers::new(&plan),
            slabs: rules.slab_warning.map(Slabs::new),
            exploration: Exploration::new(world.origin()),
            systems: Systems::new(&rules.systems),
            arena: Arena {
                navigation: Navigation::over(&plan, desert.as_ref(), &world)?,
                combat: Combat::new(),
                piles: Piles::default(),
                gold: rules.item(&rules.gold, world.materials())?,
                kinds: Kinds::of(&rules)?,
                bombs: Vec::new(),
                prey: Vec::new(),
                spacing: Spacing::default(),
                births: Vec::new(),
                events: Vec::new(),
                steps: 0,
                plan,
                rules: Arc::new(rules),
                world,
            },
            desert,
            props: Vec::new(),
            scenery: None,
            traps: Traps::default(),
            pending_edits: PendingEdits::default(),
            players: Vec::new(),
            player_positions: Vec::new(),
            next_player: 0,
            reported: 0,
            recording: None,
            identity: Arc::default(),
        })
    }

    /// Starts over with another plan and the same rules. The players keep their handles and stand at
    /// its start. Nothing else remains: forget the handles of creatures, bodies and traps, which the
    /// new game will use again. On an error the game is as it was.
    pub fn regenerate(&mut self, plan: Plan) -> Result<(), GameError> {
        let mut new = Self::new(plan, self.rules().clone())?;
        let ids = self.players.iter().map(Player::id);
        new.players = ids.map(|id| Player::arriving(id, &mut new.arena)).collect();
        *self = Self { next_player: self.next_player, ..new };
        Ok(())
    }

    /// Adds a player: a short walk from a tomb's entrance and facing it, near the foot of its
    /// [approach](Plan::approach), or at a level's next spawn.
    pub fn join(&mut self) -> PlayerId {
        let id = self.next_player();
        self.note(Entry::Join(id));
        self.next_player += 1;
        self.players.push(Player::arriving(id, &mut self.arena));
        self.arena.events.push(Event::Joined(id));
        id
    }

    /// Takes a player out of the game, and returns them if they were in it.
    pub fn leave(&mut self, id: PlayerId) -> Option<Player> {
        let index = self.players.iter().position(|player| player.id() == id)?;
        self.note(Entry::Leave(id));
        self.arena.events.push(Event::Left(id));
        self.arena.combat.remove_body(self.players[index].body());
        Some(self.players.remove(index))
    }

    /// Puts a player's feet at a point. Returns false, and does nothing, if the player has left or
    /// the point is not finite. One more than 1,000 km out along an axis is brought in to that.
    pub fn teleport(&mut self, id: PlayerId, feet: impl Into<Vec3>, gaze: Gaze) -> bool {
        let feet = feet.into();
        let is_done = self.teleport_unrecorded(id, feet, gaze);
        if is_done {
            self.note(Entry::Teleport(id, confined(feet), gaze.normalised()));
        }
        is_done
    }

    pub(crate) fn teleport_unrecorded(&mut self, id: PlayerId, feet: Vec3, gaze: Gaze) -> bool {
        let player = self.players.iter_mut().find(|player| player.id() == id && feet.is_finite());
        player.map(|player| player.teleport(feet, gaze.normalised(), &mut self.arena)).is_some()
    }

    pub(crate) fn next_player(&self) -> PlayerId {
        PlayerId(self.next_player)
    }

    /// Makes a creature of one of the rules' kinds, with the middle of its soles at a point. That
    /// must be within 1,000 km of the origin along each axis.
    pub fn spawn(&mut self, kind: &str, feet: impl Into<Vec3>) -> Result<CreatureId, GameError> {
        let birth = Birth::of(self.arena.kinds.get(kind)?, feet.into(), Facing::South);
        self.crowd.add(birth, &mut self.arena)
    }

    /// Sets an arrow trap in the wall behind an open cell. Like the plan's, it shoots the way that it
    /// faces, from a little under the cell's middle, and goes when its block does.
    pub fn add_trap(
        &mut self,
        at: impl Into<IVec3>,
        facing: Facing,
        settings: &TrapSettings,
    ) -> Result<TrapId, GameError> {
        let (at, Arena { world, combat, .. }) = (at.into(), &mut self.arena);
        let is_wall = |cell| world.kind_at(cell).blocks_bodies();
        if is_wall(at) || !is_wall(at.saturating_sub(facing.step())) {
            return Err(GameError::NoWall(at));
        }
        Ok(self.traps.mount(at, facing, settings, world, combat)?)
    }

    /// Passes on an [`OcclusionEvent`](tomb_voxel::OcclusionEvent). It changes only which creatures
    /// are [shown](crate::CreatureState::is_shown), never the game.
    pub fn set_occluded(&mut self, chunk: ChunkPos, is_occluded: bool) {
        self.crowd.set_occluded(chunk.coordinates(), is_occluded);
    }

    /// A creature's own state to change, if it is there and of this type.
    pub fn creature_as_mut<T: Creature>(&mut self, id: CreatureId) -> Option<&mut T> {
        self.crowd.downcast_mut(id)
    }

    /// A player's inventory, to give or to take, unless they have left.
    pub fn inventory_mut(&mut self, id: PlayerId) -> Option<&mut Inventory<Item>> {
        self.players.iter_mut().find(|player| player.id() == id).map(|player| &mut player.inventory)
    }

    /// The items that lie about, to add your own.
    pub fn piles_mut(&mut self) -> &mut Piles<Item> {
        &mut self.arena.piles
    }

    /// The fights, to add a body of your own, to fire a bolt, to hurt or to heal. Players hit only
    /// bodies on the team [`Actor::FOES`]. Do not step it: the game does, and reports its events.
    pub fn combat_mut(&mut self) -> &mut Combat<Actor> {
        &mut self.arena.combat
    }

    /// The blocks, for a [`Streamer`](tomb_voxel::Streamer) to load and unload, which never changes
    /// the game. Edits that you make are reported by the next step, so do not clear its events.
    ///
    /// A generator that you add is not saved, hashed or walked on by creatures. For land of your own,
    /// use [`Plan::with_ground`].
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.arena.world
    }
}
