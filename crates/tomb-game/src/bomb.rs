//! Bombs that have been thrown.

use std::time::Duration;

use tomb_combat::{BlastSettings, BodyId};
use tomb_core::Vec3;
use tomb_voxel::Aabb;

use crate::{Item, Player, arena::Arena, clock, save::record, world::limits::confined};

/// Metres a second.
const THROW: f32 = 11.0;
const TOP_SPEED: f32 = 50.0;
const GRAVITY: f32 = 20.0;
const RADIUS: f32 = 0.12;
/// The share of its speed that it keeps in a bounce: across the face, and along it.
const BOUNCE: [f32; 2] = [-0.3, 0.6];

/// A thrown item whose fuse burns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bomb {
    /// What it is.
    pub item: Item,
    /// Its middle.
    pub point: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// The time until it explodes.
    pub fuse: Duration,
    /// Who gets the credit.
    pub thrower: BodyId,
}

record!(Bomb { item, point, velocity, fuse, thrower });

impl Bomb {
    pub(crate) fn thrown(item: Item, fuse: Duration, player: &Player) -> Self {
        let velocity = player.gaze().direction() * THROW + player.velocity();
        Self { item, point: player.eye(), velocity, fuse, thrower: player.body() }
    }

    /// Returns whether it is still there.
    fn step(&mut self, arena: &mut Arena) -> bool {
        let seconds = clock::STEP.as_secs_f32();
        let velocity = (self.velocity - Vec3::Y * GRAVITY * seconds).clamp_length_max(TOP_SPEED);
        let aabb = Aabb { min: self.point - RADIUS, max: self.point + RADIUS };
        let slide = arena.world.slide(aabb, velocity * seconds);
        self.point = confined(self.point + slide.moved);
        let [across, along] = BOUNCE.map(|share| velocity * share);
        self.velocity =
            if slide.blocked.any() { Vec3::select(slide.blocked, across, along) } else { velocity };
        self.fuse = self.fuse.saturating_sub(clock::STEP);
        let settings = arena.item_settings(self.item).and_then(|item| item.bomb);
        if let Some(it) = settings.filter(|_| self.fuse.is_zero()) {
            let blast = BlastSettings::new(it.damage, it.radius);
            arena.explode(self.point, &blast, Some(self.thrower), it.crater, it.power);
        }
        !self.fuse.is_zero()
    }
}

pub(crate) fn step(arena: &mut Arena) {
    let mut bombs = std::mem::take(&mut arena.bombs);
    bombs.retain_mut(|bomb| bomb.step(arena));
    arena.bombs = bombs;
}
