//! Where players start.

use tomb_core::{Body, IVec3, Marker, MarkerKind, Vec3};
use tomb_plan::Plan;
use tomb_voxel::World;

use super::{limits::markers_near, space::soles_in};
use crate::Gaze;

/// Metres from the doorway to where players start: past the causeway, with the apex in view.
const START_DISTANCE: f32 = 40.0;

const STEPS_BACK: u32 = 10;

const START_PITCH: f32 = 0.27;

/// Where a player starts: at one of a level's spawns, or on the sand before a tomb.
pub(crate) fn start(plan: &Plan, world: &World, serial: u64) -> (Vec3, Gaze) {
    let spawns = || markers_near(plan, MarkerKind::Entrance).filter(|_| plan.is_level());
    let count = spawns().count().max(1) as u64;
    if let Some(spawn) = spawns().nth((serial % count) as usize) {
        return (soles_in(world, spawn.at), spawn.facing.into());
    }
    let entrance = plan.entrance();
    if let Some(approach) = plan.approach() {
        // A plan file of version 1 lacks its hills, so the foot may be in the air or under the sand.
        return match Body::STANDARD.footing(world, approach.at) {
            Some(_) => {
                let gaze = Gaze { pitch: START_PITCH, ..approach.facing.into() };
                (soles_in(world, back_from(approach, world)), gaze)
            }
            None => (soles_in(world, entrance.at), entrance.facing.opposite().into()),
        };
    }
    let doorstep = soles_in(world, entrance.at);
    let gaze = Gaze { pitch: START_PITCH, ..entrance.facing.opposite().into() };
    (doorstep + entrance.facing.step().as_vec3() * START_DISTANCE, gaze)
}

/// Far enough from a stair's foot to see up it, by moves that can be made both ways.
fn back_from(foot: &Marker, world: &World) -> IVec3 {
    (0..STEPS_BACK).fold(foot.at, |at, _| {
        let is_behind = |to: &IVec3| (to - at).with_y(0) == -foot.facing.step();
        let ends = Body::STANDARD.safe_moves(world, at).into_iter().map(|step| step.to);
        ends.filter(is_behind).find(|to| to.y.abs_diff(at.y) <= 1).unwrap_or(at)
    })
}
