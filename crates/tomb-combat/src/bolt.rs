//! Bolts: firing them, keeping them in pools, and landing them.

use glam::Vec3;

use crate::{
    Attacker, BoltId, BoltKind,
    error::{Result, check_hit_points, check_real},
};

/// Metres short of a wall at which a bolt is said to have stopped.
pub(crate) const STAND_OFF: f32 = 0.01;

/// A bolt, which flies in a straight line at a steady speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoltSettings {
    /// How it looks, and which pool it is kept in.
    pub kind: BoltKind,
    /// Hit points, from 1. The default is 15.
    pub damage: u32,
    /// Metres a second, from 0.1 to 10,000. The default is 16.
    pub speed: f32,
    /// Metres after which it is gone, from 0.01 to 1,000. The default is 32.
    pub range: f32,
    /// Metres from its centre at which it hits a body, from 0.01 to 10. The default is 0.15. Walls
    /// stop only its centre.
    pub hit_radius: f32,
    /// One bit for each [team](crate::BodySettings::teams) that it hits; all by default.
    pub hurts: u32,
}

impl Default for BoltSettings {
    fn default() -> Self {
        Self::new(15, 16.0)
    }
}

impl BoltSettings {
    /// The defaults, with this damage and speed.
    pub const fn new(damage: u32, speed: f32) -> Self {
        Self { kind: BoltKind(0), damage, speed, range: 32.0, hit_radius: 0.15, hurts: u32::MAX }
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result {
        check_hit_points("bolt.damage", self.damage)?;
        check_real("bolt.speed", self.speed, 0.1..=10_000.0)?;
        check_real("bolt.range", self.range, 0.01..=1000.0)?;
        check_real("bolt.hit_radius", self.hit_radius, 0.01..=10.0)
    }
}

/// A bolt in flight, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bolt {
    /// Its handle.
    pub id: BoltId,
    /// How it looks.
    pub kind: BoltKind,
    /// Its centre.
    pub position: Vec3,
    /// The way that it flies, at unit length.
    pub direction: Vec3,
    /// Metres a second, for drawing it between steps.
    pub speed: f32,
    /// Who fired it.
    pub attacker: Option<Attacker>,
}
