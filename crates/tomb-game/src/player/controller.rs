//! How the standard body moves.

use tomb_core::{Body, MaterialKind, Terrain, Vec3};
use tomb_voxel::{Aabb, World};

use crate::{Gaze, Input, LoadError, PlayerSettings, Reader, Saved, Writer, clock};

pub(crate) const STEP_TIME: f32 = 1.0 / clock::STEPS_PER_SECOND as f32;
const EYE_HEIGHT: f32 = 1.62;

// Speeds are in metres a second.
/// The most along the ground, off the ground. A jump lasts half a second, so it crosses a gap of two
/// and not one of three. The audit's falls assume this arc.
const AIR_SPEED: f32 = 4.5;
const FLY_SPEED: f32 = 14.0;
const FAST_FLY_SPEED: f32 = 45.0;
/// Under a cell a step, so that no fall skips the surface of water.
const TERMINAL_SPEED: f32 = 50.0;
/// With it a jump rises 1.06 to 1.13 m, which clears a block and fits under three free cells.
const GRAVITY: f32 = 34.0;
/// How far the body comes onto a step at the least, however slowly it walks.
const TOEHOLD: f32 = 0.02;
/// How far the feet rise into the highest cell of water or vines.
const TOP_OF_HOLD: f32 = 0.1;

// The share of the difference that is made up in each step.
pub(crate) const GROUND_GRIP: f32 = 0.25;
const AIR_GRIP: f32 = 0.08;
const EYE_CATCH_UP: f32 = 0.16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Controller {
    pub(crate) feet: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) grounded: bool,
    pub(crate) flying: bool,
    /// The water or vines that the feet are in.
    pub(crate) held_by: Option<MaterialKind>,
    /// How far the eye still has to rise after a step up. The body takes a step at once.
    eye_lag: f32,
    /// The height at which the feet last rested, hung or flew.
    takeoff: f32,
}

impl Controller {
    pub(crate) fn at(feet: Vec3) -> Self {
        Self { feet, takeoff: feet.y, ..Self::default() }
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * (EYE_HEIGHT - self.eye_lag)
    }

    pub(crate) fn is_buried(&self, world: &World) -> bool {
        world.obstructs(self.aabb())
    }

    /// Moves for one step. If that ends a fall, returns how far it was.
    pub(crate) fn step(
        &mut self,
        world: &World,
        settings: &PlayerSettings,
        gaze: Gaze,
        input: &Input,
    ) -> Option<f32> {
        let airborne = !self.grounded;
        self.flying = input.fly && settings.may_fly || self.flying && self.is_buried(world);
        self.held_by = hold_at(world, self.feet).filter(|_| !self.flying);
        if self.flying {
            self.fly(gaze, input);
        } else {
            self.velocity = match self.held_by {
                Some(hold) => self.held_velocity(world, settings.speed_in(hold), gaze, input),
                None => self.free_velocity(settings, gaze, input),
            };
            self.travel(world);
        }
        self.stay_over(world);
        self.eye_lag = if self.eye_lag > 0.001 { self.eye_lag * (1.0 - EYE_CATCH_UP) } else { 0.0 };

        // Water and vines break a fall, even in the step that also meets the ground.
        let is_caught = hold_at(world, self.feet).is_some();
        let fall = if is_caught { 0.0 } else { (self.takeoff - self.feet.y).max(0.0) };
        if self.grounded || self.flying || is_caught {
            self.takeoff = self.feet.y;
        }
        (airborne && self.grounded).then_some(fall)
    }

    fn aabb(&self) -> Aabb {
        Aabb::of_body(&Body::STANDARD, self.feet)
    }

    fn fly(&mut self, gaze: Gaze, input: &Input) {
        let speed = if input.run { FAST_FLY_SPEED } else { FLY_SPEED };
        let wish = input.wish(gaze.direction(), gaze.right(), Vec3::Y) * speed;
        self.velocity = approach(self.velocity, wish, GROUND_GRIP);
        self.feet += self.velocity * STEP_TIME;
        self.grounded = false;
    }

