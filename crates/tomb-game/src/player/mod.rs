pub(crate) mod controller;
mod equipment;
mod hands;
pub(crate) mod input;
pub(crate) mod item;
pub(crate) mod lingering;
mod retry;
pub(crate) mod tool;

use controller::Controller;
use equipment::Tools;
use input::{Gaze, Input};
use item::Item;
use lingering::Lingering;
pub(crate) use retry::RetryPoint;
use tomb_combat::{BodyId, BodySettings, BodyShape, Combat};
use tomb_core::{Body, Floor, MaterialKind, Terrain, Vec3};
use tomb_voxel::{RayHit, World};

use crate::{
    Actor, Event, ItemSettings, PlayerId, Slot, Stack,
    arena::Arena,
    clock,
    rules::pieces::{Inventory, VitalChange, Vitals},
    save::record,
    world::{limits::confined, start::start},
};

/// Metres from one footfall to the next.
const PACE: f32 = 1.9;

/// Someone in the game. Points are relative to the world's origin, which is the base position.
#[derive(Clone, Debug)]
pub struct Player {
    id: PlayerId,
    body: BodyId,
    motion: Controller,
    gaze: Gaze,
    pub(crate) inventory: Inventory<Item>,
    selected: Slot,
    /// Steps until another block can be placed, or an item used.
    placing_wait: u8,
    /// As of the end of the last step.
    hit_points: u32,
    max_hit_points: u32,
    vitals: Vitals,
    pub(crate) lingering: Lingering,
    floor: Option<Floor>,
    has_seen_burial_chamber: bool,
    pub(crate) retry_point: Option<RetryPoint>,
    /// Metres since the last footfall.
    paced: f32,
    tools: Tools,
}

record! { Player {
    id, body, motion, gaze, inventory, selected, placing_wait, hit_points, vitals, lingering, floor,
    has_seen_burial_chamber, retry_point since 2, paced since 2; rebuilt max_hit_points, tools
}}

impl Player {
    /// The hit points of a healthy player, by the default rules.
    pub const HIT_POINTS: u32 = 100;
    /// The first so many slots of the inventory are the hotbar, from which an item is held.
    pub const HOTBAR: u16 = 9;
    /// The slots of the inventory, with those of the hotbar.
    pub const SLOTS: u16 = 63;

    pub(crate) fn arriving(id: PlayerId, arena: &mut Arena) -> Self {
        let (feet, gaze) = start(&arena.plan, &arena.world, id.0);
        // A host may have moved the world's origin.
        let feet = confined(feet);
        let shape = BodyShape::capsule(Body::STANDARD.width / 2.0, Body::STANDARD.height);
        let hit_points = arena.rules.player.hit_points;
        let mut vitals = BodySettings::new(shape, hit_points);
        (vitals.teams, vitals.triggers_traps, vitals.remove_on_defeat) =
            (Actor::PLAYERS, true, false);
        let body = arena.combat.add_body(feet, &vitals, Actor::Player(id));
        let mut player = Self {
            id,
            body: body.expect("the start is confined"),
            motion: Controller::at(feet),
            gaze,
            inventory: Inventory::new(Self::SLOTS, ItemSettings::STACK),
            selected: Slot(0),
            placing_wait: 0,
            hit_points,
            max_hit_points: hit_points,
            vitals: Vitals::default(),
            lingering: Lingering::default(),
            floor: None,
            has_seen_burial_chamber: false,
            retry_point: None,
            paced: 0.0,
            tools: Tools::default(),
        };
        player.equip(arena);
        player.take_kit(arena);
        player
    }

    /// The player's handle.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The player's body in the game's [`combat`](crate::Game::combat), to hurt or to heal.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// What the player had left at the end of the last step.
    pub fn hit_points(&self) -> u32 {
        self.hit_points
    }

    /// What the player has at full health.
    pub fn max_hit_points(&self) -> u32 {
        self.max_hit_points
    }

    /// Whether the player has no hit points left, and can only look round and
    /// [try again](Input::retry).
    pub fn is_defeated(&self) -> bool {
        self.hit_points == 0
    }

    /// What the player carries. It outlasts a defeat.
    pub fn inventory(&self) -> &Inventory<Item> {
        &self.inventory
    }

    /// The slot of the hotbar that the player holds.
    pub fn selected(&self) -> Slot {
        self.selected
    }

    /// What is in that slot.
    pub fn held(&self) -> Option<Stack<Item>> {
        self.inventory.get(self.selected)
    }

    /// The middle of the soles.
    pub fn feet(&self) -> Vec3 {
        self.motion.feet
    }

    /// Where to put the camera. It rises smoothly when the body takes a step.
    pub fn eye(&self) -> Vec3 {
        self.motion.eye()
    }

    /// The way that the player looks.
    pub fn gaze(&self) -> Gaze {
        self.gaze
    }

