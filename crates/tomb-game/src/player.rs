use tomb_combat::{BodyId, BodySettings, Cause, Combat, Shape, Target};
use tomb_core::{Body, CellBox, Digest, Floor, MaterialKind, Terrain, Vec3};
use tomb_plan::Plan;
use tomb_voxel::{RayHit, World};

use crate::{
    Actor, Event, Gaze, Input, Tool,
    arena::{Arena, soles_in},
    controller::Controller,
    tool,
};

/// Metres from the doorway to where players start: past the causeway, with the apex in view.
const START_DISTANCE: f32 = 40.0;
const START_PITCH: f32 = 0.27;
/// Metres of fall that do not hurt.
const SAFE_FALL: f32 = Body::STANDARD.drop as f32 + 0.5;
/// For each metre beyond that. A fall of 8 leaves a healthy player alive.
const FALL_DAMAGE: f32 = 16.0;
/// Lava takes this much at once, and again after this many steps.
const LAVA_DAMAGE: u32 = 10;
const LAVA_STEPS: u8 = 15;

/// A player's handle. It is never used again, so one whose player has left finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(pub(crate) u64);

/// Someone in the game. Points are relative to the world's origin, which is the base position.
#[derive(Clone, Debug)]
pub struct Player {
    id: PlayerId,
    body: BodyId,
    motion: Controller,
    gaze: Gaze,
    tool: Tool,
    /// As of the end of the last step.
    hit_points: u32,
    /// Steps until lava burns again.
    scorched: u8,
    floor: Option<Floor>,
    has_seen_burial_chamber: bool,
}

/// Where a player starts: at one of a level's spawns, or on the sand before a tomb.
pub(crate) fn start(plan: &Plan, world: &World, serial: u64) -> (Vec3, Gaze) {
    let spawns = plan.player_spawns().count().max(1) as u64;
    if let Some(spawn) = plan.player_spawns().nth((serial % spawns) as usize) {
        return (soles_in(world, spawn.at), spawn.facing.into());
    }
    let entrance = plan.entrance();
    let doorstep = soles_in(world, entrance.at);
    let gaze = Gaze { pitch: START_PITCH, ..entrance.facing.opposite().into() };
    (doorstep + entrance.facing.step().as_vec3() * START_DISTANCE, gaze)
}

impl Player {
    /// The hit points of a healthy player.
    pub const HIT_POINTS: u32 = 100;

