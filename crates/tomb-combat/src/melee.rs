//! Melee: a ray from the eye.

use core::time::Duration;

use glam::Vec3;

use crate::{
    Attacker, BodyId, BodyState, Cause, Combat, CombatError, Walls,
    error::{Result, check_hit_points, check_real, check_time, checked_direction, checked_point},
    walls::{WALL_LEAD, first_wall},
};

/// A weapon, a tool or a bare hand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeleeSettings {
    /// Hit points, from 1. The default is 10.
    pub damage: u32,
    /// Metres from the eye, from 0.01 to 100. The default is 3.
    pub reach: f32,
    /// From one swing to the next, up to an hour. The default is 250 ms.
    pub cooldown: Duration,
    /// One bit for each [team](crate::BodySettings::teams) that it hits; all by default.
    pub hurts: u32,
}

impl Default for MeleeSettings {
    fn default() -> Self {
        Self::new(10, 3.0)
    }
}

impl MeleeSettings {
    /// The defaults, with this damage and reach.
    pub const fn new(damage: u32, reach: f32) -> Self {
        Self { damage, reach, cooldown: Duration::from_millis(250), hurts: u32::MAX }
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result {
        check_hit_points("damage", self.damage)?;
        check_real("reach", self.reach, 0.01..=100.0)?;
        check_time("cooldown", self.cooldown, Duration::ZERO..=Duration::from_hours(1))
    }
}

/// The first thing in the way of a swing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<H> {
    /// A body.
    #[non_exhaustive]
    Body {
        /// Which body.
        body: BodyId,
        /// Where the ray meets it.
        point: Vec3,
    },
    /// A wall, for you to mine.
    #[non_exhaustive]
    Wall {
        /// What your [`Walls`] said of it.
        hit: H,
        /// Where the ray meets it.
        point: Vec3,
    },
    /// Nothing within reach.
    Air,
}

impl<T: Clone> Combat<T> {
    /// Swings along a ray from the attacker's eye, and returns what that met. A body takes the
    /// damage. Hit or miss, the cooldown starts; until it is over there is no swing, and this gives
    /// `None`.
    pub fn strike<W: Walls + ?Sized>(
        &mut self,
        attacker: BodyId,
        eye: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        settings: &MeleeSettings,
        walls: &W,
    ) -> Result<Option<Target<W::Hit>>> {
        let swing = Swing::new(attacker, eye, direction, settings)?;
        let body = self.bodies.living_mut(attacker)?;
        if self.time < body.ready_at {
            return Ok(None);
        }
        body.ready_at = self.time + settings.cooldown;
        let target = swing.target(self, walls);
        if let Target::Body { body, point } = target {
            self.hurt(body, settings.damage, point, Cause::Melee, Some(Attacker::Body(attacker)));
        }
        Ok(Some(target))
    }

    /// What a [`strike`](Self::strike) would meet, for a crosshair or a bot. It ignores the
    /// cooldown.
    pub fn target<W: Walls + ?Sized>(
        &self,
        attacker: BodyId,
        eye: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        settings: &MeleeSettings,
        walls: &W,
    ) -> Result<Target<W::Hit>> {
        let swing = Swing::new(attacker, eye, direction, settings)?;
        self.body(attacker).ok_or(CombatError::NoSuchBody(attacker))?;
        Ok(swing.target(self, walls))
    }
}

/// Arguments that have passed their checks.
struct Swing {
    attacker: BodyId,
    eye: Vec3,
    direction: Vec3,
    settings: MeleeSettings,
}

impl Swing {
    fn new(
        attacker: BodyId,
        eye: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        settings: &MeleeSettings,
    ) -> Result<Self> {
        let (eye, direction) = (checked_point("eye", eye)?, checked_direction(direction)?);
        settings.validate()?;
        Ok(Self { attacker, eye, direction, settings: *settings })
    }

    fn target<T, W: Walls + ?Sized>(self, combat: &Combat<T>, walls: &W) -> Target<W::Hit> {
        let Self { attacker, eye, direction, settings: MeleeSettings { reach, hurts, .. } } = self;
        let wall = first_wall(walls, eye, direction, reach);
        let reach = wall.as_ref().map_or(reach, |(distance, _)| distance - WALL_LEAD);
        let distance = |body: &BodyState<T>| {
            body.hull().sweep(eye, direction, reach, 0.0).filter(|_| body.id != attacker)
        };
        match (combat.bodies.nearest(eye, direction * reach, 0.0, hurts, distance), wall) {
            (Some((distance, body)), _) => Target::Body { body, point: eye + direction * distance },
            (None, Some((distance, hit))) => {
                Target::Wall { hit, point: eye + direction * distance }
            }
            (None, None) => Target::Air,
        }
    }
}
