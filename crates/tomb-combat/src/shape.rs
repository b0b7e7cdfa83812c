//! The shapes of bodies, and the geometry that both share.

use glam::Vec3;

use crate::error::{Result, check_real};

const MAX_SIZE: f32 = 256.0;

/// Things that are this many metres apart touch.
pub(crate) const TOUCH: f32 = 0.000_1;

/// The space that a body takes up. It stands on the body's position, with Y up, and does not turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyShape {
    /// An upright capsule. One that is as tall as it is wide is a ball.
    Capsule {
        /// Metres, from 0.01 to 128.
        radius: f32,
        /// Metres from end to end, from twice the radius to 256.
        height: f32,
    },
    /// A box along the axes.
    Cuboid {
        /// Metres along each axis, from 0.01 to 256.
        size: Vec3,
    },
}

impl BodyShape {
    /// An upright [`Capsule`](Self::Capsule).
    pub const fn capsule(radius: f32, height: f32) -> Self {
        Self::Capsule { radius, height }
    }

    /// A [`Cuboid`](Self::Cuboid) of this size.
    pub fn cuboid(size: impl Into<Vec3>) -> Self {
        Self::Cuboid { size: size.into() }
    }

    /// The sides of the box around it, in metres.
    pub fn size(&self) -> Vec3 {
        self.standing_at(Vec3::ZERO).half_size() * 2.0
    }

    pub(crate) fn validate(&self) -> Result {
        match *self {
            Self::Capsule { radius, height } => {
                check_real("shape.radius", radius, 0.01..=MAX_SIZE / 2.0)?;
                check_real("shape.height", height, 2.0 * radius..=MAX_SIZE)
            }
            Self::Cuboid { size } => size
                .to_array()
                .into_iter()
                .try_for_each(|side| check_real("shape.size", side, 0.01..=MAX_SIZE)),
        }
    }

    #[inline]
    pub(crate) fn standing_at(&self, feet: Vec3) -> Hull {
        let (core, rounding) = match *self {
            Self::Capsule { radius, height } => (Vec3::Y * (height / 2.0 - radius), radius),
            Self::Cuboid { size } => (size / 2.0, 0.0),
        };
        Hull { centre: feet + Vec3::Y * (core.y + rounding), core, rounding }
    }
}

/// All points within `rounding` of a box. A capsule's box is a line, and a box has no rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub(crate) centre: Vec3,
    /// Half the box's size.
    core: Vec3,
    rounding: f32,
}

impl Hull {
    #[inline]
    pub(crate) fn half_size(&self) -> Vec3 {
        self.core + self.rounding
    }

    /// The way from a point to the nearest part of the hull; zero from inside it.
    pub(crate) fn offset_from(&self, point: Vec3) -> Vec3 {
        let to_core = self.to_core(point - self.centre);
        let distance = to_core.length();
        if distance > self.rounding {
            to_core * (1.0 - self.rounding / distance)
        } else {
            Vec3::ZERO
        }
    }

    /// How far a ball moves before it touches the hull, if that is no farther than `reach`.
    ///
    /// The gap is a convex function of the distance moved. So Newton's method never overshoots, and
    /// a gap that has stopped closing will never close. It ends in a few rounds; at worst, in a
    /// graze, each round quarters the gap.
    pub(crate) fn sweep(
        &self,
        from: Vec3,
        direction: Vec3,
        reach: f32,
        radius: f32,
    ) -> Option<f32> {
        const MAX_ROUNDS: u32 = 32;
        let from = from - self.centre;
        let mut moved = 0.0;
        for _ in 0..MAX_ROUNDS {
            if moved > reach {
                break;
            }
            let to_core = self.to_core(from + direction * moved);
            let distance = to_core.length();
            let gap = distance - self.rounding - radius;
            if gap <= TOUCH {
                return Some(moved);
            }
            let closing = to_core.dot(direction) / distance;
            if closing <= 0.0 {
                break;
            }
            moved += gap / closing;
        }
        None
    }

    fn to_core(self, from_centre: Vec3) -> Vec3 {
        from_centre.clamp(-self.core, self.core) - from_centre
    }
}