    pub(crate) fn arriving(id: PlayerId, arena: &mut Arena) -> Self {
        let (feet, gaze) = start(&arena.plan, &arena.world, id.0);
        let shape = Shape::capsule(Body::STANDARD.width / 2.0, Body::STANDARD.height);
        let mut vitals = BodySettings::new(shape, Self::HIT_POINTS);
        (vitals.teams, vitals.triggers_traps, vitals.remove_on_defeat) =
            (Actor::PLAYERS, true, false);
        let body = arena.combat.add_body(feet, &vitals, Actor::Player(id));
        Self {
            id,
            body: body.expect("the start is near the origin"),
            motion: Controller::at(feet),
            gaze,
            tool: Tool::default(),
            hit_points: Self::HIT_POINTS,
            scorched: 0,
            floor: None,
            has_seen_burial_chamber: false,
        }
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

    /// Whether the player has no hit points left, and can only look round and
    /// [try again](Input::retry).
    pub fn is_defeated(&self) -> bool {
        self.hit_points == 0
    }

    /// What the player holds.
    pub fn tool(&self) -> Tool {
        self.tool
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
        tool::block_in_reach(world, self.eye(), self.gaze.direction(), self.tool.melee().reach)
    }

    pub(crate) fn teleport(&mut self, feet: Vec3, gaze: Gaze, arena: &mut Arena) {
        self.motion = Controller::at(feet);
        self.motion.flying = self.motion.is_buried(&arena.world);
        self.gaze = gaze.normalised();
        arena.combat.move_body(self.body, feet).ok();
    }

    pub(crate) fn step(&mut self, input: &Input, arena: &mut Arena) {
        self.gaze = input.gaze.map_or(self.gaze, Gaze::normalised);
        if self.is_defeated() && input.retry {
            self.retry(arena);
        }
        let input = if self.is_defeated() { &Input::default() } else { input };
        self.tool = input.equip.unwrap_or(self.tool);
        let fall = self.motion.step(&arena.world, self.gaze, input);
        arena.events.extend(fall.map(|fall| Event::Landed { player: self.id, fall }));
        // These fail only if the body is defeated, or a host has taken it away.
        arena.combat.move_body(self.body, self.feet()).ok();
        for (amount, cause) in self.harm(fall, &arena.world).into_iter().flatten() {
            arena.combat.damage(self.body, amount, cause, None).ok();
        }
        if input.mine {
            self.swing(arena);
        }
        self.note_whereabouts(arena);
    }

    pub(crate) fn read_vitals(&mut self, combat: &Combat<Actor>) {
        self.hit_points = combat.body(self.body).map_or(0, |body| body.hit_points);
    }

    pub(crate) fn hash(&self, digest: &mut Digest) {
        let Self {
            id,
            body,
            motion,
            gaze,
            tool,
            hit_points,
            scorched,
            floor,
            has_seen_burial_chamber,
        } = self;
        motion.hash(digest.number(id.0).number(body.to_bits()));
        digest.floats(&[gaze.yaw, gaze.pitch]).text(tool.name());
        digest.number((*hit_points).into()).number((*scorched).into());
        digest.number(floor.map_or(u64::MAX, |floor| floor.0.into()));
        digest.number((*has_seen_burial_chamber).into());
    }

    /// What a fall and lava do in this step.
    fn harm(&mut self, fall: Option<f32>, world: &World) -> [Option<(u32, Cause)>; 2] {
        let too_far = fall.map(|fall| fall - SAFE_FALL).filter(|&metres| metres > 0.0);
        self.scorched = self.scorched.saturating_sub(1);
        let in_lava = world.kind_at(world.cell_at(self.feet())) == MaterialKind::Lava;
        let burns = in_lava && !self.is_flying() && self.scorched == 0;
        if burns {
            self.scorched = LAVA_STEPS;
        }
        [
            too_far.map(|metres| (1 + (metres * FALL_DAMAGE) as u32, Cause::Fall)),
            burns.then_some((LAVA_DAMAGE, Cause::Lava)),
        ]
    }

    fn swing(&self, Arena { world, combat, events, .. }: &mut Arena) {
        let blocks = |eye: Vec3, direction: Vec3, reach: f32| {
            tool::block_in_reach(world, eye, direction, reach).map(|hit| (hit.distance, hit.cell))
        };
        let mut melee = self.tool.melee();
        melee.hurts = !Actor::PLAYERS;
        let met = combat.strike(self.body, self.eye(), self.gaze.direction(), &melee, &blocks);
        if let Ok(Some(Target::Wall { hit: cell, .. })) = met {
            let mined = self.tool.mine(world, cell);
            events.extend(mined.map(|material| Event::Mined { player: self.id, cell, material }));
        }
    }

    /// Starts again in full health, at the foot of the stairs into this floor.
    fn retry(&mut self, arena: &mut Arena) {
        let Arena { plan, world, .. } = &*arena;
        let floor = self
            .floor
            .filter(|_| self.feet().y < 0.0)
            .and_then(|it| plan.floors().get(usize::from(it.0)));
        let (feet, gaze) = floor.map_or(start(plan, world, self.id.0), |floor| {
            let stairs = floor.stairs_up();
            let foot = floor.grid().cells(stairs.foot()).centre();
            (soles_in(world, foot), stairs.down.into())
        });
        // The place may have been blasted away, or built over.
        let wanted = world.cell_at(feet);
        let near = CellBox::cell(wanted)
            .grown([4; 3])
            .cells()
            .filter(|&it| Body::STANDARD.footing(world, it).is_some());
        let free = near.min_by_key(|cell| cell.distance_squared(wanted));
        self.teleport(free.map_or(feet, |cell| soles_in(world, cell)), gaze, arena);
        arena.combat.revive(self.body).ok();
        self.read_vitals(&arena.combat);
    }

    fn note_whereabouts(&mut self, Arena { plan, world, events, .. }: &mut Arena) {
        let cell = world.cell_at(self.feet());
        let floor = plan.floor_at(cell);
        if std::mem::replace(&mut self.floor, floor) != floor {
            events.push(Event::ChangedFloor { player: self.id, floor });
        }
        let in_burial_chamber = self.is_grounded() && plan.burial_chamber().contains(cell);
        if in_burial_chamber && !std::mem::replace(&mut self.has_seen_burial_chamber, true) {
            events.push(Event::ReachedBurialChamber(self.id));
        }
    }
}
