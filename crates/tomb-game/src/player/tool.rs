//! What a player strikes with, and what a swing does to a block.

use std::time::Duration;

use tomb_combat::MeleeSettings;
use tomb_core::{IVec3, Material, MaterialId, MaterialKind, Terrain, Vec3};
use tomb_voxel::{Damage, Face, RayHit, World};

use crate::{Actor, save::record};

/// What a player strikes with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tool {
    /// Hit points that a blow takes: 1 to 1,000,000.
    pub damage: u32,
    /// Metres from the eye: 0.5 to 32.
    pub reach: f32,
    /// Swings a second: 0.05 to 60.
    pub rate: f32,
    /// What a blow takes from a block's hardness. A pickaxe takes 10, and the default is 1.
    pub mining: u16,
}

record!(Tool { damage, reach, rate, mining });

impl Default for Tool {
    fn default() -> Self {
        Self::HAND
    }
}

impl Tool {
    pub(crate) const HAND: Self = Self::new(5, 3.0, 4.0);

    /// A weapon that mines no better than a hand.
    pub const fn new(damage: u32, reach: f32, rate: f32) -> Self {
        Self { damage, reach, rate, mining: 1 }
    }

    /// A player's swing with it, which spares the other players.
    pub fn melee(self) -> MeleeSettings {
        let mut melee = MeleeSettings::new(self.damage, self.reach);
        melee.cooldown = Duration::from_micros((1e6 / self.rate) as u64);
        melee.hurts = !Actor::PLAYERS;
        melee
    }

    /// Strikes a block, and returns its material if that destroyed it.
    pub(crate) fn mine(self, world: &mut World, cell: IVec3) -> Option<MaterialId> {
        let Damage::Destroyed(material) = world.damage(cell, self.mining) else {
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
