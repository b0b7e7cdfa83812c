use std::{sync::Arc, time::Duration};

use tomb_combat::{BodyId, Combat};
use tomb_core::{Digest, Facing, Seed, Stream, Vec3, theme::ShortName};
use tomb_nav::{FlowField, NavGraph};
use tomb_voxel::World;

use super::{Birth, crowd::Member, spacing::RoomId};
use crate::{Actor, CreatureId, CreatureKind, Event, Item, Parameter, Rules, Stack, arena::Arena};

/// What a [`Creature`](crate::Creature) sees and can do in its tick. Points are relative to the
/// world's origin.
#[derive(Debug)]
pub struct Turn<'a> {
    pub(crate) id: CreatureId,
    pub(crate) delta: Duration,
    pub(crate) feet: Vec3,
    pub(crate) standing: &'a mut Standing,
    pub(crate) others: &'a tomb_agents::Turn<'a, Member>,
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

    /// What it has left and what it has at full health, if it can be hit.
    pub fn hit_points(&self) -> Option<[u32; 2]> {
        self.standing.hit_points(&self.arena.combat)
    }

    /// One of its kind's [parameters](CreatureKind::parameters), as the settings have it.
    pub fn number(&self, parameter: &Parameter) -> f32 {
        let own = self.standing.kind.parameters.iter().find(|it| it.name == parameter.name);
        own.unwrap_or(parameter).value
    }

    /// The same as so many seconds, to the millisecond.
    pub fn time(&self, parameter: &Parameter) -> Duration {
        Duration::from_millis((self.number(parameter) * 1000.0).round() as u64)
    }

    /// The width and the height of its box.
    pub fn size(&self) -> [f32; 2] {
        self.standing.size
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
        self.stream_for("creature")
    }

    fn stream_for(&self, purpose: &str) -> Stream {
        let key = Digest::default().number(self.id.0.serial()).number(self.arena.steps).finish();
        self.seed().numbered_stream(purpose, key)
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

    /// Creates a creature at the end of this step, as its own offspring. A kind that the rules lack
    /// makes nothing, nor does a place that [`Game::spawn`](crate::Game::spawn) refuses.
    pub fn release(&mut self, kind: &str, feet: Vec3, facing: Facing) {
        let kind = self.arena.kinds.get(kind).ok().cloned();
        let parent = Some(self.id);
        self.arena.births.extend(kind.map(|kind| Birth { kind, feet, facing, parent }));
    }

    /// Leaves items where it is, for a player to pick up.
    pub fn drop_items(&mut self, item: Item, count: u32) {
        self.arena.drop_items(Stack { item, count }, self.middle(), Duration::ZERO);
    }

    /// Makes a [sound](crate::Game::sounds) where it is.
    pub fn make_sound(&mut self, name: ShortName) {
        self.arena.events.push(Event::Sounded { name, point: self.middle() });
    }

    /// Leaves its kind's loot.
    pub(super) fn drop_loot(&mut self) {
        let (kind, mut stream) = (self.standing.kind.clone(), self.stream_for("loot"));
        for (name, amount) in &kind.loot {
            let extra = stream.chance((amount.fract() * 10_000.0).round() as u32, 10_000);
            if let Ok(item) = self.rules().item(name, self.world().materials()) {
                self.drop_items(item, (*amount as u32).saturating_add(extra.into()));
            }
        }
    }

    pub(super) fn middle(&self) -> Vec3 {
        self.feet + Vec3::Y * self.standing.size[1] / 2.0
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * 0.9 * self.standing.size[1]
    }

    /// Takes it out of the game when this tick ends.
    pub fn vanish(&mut self) {
        self.standing.is_gone = true;
        if let Some(body) = self.standing.body {
            self.arena.combat.remove_body(body);
        }
    }
}

/// What the game keeps for a creature.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) kind: Arc<CreatureKind>,
    pub(crate) size: [f32; 2],
    pub(crate) body: Option<BodyId>,
    pub(crate) offspring: u32,
    pub(crate) is_defeated: bool,
    pub(crate) is_gone: bool,

    /// Where its chaser is heading. The others keep out of the way there.
    pub(crate) claim: Option<Vec3>,
    /// `None` if it does not keep apart, and until its first step.
    pub(crate) room: Option<RoomId>,
}

impl Standing {
    pub(crate) fn of(kind: Arc<CreatureKind>) -> Self {
        let (body, offspring, is_defeated, is_gone, claim, room) = Default::default();
        Self { size: kind.size, kind, body, offspring, is_defeated, is_gone, claim, room }
    }

    pub(crate) fn hit_points(&self, combat: &Combat<Actor>) -> Option<[u32; 2]> {
        combat.body(self.body?).map(|body| [body.hit_points, body.settings.max_hit_points])
    }
}