    /// Metres a second.
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity
    }

    /// Whether the feet rest on a block.
    pub fn is_grounded(&self) -> bool {
        self.motion.grounded
    }

    /// Whether the feet are in water.
    pub fn is_swimming(&self) -> bool {
        self.motion.held_by == Some(MaterialKind::Water)
    }

    /// Whether the feet are in vines.
    pub fn is_climbing(&self) -> bool {
        self.motion.held_by == Some(MaterialKind::Climbable)
    }

    /// Whether the player flies.
    pub fn is_flying(&self) -> bool {
        self.motion.flying
    }

    /// The floor that the player is on, or `None` away from the tomb.
    pub fn floor(&self) -> Option<Floor> {
        self.floor
    }

    /// The block that a swing would strike, unless a body is in the way.
    pub fn target(&self, world: &World) -> Option<RayHit> {
        tool::block_in_reach(world, self.eye(), self.gaze.direction(), self.tool().reach)
    }

    pub(crate) fn teleport(&mut self, feet: Vec3, gaze: Gaze, arena: &mut Arena) {
        let feet = confined(feet);
        self.motion = Controller::at(feet);
        self.motion.flying = self.motion.is_buried(&arena.world);
        self.gaze = gaze.normalised();
        arena.combat.move_body(self.body, feet).ok();
    }

    pub(crate) fn step(&mut self, input: &Input, arena: &mut Arena) {
        self.gaze = input.gaze.map_or(self.gaze, Gaze::normalised);
        // A host may have hurt the player since the last step.
        self.read_hit_points(&arena.combat);
        if self.is_defeated() && input.retry && arena.rules.player.may_retry {
            self.retry(arena);
        }
        let input = if self.is_defeated() { &Input::default() } else { input };
        let fall = self.motion.step(&arena.world, &arena.rules.player, self.gaze, input);
        let (player, point) = (self.id, self.feet());
        arena.events.extend(fall.map(|fall| Event::Landed { player, fall, point }));
        self.pace(arena);
        self.suffer(fall, arena);
        self.read_hit_points(&arena.combat);
        let input = if self.is_defeated() { &Input::default() } else { input };
        self.use_hands(input, arena);
        self.note_whereabouts(arena);
        self.note_retry_point(arena);
    }

    /// Fills in what a save does not hold.
    pub(crate) fn rebuild(&mut self, arena: &Arena) {
        self.read_max_hit_points(&arena.combat);
        self.take_tools(arena);
    }

    fn read_max_hit_points(&mut self, combat: &Combat<Actor>) {
        self.max_hit_points = combat.body(self.body).map_or(1, |body| body.settings.max_hit_points);
    }

    pub(crate) fn read_hit_points(&mut self, combat: &Combat<Actor>) {
        self.read_max_hit_points(combat);
        let left = combat.body(self.body).map_or(0, |body| body.hit_points);
        if left < std::mem::replace(&mut self.hit_points, left) {
            self.vitals.note_harm();
        }
    }

    fn pace(&mut self, Arena { world, events, .. }: &mut Arena) {
        let speed = self.velocity().with_y(0.0).length() * f32::from(self.is_grounded());
        self.paced += speed * controller::STEP_TIME;
        if self.paced >= PACE {
            self.paced = 0.0;
            let material = world.block_at(world.cell_at(self.feet() - Vec3::Y * 0.5));
            events.push(Event::Stepped { player: self.id, point: self.feet(), material });
        }
    }

    fn suffer(&mut self, fall: Option<f32>, Arena { world, combat, rules, .. }: &mut Arena) {
        let in_lava = world.kind_at(world.cell_at(self.feet())) == MaterialKind::Lava;
        let burns = in_lava && !self.is_flying();
        // These fail only if the body is defeated, or a host has taken it away.
        combat.move_body(self.body, self.feet()).ok();
        for change in self.vitals.step(clock::STEP, &rules.vitals, fall, burns) {
            match change {
                VitalChange::Hurt(amount, cause) => combat.damage(self.body, amount, cause, None),
                VitalChange::Healed(amount) => combat.heal(self.body, amount),
            }
            .ok();
        }
    }

    fn note_whereabouts(&mut self, Arena { plan, world, events, .. }: &mut Arena) {
        let cell = world.cell_at(self.feet());
        let floor = plan.floor_at(cell);
        if std::mem::replace(&mut self.floor, floor) != floor {
            events.push(Event::ChangedFloor { player: self.id, floor });
        }
        let stands = self.is_grounded() && !self.is_defeated();
        let in_burial_chamber = stands && plan.burial_chamber().contains(cell);
        if in_burial_chamber && !std::mem::replace(&mut self.has_seen_burial_chamber, true) {
            events.push(Event::ReachedBurialChamber(self.id));
        }
    }
}
