//! Points and lines among the blocks.

use tomb_combat::Walls;
use tomb_core::{IVec3, Vec3};
use tomb_voxel::World;

/// The middle of the soles of a body that stands in a cell.
pub(crate) fn soles_in(world: &World, cell: IVec3) -> Vec3 {
    world.centre_of(cell) - Vec3::Y * 0.5
}

/// The blocks that stop bolts and blasts.
pub(crate) fn walls(world: &World) -> impl Walls {
    |from: Vec3, direction: Vec3, reach: f32| {
        world.raycast(from, direction, reach).map(|hit| (hit.distance, ()))
    }
}
