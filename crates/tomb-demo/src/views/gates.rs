//! A gate of each kind, and what opens them.

use tomb_core::{Facing, IVec3, MarkerKind, Terrain, Vec3};
use tomb_game::Game;
use tomb_plan::GateKind;

use super::Pose;

/// From the side that is reached first.
pub(super) fn gate(game: &Game, kind: GateKind) -> Option<Pose> {
    let gate = game.plan().gates().iter().find(|gate| gate.kind == kind)?;
    let (front, out) = (game.world().centre_of(gate.front()), gate.facing.step().as_vec3());
    let feet = front + out * 2.9 + Vec3::Y.cross(out) * 0.45 - Vec3::Y * 0.5;
    Some(Pose::standing(feet, front - out + Vec3::Y * 0.8))
}

/// From just too far to take it.
pub(super) fn key(game: &Game) -> Option<Pose> {
    let world = game.world();
    let is_free = |cell: IVec3| {
        world.kind_at(cell).is_empty() && world.kind_at(cell - IVec3::Y).blocks_bodies()
    };
    let (at, way) = game.plan().markers_of(MarkerKind::Key).find_map(|key| {
        let has_room = |way: &Facing| (1..=3).all(|out| is_free(key.at + way.step() * out));
        Some((world.centre_of(key.at), Facing::ALL.into_iter().find(has_room)?))
    })?;
    Some(Pose::standing(at + way.step().as_vec3() * 3.0 - Vec3::Y * 0.5, at + Vec3::Y * 0.5))
}