    fn free_velocity(&self, settings: &PlayerSettings, gaze: Gaze, input: &Input) -> Vec3 {
        let speed = if input.run { settings.run_speed } else { settings.walk_speed };
        let jumps = input.jump && self.grounded;
        // A slow player leaps as far as any other.
        let boost = if self.grounded && !jumps { 1.0 } else { (AIR_SPEED / speed).max(1.0) };
        let wish = input.wish(gaze.ahead(), gaze.right(), Vec3::ZERO) * speed * boost;
        let grip = if self.grounded { GROUND_GRIP } else { AIR_GRIP };
        let rise = if jumps { settings.jump_speed } else { self.velocity.y - GRAVITY * STEP_TIME };
        let limit = if self.grounded && !jumps { settings.run_speed } else { AIR_SPEED };
        let level =
            approach(self.velocity.with_y(0.0) * if jumps { boost } else { 1.0 }, wish, grip)
                .clamp_length_max(limit);
        level.with_y(rise.max(-TERMINAL_SPEED))
    }

    /// Swimming and climbing: the body has no weight, and stops at the top of what holds it.
    fn held_velocity(&self, world: &World, speed: f32, gaze: Gaze, input: &Input) -> Vec3 {
        let wish = input.wish(gaze.ahead(), gaze.right(), Vec3::Y) * speed;
        let mut velocity = approach(self.velocity.clamp_length_max(AIR_SPEED), wish, GROUND_GRIP);
        if hold_at(world, self.feet + Vec3::Y).is_none() {
            let headroom = (self.feet.y.floor() + TOP_OF_HOLD - self.feet.y).max(0.0);
            velocity.y = velocity.y.min(headroom / STEP_TIME);
        }
        velocity
    }

    fn travel(&mut self, world: &World) {
        let vertical = world.slide(self.aabb(), Vec3::Y * self.velocity.y * STEP_TIME);
        self.feet += vertical.moved;
        self.grounded =
            self.velocity.y <= 0.0 && world.slide(self.aabb(), Vec3::NEG_Y * 0.005).blocked.y;

        let stride = self.velocity.with_y(0.0) * STEP_TIME;
        let mut level = world.slide(self.aabb(), stride);
        let rise = Vec3::Y * (self.feet.y.floor() + 1.004 - self.feet.y);
        let can_step = self.grounded || self.held_by.is_some();
        if can_step && level.blocked.any() && !world.slide(self.aabb(), rise).blocked.y {
            let onto = stride.abs().max(Vec3::splat(TOEHOLD)).copysign(stride);
            let raised =
                world.slide(self.aabb().moved(rise), Vec3::select(level.blocked, onto, stride));
            // Only a block that is really underfoot is a step.
            if world.obstructs(self.aabb().moved(rise + raised.moved - Vec3::Y * 0.5)) {
                level = raised;
                self.feet += rise;
                self.eye_lag = (self.eye_lag + rise.y).min(EYE_HEIGHT - 0.3);
            }
        }
        self.feet += level.moved;
        self.velocity = Vec3::select(level.blocked | vertical.blocked, Vec3::ZERO, self.velocity);
    }

    /// Keeps the body over the ground, so that it cannot fall for ever.
    fn stay_over(&mut self, world: &World) {
        let (low, high) =
            (world.centre_of(world.bounds().min), world.centre_of(world.bounds().max - 1));
        self.feet = self.feet.max(low).min(high + Vec3::Y * 1000.0);
    }
}

impl Saved for Controller {
    fn save(&self, out: &mut Writer) {
        let Self { feet, velocity, grounded, flying, held_by, eye_lag, takeoff } = self;
        out.put(feet).put(velocity).put(grounded).put(flying).put(eye_lag).put(takeoff);
        out.put(&held_by.map(|hold| hold == MaterialKind::Water));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let hold = |is_water| if is_water { MaterialKind::Water } else { MaterialKind::Climbable };
        Ok(Self {
            feet: from.take()?,
            velocity: from.take()?,
            grounded: from.take()?,
            flying: from.take()?,
            eye_lag: from.take::<f32>()?.clamp(0.0, EYE_HEIGHT),
            takeoff: from.take()?,
            held_by: from.take::<Option<bool>>()?.map(hold),
        })
    }
}

impl PlayerSettings {
    fn speed_in(&self, hold: MaterialKind) -> f32 {
        if hold == MaterialKind::Water { self.swim_speed } else { self.climb_speed }
    }
}

fn hold_at(world: &World, feet: Vec3) -> Option<MaterialKind> {
    Some(world.kind_at(world.cell_at(feet)))
        .filter(|kind| matches!(kind, MaterialKind::Water | MaterialKind::Climbable))
}

fn approach(velocity: Vec3, wish: Vec3, grip: f32) -> Vec3 {
    let gap = wish - velocity;
    if gap.length_squared() < 1e-4 { wish } else { velocity + gap * grip }
}
