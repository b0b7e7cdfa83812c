use std::time::Duration;

use tomb_agents::Scheduler;
use tomb_combat::{Attacker, BlastSettings, BodyId, Combat, CombatError, MeleeSettings, Target};
use tomb_core::{Digest, Facing, IVec3, Material, Seed, Stream, Vec3};
use tomb_nav::{FlowField, NavGraph};
use tomb_voxel::{World, WorldEvent};

use super::{Birth, spacing::RoomId};
use crate::{Actor, CreatureId, CreatureKind, Item, Rules, Stack, arena::Arena, player::tool};

/// What a [`Creature`](crate::Creature) sees and can do in its tick. Points are relative to the
/// world's origin.
#[derive(Debug)]
pub struct Turn<'a> {
    pub(crate) id: CreatureId,
    pub(crate) delta: Duration,
    pub(crate) feet: Vec3,
    pub(crate) standing: &'a mut Standing,
    pub(crate) others: &'a Scheduler,
    pub(crate) arena: &'a mut Arena,
}

impl Turn<'_> {
    /// The creature whose turn it is.
    pub fn id(&self) -> CreatureId {
        self.id
    }

    /// The time since its last tick.
    pub fn delta(&self) -> Duration {
        self.delta
    }

    /// The same, in seconds.
    pub fn seconds(&self) -> f32 {
        self.delta.as_secs_f32()
    }

    /// The middle of its soles.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Its body in the [fights](Self::combat_mut), if it can be hit. It has one in its last tick too,
    /// until it [vanishes](Self::vanish) or a host removes the body.
    pub fn body(&self) -> Option<BodyId> {
        self.standing.body.filter(|&body| self.arena.combat.body(body).is_some())
    }

    /// Whether its hit points are gone. If so, this is its last tick.
    pub fn is_defeated(&self) -> bool {
        self.standing.is_defeated
    }

    /// How many of those that it has [released](Self::release) are alive.
    pub fn offspring(&self) -> u32 {
        self.standing.offspring
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rules {
        &self.arena.rules
    }

    /// The item that the door takes.
    pub fn gold(&self) -> Item {
        self.arena.gold
    }

    /// The game's seed.
    pub fn seed(&self) -> &Seed {
        self.arena.plan.seed()
    }

    /// Random numbers that belong to this creature and this step.
    pub fn stream(&self) -> Stream {
        let key = Digest::default().number(self.id.0.serial()).number(self.arena.steps).finish();
        self.seed().numbered_stream("creature", key)
    }

    /// The blocks.
    pub fn world(&self) -> &World {
        &self.arena.world
    }

    /// The blocks, to edit. All that is derived from them follows.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.arena.world
    }

    /// The fights, to shoot or to heal in. Do not step it.
    pub fn combat_mut(&mut self) -> &mut Combat<Actor> {
        &mut self.arena.combat
    }

    /// Where the standard body can walk. It covers the creature if that is within 60 m of a player.
    /// In a large tomb, or out on the sand, its bounds move with the players.
    pub fn graph(&self) -> &NavGraph {
        self.arena.navigation.graph_at(self.feet, self.nearest_player())
    }

    /// The graph, and the ways over it to the nearest player from up to 64 m of walking. All
    /// creatures share them.
    pub fn ways_to_players(&mut self) -> (&NavGraph, &FlowField) {
        let (nearest, Arena { navigation, world, prey, .. }) =
            (self.nearest_player(), &mut *self.arena);
        navigation.standard_ways_at(self.feet, nearest, world).to(prey)
    }

    /// The feet of each player who is not defeated.
    pub fn players(&self) -> &[Vec3] {
        &self.arena.prey
    }

    /// The nearest of those; of equals, the one who joined first.
    pub fn nearest_player(&self) -> Option<Vec3> {
        let distance = |feet: &Vec3| feet.distance_squared(self.feet);
        self.players().iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether no opaque block is between its head and a point. It sees none that is not finite.
    pub fn can_see(&self, point: Vec3) -> bool {
        let eye = self.eye();
        point.is_finite()
            && self
                .world()
                .raycast_where(eye, point - eye, eye.distance(point), Material::is_opaque)
                .is_none()
    }

    /// Whether some creature has its feet in a cell. It looks at them all, so ask seldom.
    pub fn is_occupied(&self, cell: IVec3) -> bool {
        let mut places = self.others.ids().filter_map(|id| self.others.position(id));
        places.any(|centre| self.world().cell_at(centre) == cell)
    }

    /// Creates a creature at the end of this step, as its own offspring. A kind that the rules lack
    /// makes nothing, nor does a place that [`Game::spawn`](crate::Game::spawn) refuses.
    pub fn release(&mut self, kind: &str, feet: Vec3, facing: Facing) {
        let kind = self.rules().index_of(kind).ok();
        let parent = Some(self.id);
        self.arena.births.extend(kind.map(|kind| Birth { kind, feet, facing, parent }));
    }

    /// Swings from its head toward a point, as [`Combat::strike`] does among the game's walls, and
    /// returns the body that it has hurt. Set `hurts` to [`Actor::PLAYERS`] to spare
    /// its fellows.
    ///
    /// It does nothing during the cooldown, or if it has no hit points.
    pub fn strike(
        &mut self,
        point: Vec3,
        settings: &MeleeSettings,
    ) -> Result<Option<BodyId>, CombatError> {
        let (eye, Arena { world, combat, .. }) = (self.eye(), &mut *self.arena);
        let is_able = |&body: &BodyId| combat.body(body).is_some_and(|body| !body.is_defeated());
        let Some(own) = self.standing.body.filter(is_able) else { return Ok(None) };
        // At a point in its very head, any way will do.
        let way = if point == eye { Vec3::NEG_Y } else { point - eye };
        Ok(match combat.strike(own, eye, way, settings, &crate::world::space::walls(world))? {
            Some(Target::Body { body, .. }) => Some(body),
            _ => None,
        })
    }

    /// Leaves items where it is, for a player to pick up.
    pub fn drop_items(&mut self, item: Item, count: u32) {
        let middle = self.feet + Vec3::Y * self.standing.size[1] / 2.0;
        self.arena.drop_items(Stack { item, count }, middle, Duration::ZERO);
    }

    fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * 0.9 * self.standing.size[1]
    }

    /// Takes it out of the game when this tick ends.
    pub fn vanish(&mut self) {
        self.standing.is_gone = true;
        if let Some(body) = self.standing.body {
            self.arena.combat.remove_body(body);
        }
    }

    /// It vanishes in a blast, which then destroys the blocks within `crater` metres whose hardness is
    /// at most `power`. Values out of range leave that part out.
    pub fn explode(&mut self, blast: &BlastSettings, crater: f32, power: u16) {
        self.vanish();
        let centre = self.feet + Vec3::Y * self.standing.size[1] / 2.0;
        let Arena { world, combat, .. } = &mut *self.arena;
        combat
            .blast(
                centre,
                blast,
                self.standing.body.map(Attacker::Body),
                &crate::world::space::walls(world),
            )
            .ok();
        let before = world.events().len();
        world.crater(centre, crater, power).ok();
        for index in before..world.events().len() {
            if let WorldEvent::Destroyed { cell, .. } = world.events()[index] {
                tool::drop_what_hung_on(world, cell);
            }
        }
    }
}

/// What the game keeps for a creature.
#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub(crate) size: [f32; 2],
    pub(crate) body: Option<BodyId>,
    pub(crate) offspring: u32,
    pub(crate) is_defeated: bool,
    pub(crate) is_gone: bool,
    pub(crate) is_recycled: bool,
    pub(super) keeps_apart: bool,
    /// Where its chaser is heading. The others keep out of the way there.
    pub(crate) claim: Option<Vec3>,
    /// `None` if it does not keep apart, and until its first step.
    pub(crate) room: Option<RoomId>,
}

impl Standing {
    pub(crate) fn of(kind: &CreatureKind) -> Self {
        let CreatureKind { size, is_recycled, keeps_apart, .. } = *kind;
        Self { size, is_recycled, keeps_apart, ..Self::default() }
    }
}
