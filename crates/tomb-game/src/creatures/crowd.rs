//! All of a game's creatures: their places, their bodies, and who released whom.

use std::any::Any;

use tomb_agents::{Agent, Agents};
use tomb_combat::{BodySettings, BodyShape, Combat};
use tomb_core::{IVec3, Vec3};
use tomb_voxel::Aabb;

use super::{Birth, Creature, CreatureState, Kinds, Spacing, spacing, turn::Standing};
use crate::{
    Actor, CreatureId, Event, GameError, KindName, Newborn, Turn, arena::Arena, clock,
    world::limits::is_confined,
};

/// Its place in the scheduler is the middle of its box.
#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) creature: Box<dyn Creature>,
    pub(crate) standing: Standing,
    pub(crate) parent: Option<CreatureId>,

    pub(crate) feet: Vec3,
    pub(crate) velocity: Vec3,
}

impl Member {
    fn middle(&self) -> Vec3 {
        self.feet + Vec3::Y * self.standing.size[1] / 2.0
    }

    fn full_health(&self) -> Option<u32> {
        self.standing.kind.hit_points.or(self.creature.hit_points())
    }

    fn take_room(&mut self, spacing: &mut Spacing) {
        self.standing.room = self.standing.kind.keeps_apart.then(|| spacing.add(self.room()));
    }

    fn room(&self) -> Aabb {
        let at = |feet| spacing::box_at(feet, self.standing.size);
        spacing::union(at(self.feet), at(self.standing.claim.unwrap_or(self.feet)))
    }
}

impl Agent for Member {
    type Context<'a> = Arena;

    fn tick(&mut self, turn: &mut tomb_agents::Turn<Self>, arena: &mut Arena) {
        let (id, delta, standing) = (CreatureId(turn.id()), turn.delta(), &mut self.standing);
        // A blow earlier in this step has not been reported yet.
        let has_fallen = |body| arena.combat.body(body).is_none_or(|body| body.is_defeated());
        standing.is_defeated |= standing.body.is_some_and(has_fallen);
        let mut own = Turn { id, delta, feet: self.feet, standing, others: turn, arena };
        self.creature.tick(&mut own);
        if own.is_defeated() {
            own.drop_loot();
        }
        let feet = own.feet;
        self.velocity =
            (feet - std::mem::replace(&mut self.feet, feet)) / delta.max(clock::STEP).as_secs_f32();
        let has_fallen_out = feet.y < arena.world.centre_of(arena.world.bounds().min).y - 1.0;
        let is_lost = has_fallen_out || !is_confined(feet) || turn.move_to(self.middle()).is_err();
        if let Some(body) = self.standing.body {
            arena.combat.move_body(body, feet).ok();
        }
        let leaves = self.standing.is_gone || self.standing.is_defeated || is_lost;
        if let Some(room) = self.standing.room {
            arena.spacing.set(room, (!leaves).then(|| self.room()));
        }
        if leaves {
            self.standing.body.map(|body| arena.combat.remove_body(body));
            turn.remove(turn.id()).ok();
            if let Some(parent) = self.parent.and_then(|parent| turn.get_mut(parent.0)) {
                parent.standing.offspring = parent.standing.offspring.saturating_sub(1);
            }
            let (kind, is_defeated) =
                (KindName::new(&self.standing.kind.name), self.standing.is_defeated);
            arena.events.push(Event::Vanished { creature: id, kind, feet, is_defeated });
        }
    }

    fn active_range(&self) -> f32 {
        self.standing.kind.active_range
    }

    fn half_extent(&self) -> Vec3 {
        // Models swell, and swing their limbs.
        let [width, height] = self.standing.size;
        Vec3::new(width, height, width)
    }
}

#[derive(Debug)]
pub(crate) struct Crowd {
    pub(crate) agents: Agents<Member>,
    pub(crate) born: u64,
    /// Whether the arena's spacing has these creatures, at their present sizes.
    pub(super) is_spaced: bool,
}

impl Crowd {
    pub(crate) fn new(settings: tomb_agents::AgentSettings) -> Result<Self, GameError> {
        Ok(Self { agents: Agents::new(settings)?, born: 0, is_spaced: false })
    }

    pub(crate) fn add(&mut self, birth: Birth, arena: &mut Arena) -> Result<CreatureId, GameError> {
        let Birth { kind, feet, facing, parent } = birth;
        if !is_confined(feet) {
            return Err(GameError::BadPlace(feet));
        }

        let resident = Member {
            creature: (kind.create)(&Newborn {
                feet,
                facing,
                serial: self.born,
                rules: &arena.rules,
            }),
            standing: Standing::of(kind.clone()),
            parent,
            feet,
            velocity: Vec3::ZERO,
        };
        let (middle, hit_points) = (resident.middle(), resident.full_health());
        let id = CreatureId(self.agents.add(resident, middle)?);
        let add_body = |hit_points| {
            let mut body = BodySettings::new(shape_of(kind.size), hit_points);
            (body.teams, body.remove_on_defeat) = (Actor::FOES, false);
            arena.combat.add_body(feet, &body, Actor::Creature(id))
        };
        let body = hit_points.map(add_body).transpose();
        let body = body.inspect_err(|_| _ = self.agents.remove(id.0))?;
        if let Some(resident) = self.agents.get_mut(id.0) {
            resident.standing.body = body;
            resident.take_room(&mut arena.spacing);
        }
        parent.inspect(|&parent| {
            self.change(parent, |standing| {
                standing.offspring = standing.offspring.saturating_add(1)
            })
        });
        self.born += 1;
        arena.events.push(Event::Spawned { creature: id, kind: KindName::new(&kind.name), feet });
        Ok(id)
    }

