use tomb_core::{Digest, Floor, MaterialKind, Vec3};
use tomb_plan::Plan;
use tomb_voxel::{RayHit, World};

use crate::{Event, Gaze, Input, controller::Controller, mining};

/// Metres from the doorway to where players start: past the causeway, with the apex in view.
const START_DISTANCE: f32 = 40.0;
const START_PITCH: f32 = 0.27;

/// A player's handle. It is never used again, so one whose player has left finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(pub(crate) u64);

/// Someone in the game. Points are relative to the world's origin, which is the base position.
#[derive(Clone, Debug)]
pub struct Player {
    id: PlayerId,
    body: Controller,
    gaze: Gaze,
    /// Steps until the pickaxe can swing again.
    recovery: u8,
    floor: Option<Floor>,
    has_seen_burial_chamber: bool,
}

impl Player {
    /// A player on the sand outside, facing the entrance.
    pub(crate) fn arriving(id: PlayerId, plan: &Plan, world: &World) -> Self {
        let entrance = plan.entrance();
        let doorstep = world.centre_of(entrance.at) - Vec3::Y * 0.5;
        Self {
            id,
            body: Controller::at(doorstep + entrance.facing.step().as_vec3() * START_DISTANCE),
            gaze: Gaze { pitch: START_PITCH, ..entrance.facing.opposite().into() },
            recovery: 0,
            floor: None,
            has_seen_burial_chamber: false,
        }
    }

    /// The player's handle.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The middle of the soles.
    pub fn feet(&self) -> Vec3 {
        self.body.feet
    }

    /// Where to put the camera. It rises smoothly when the body takes a step.
    pub fn eye(&self) -> Vec3 {
        self.body.eye()
    }

    /// The way that the player looks.
    pub fn gaze(&self) -> Gaze {
        self.gaze
    }

    /// Metres a second.
    pub fn velocity(&self) -> Vec3 {
        self.body.velocity
    }

    /// Whether the feet rest on a block.
    pub fn is_grounded(&self) -> bool {
        self.body.grounded
    }

    /// Whether the feet are in water.
    pub fn is_swimming(&self) -> bool {
        self.body.held_by == Some(MaterialKind::Water)
    }

    /// Whether the feet are in vines.
    pub fn is_climbing(&self) -> bool {
        self.body.held_by == Some(MaterialKind::Climbable)
    }

    /// Whether the player flies.
    pub fn is_flying(&self) -> bool {
        self.body.flying
    }

    /// The floor that the player is on, or `None` away from the tomb.
    pub fn floor(&self) -> Option<Floor> {
        self.floor
    }

    /// The block that the pickaxe would strike.
    pub fn target(&self, world: &World) -> Option<RayHit> {
        mining::target(world, self.eye(), self.gaze.direction())
    }

    pub(crate) fn teleport(&mut self, feet: Vec3, gaze: Gaze, world: &World) {
        self.body = Controller::at(feet);
        self.body.flying = self.body.is_buried(world);
        self.gaze = gaze.normalised();
    }

    pub(crate) fn step(
        &mut self,
        input: &Input,
        plan: &Plan,
        world: &mut World,
        events: &mut Vec<Event>,
    ) {
        let player = self.id;
        self.gaze = input.gaze.map_or(self.gaze, Gaze::normalised);
        let fall = self.body.step(world, self.gaze, input);
        events.extend(fall.map(|fall| Event::Landed { player, fall }));

        self.recovery = self.recovery.saturating_sub(1);
        if input.mine && self.recovery == 0 {
            self.recovery = mining::SWING_STEPS;
            if let Some(RayHit { cell, .. }) = self.target(world) {
                let mined = mining::strike(world, cell);
                events.extend(mined.map(|material| Event::Mined { player, cell, material }));
            }
        }

        let cell = world.cell_at(self.feet());
        let floor = plan.floor_at(cell);
        if std::mem::replace(&mut self.floor, floor) != floor {
            events.push(Event::ChangedFloor { player, floor });
        }
        let in_burial_chamber = self.is_grounded() && plan.burial_chamber().contains(cell);
        if in_burial_chamber && !std::mem::replace(&mut self.has_seen_burial_chamber, true) {
            events.push(Event::ReachedBurialChamber(player));
        }
    }

    pub(crate) fn hash(&self, digest: &mut Digest) {
        let Self { id, body, gaze, recovery, floor, has_seen_burial_chamber } = self;
        body.hash(digest.number(id.0));
        digest.floats(&[gaze.yaw, gaze.pitch]).number((*recovery).into());
        digest.number(floor.map_or(u64::MAX, |floor| floor.0.into()));
        digest.number((*has_seen_burial_chamber).into());
    }
}
