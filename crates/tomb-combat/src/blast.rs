//! Blasts.

use glam::Vec3;

use crate::{
    Attacker, Cause, Combat, Walls,
    error::{Result, check_hit_points, check_real, checked_point},
    shape::Hull,
    walls::{is_open, skin},
};

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlastSettings {
    /// Hit points at the centre, from 1. The default is 50.
    pub damage: u32,
    /// Metres at which the damage has fallen to nothing, from 0.01 to 1,000. The default is 4.
    pub radius: f32,
    /// One bit for each [team](crate::BodySettings::teams) that it hurts; all by default.
    pub hurts: u32,
}

impl Default for BlastSettings {
    fn default() -> Self {
        Self::new(50, 4.0)
    }
}

impl BlastSettings {
    /// The defaults, with this damage and radius.
    pub const fn new(damage: u32, radius: f32) -> Self {
        Self { damage, radius, hurts: u32::MAX }
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result {
        check_hit_points("damage", self.damage)?;
        check_real("radius", self.radius, 0.01..=1000.0)
    }

    fn damage_at(&self, distance: f32) -> u32 {
        let share = f64::from(self.radius - distance) / f64::from(self.radius);
        libm::ceil(f64::from(self.damage) * share) as u32
    }
}

impl<T: Clone> Combat<T> {
    /// Hurts the bodies around a point, oldest first and the attacker included, and returns how
    /// many.
    ///
    /// Damage falls in a straight line with the distance to a body's nearest point, and is rounded
    /// up. A body is safe if walls hide that point, its centre and its head. Bodies shelter no one.
    /// If the blast leaves a crater, carve it after this call.
    pub fn blast(
        &mut self,
        centre: impl Into<Vec3>,
        settings: &BlastSettings,
        attacker: Option<Attacker>,
        walls: &(impl Walls + ?Sized),
    ) -> Result<usize> {
        let centre = checked_point("centre", centre)?;
        settings.validate()?;
        let mut caught = core::mem::take(&mut self.caught);
        self.bodies.near(centre, Vec3::ZERO, settings.radius, settings.hurts, |body| {
            let hull = body.hull();
            let offset = hull.offset_from(centre);
            if offset.length() < settings.radius && is_exposed(&hull, centre, walls) {
                caught.push((body.id, offset));
            }
        });
        caught.sort_unstable_by_key(|&(id, _)| id);
        let count = caught.len();
        for (id, offset) in caught.drain(..) {
            let amount = settings.damage_at(offset.length());
            self.hurt(id, amount, centre + offset, Cause::Blast, attacker);
        }
        self.caught = caught;
        Ok(count)
    }
}

fn is_exposed(hull: &Hull, centre: Vec3, walls: &(impl Walls + ?Sized)) -> bool {
    let to_middle = hull.centre - centre;
    // Just under the top, which may touch a ceiling.
    let to_head = to_middle + Vec3::Y * (0.9 * hull.half_size().y);
    let ways = [hull.offset_from(centre), to_middle, to_head];
    // The skin keeps a floor from smothering a blast that lies on it.
    ways.into_iter().any(|offset| is_open(walls, centre, offset, skin(centre)))
}