    /// Ticks those that are due, and then makes those that they released.
    pub(crate) fn step(&mut self, players: impl Iterator<Item = Vec3>, arena: &mut Arena) {
        if !std::mem::replace(&mut self.is_spaced, true) || arena.spacing.is_worn() {
            let members = self.agents.iter_mut();
            arena.spacing.refill(|spacing| members.for_each(|(_, it)| it.take_room(spacing)));
        }
        self.agents.step(clock::STEP, players, arena).ok();
        let mut births = std::mem::take(&mut arena.births);
        births.drain(..).for_each(|birth| _ = self.add(birth, arena));
        arena.births = births;
    }

    pub(crate) fn defeat(&mut self, id: CreatureId) {
        self.change(id, |standing| standing.is_defeated = true);
    }

    /// How many are near a player.
    pub(crate) fn active(&self) -> u32 {
        self.agents.scheduler().stats().near as u32
    }

    pub(crate) fn set_occluded(&mut self, chunk: IVec3, is_occluded: bool) {
        self.agents.set_occluded(chunk, is_occluded);
    }

    /// Whether each creature can go on as one of other kinds.
    pub(crate) fn check_kinds(&self, kinds: &Kinds) -> Result<(), GameError> {
        self.agents.iter().map(|(_, it)| &it.standing.kind).try_for_each(|old| {
            let is_alike = kinds.get(&old.name)?.behaviour() == old.behaviour();
            let key = || format!("creatures.{}.behaviour", old.name);
            is_alike.then_some(()).ok_or_else(|| GameError::Fixed(key()))
        })
    }

    /// Gives each creature the arena's kind of its name.
    pub(crate) fn retune(&mut self, arena: &mut Arena) {
        self.is_spaced = false;
        self.agents.set_settings(arena.rules.crowd).ok();
        for id in Vec::from_iter(self.agents.scheduler().ids()) {
            let Some(it) = self.agents.get_mut(id) else { continue };
            let Ok(kind) = arena.kinds.get(&it.standing.kind.name).cloned() else { continue };
            let before = it.full_health();
            (it.standing.size, it.standing.kind) = (kind.size, kind.clone());
            let health = it.full_health().filter(|&health| Some(health) != before);
            if let Some(body) = it.standing.body {
                arena.retune_body(body, |body| {
                    body.shape = shape_of(kind.size);
                    body.max_hit_points = health.unwrap_or(body.max_hit_points);
                });
            }
            let half_extent = it.half_extent();
            self.agents.set_half_extent(id, half_extent).ok();
            self.agents.set_active_range(id, kind.active_range).ok();
        }
    }

    pub(crate) fn downcast<T: Creature>(&self, id: CreatureId) -> Option<&T> {
        (&*self.agents.get(id.0)?.creature as &dyn Any).downcast_ref()
    }

    pub(crate) fn downcast_mut<T: Creature>(&mut self, id: CreatureId) -> Option<&mut T> {
        (&mut *self.agents.get_mut(id.0)?.creature as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn get(&self, id: CreatureId, combat: &Combat<Actor>) -> Option<CreatureState<'_>> {
        let Member { creature, standing, parent, feet, velocity } = self.agents.get(id.0)?;
        let (kind, mut appearance) = (&standing.kind, creature.appearance());
        appearance.model = kind.model.as_deref().unwrap_or(appearance.model);
        appearance.fills_box |= kind.is_restyled;
        let scheduler = self.agents.scheduler();
        let status = scheduler.status(id.0)?;
        Some(CreatureState {
            id,
            kind: &kind.name,
            parent: *parent,
            hit_points: standing.hit_points(combat),
            is_boss: kind.is_boss,
            body: standing.body,
            feet: *feet,
            velocity: *velocity,
            size: standing.size,
            appearance,
            is_shown: status.is_shown,
            samples_light: status.is_near || !scheduler.settings().suspend_lighting_when_far,
        })
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CreatureId> {
        self.agents.scheduler().ids().map(CreatureId)
    }

    fn change(&mut self, id: CreatureId, change: impl FnOnce(&mut Standing)) {
        if let Some(resident) = self.agents.get_mut(id.0) {
            change(&mut resident.standing);
        }
    }
}

fn shape_of([width, height]: [f32; 2]) -> BodyShape {
    BodyShape::cuboid([width, height, width])
}
