//! The pickaxe.

use tomb_core::{IVec3, MaterialId, MaterialKind, Terrain, Vec3};
use tomb_voxel::{Damage, Face, RayHit, World};

/// Metres from the eye.
const REACH: f32 = 5.0;
const DAMAGE: u16 = 10;
/// Steps from one swing to the next.
pub(crate) const SWING_STEPS: u8 = 15;

/// The block that a swing would strike. It passes through liquids.
pub(crate) fn target(world: &World, eye: Vec3, direction: Vec3) -> Option<RayHit> {
    let liquid = |kind| matches!(kind, MaterialKind::Water | MaterialKind::Lava);
    world.raycast_where(eye, direction, REACH, |material| !liquid(material.kind))
}

/// Strikes a block, and returns its material if that destroyed it.
pub(crate) fn strike(world: &mut World, cell: IVec3) -> Option<MaterialId> {
    let Damage::Destroyed(material) = world.damage(cell, DAMAGE) else { return None };
    for beside in Face::ALL.map(|face| cell + face.normal()) {
        let held = |face: &Face| world.kind_at(beside + face.normal()).blocks_bodies();
        // A torch does not outlast its wall.
        if world.kind_at(beside) == MaterialKind::Decor && !Face::ALL.iter().any(held) {
            world.destroy(beside);
        }
    }
    Some(material)
}
