//! What a player strikes with, and what a swing does to a block.

use tomb_combat::MeleeSettings;
use tomb_core::{IVec3, Material, MaterialId, MaterialKind, Terrain, Vec3};
use tomb_voxel::{Damage, Face, RayHit, World};

/// What a player strikes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tool {
    /// Good against stone and against creatures.
    Pickaxe,
    /// Good against neither.
    Hands,
}

impl Tool {
    /// Its reach, its cooldown, and what it does to a body.
    pub const fn melee(self) -> MeleeSettings {
        match self {
            Self::Pickaxe => MeleeSettings::new(25, 5.0),
            Self::Hands => MeleeSettings::new(5, 3.0),
        }
    }

    /// What it does to a block, in the units of a material's hardness.
    pub const fn mining_damage(self) -> u16 {
        match self {
            Self::Pickaxe => 10,
            Self::Hands => 1,
        }
    }

    /// The name in files and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pickaxe => "pickaxe",
            Self::Hands => "hands",
        }
    }

    /// Strikes a block, and returns its material if that destroyed it.
    pub(crate) fn mine(self, world: &mut World, cell: IVec3) -> Option<MaterialId> {
        let Damage::Destroyed(material) = world.damage(cell, self.mining_damage()) else {
            return None;
        };
        drop_what_hung_on(world, cell);
        Some(material)
    }
}

/// The block that a swing would strike. It passes through liquids, spray and bare flames.
pub(crate) fn block_in_reach(
    world: &World,
    eye: Vec3,
    direction: Vec3,
    reach: f32,
) -> Option<RayHit> {
    let stops = |material: &Material| material.kind.blocks_bodies() || material.hardness.is_some();
    world.raycast_where(eye, direction, reach, stops)
}

/// A torch does not outlast its wall.
pub(crate) fn drop_what_hung_on(world: &mut World, gone: IVec3) {
    for beside in Face::ALL.map(|face| gone + face.normal()) {
        let held = |face: &Face| world.kind_at(beside + face.normal()).blocks_bodies();
        if world.kind_at(beside) == MaterialKind::Decor && !Face::ALL.iter().any(held) {
            world.destroy(beside);
        }
    }
}
