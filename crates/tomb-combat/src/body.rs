//! Bodies as the host sees them: adding, moving and removing.

use core::time::Duration;

use glam::Vec3;

use crate::{
    BodyId, BodyShape,
    error::{Result, check_hit_points},
    shape::Hull,
};

/// What kind of thing a body is. The default is 0.6 m by 1.8 m, with 100 hit points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySettings {
    /// The space that it takes up.
    pub shape: BodyShape,
    /// Hit points at full health, from 1.
    pub max_hit_points: u32,
    /// One bit for each team that it is in; the lowest by default. An attack passes through a body
    /// that has no bit in common with the attack's `hurts`.
    pub teams: u32,
    /// Whether it is removed at zero hit points, as by default. If not, it stays, and attacks pass
    /// through it until it is [revived](crate::Combat::revive).
    pub remove_on_defeat: bool,
    /// Whether traps shoot while it is near. Set this for players.
    pub triggers_traps: bool,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self::new(BodyShape::capsule(0.3, 1.8), 100)
    }
}

impl BodySettings {
    /// The defaults, with this shape and these hit points.
    pub const fn new(shape: BodyShape, max_hit_points: u32) -> Self {
        Self { shape, max_hit_points, teams: 1, remove_on_defeat: true, triggers_traps: false }
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result {
        self.shape.validate()?;
        check_hit_points("max_hit_points", self.max_hit_points)
    }
}

/// Something that can take damage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState<T> {
    /// Its handle.
    pub id: BodyId,
    /// The middle of its base: a creature's feet.
    pub position: Vec3,
    /// What kind of thing it is.
    pub settings: BodySettings,
    /// What it has left.
    pub hit_points: u32,
    /// The [time](crate::Combat::time) from which it can strike again.
    pub ready_at: Duration,
    /// Your own value, which its events carry.
    pub tag: T,
}

impl<T> BodyState<T> {
    /// Whether it has no hit points left.
    pub fn is_defeated(&self) -> bool {
        self.hit_points == 0
    }

    pub(crate) fn hull(&self) -> Hull {
        self.settings.shape.standing_at(self.position)
    }
}
