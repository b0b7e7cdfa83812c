//! How a creature does harm.

use tomb_combat::{
    Attacker, BlastSettings, BodyId, BoltId, BoltSettings, CombatError, MeleeSettings, Target,
};
use tomb_core::Vec3;

use crate::{Turn, arena::Arena, world::space::walls};

impl Turn<'_> {
    /// Swings from its head toward a point, as [`Combat::strike`](tomb_combat::Combat::strike) does among the game's walls, and
    /// returns the body that it has hurt. Set `hurts` to [`Actor::PLAYERS`](crate::Actor::PLAYERS) to spare
    /// its fellows.
    ///
    /// It does nothing during the cooldown, or if it has no hit points.
    pub fn strike(
        &mut self,
        point: Vec3,
        settings: &MeleeSettings,
    ) -> Result<Option<BodyId>, CombatError> {
        let (eye, Arena { world, combat, .. }) = (self.eye(), &mut *self.arena);
        let is_able = |&body: &BodyId| combat.body(body).is_some_and(|body| !body.is_defeated());
        let Some(own) = self.standing.body.filter(is_able) else { return Ok(None) };
        Ok(match combat.strike(own, eye, aim(eye, point), settings, &walls(world))? {
            Some(Target::Body { body, .. }) => Some(body),
            _ => None,
        })
    }

    /// Fires a bolt from its head toward a point. The bolt never hits its shooter.
    pub fn shoot(&mut self, point: Vec3, settings: &BoltSettings) -> Result<BoltId, CombatError> {
        let (eye, body) = (self.eye(), self.body());
        self.arena.combat.fire(eye, aim(eye, point), settings, body)
    }

    /// Hurts those around its middle whom no wall hides, and returns how many. It breaks no block.
    /// Unless `hurts` leaves out [its team](crate::Actor::FOES), it hurts itself too.
    pub fn blast(&mut self, settings: &BlastSettings) -> Result<usize, CombatError> {
        let (middle, attacker) = (self.middle(), self.standing.body.map(Attacker::Body));
        self.arena.combat.blast(middle, settings, attacker, &walls(&self.arena.world))
    }

    /// It vanishes in a blast, which then destroys the blocks within `crater` metres whose hardness is
    /// at most `power`. Values out of range leave that part out.
    pub fn explode(&mut self, blast: &BlastSettings, crater: f32, power: u16) {
        self.vanish();
        self.arena.explode(self.middle(), blast, self.standing.body, crater, power);
    }
}

/// At a point in its very head, any way will do.
fn aim(eye: Vec3, point: Vec3) -> Vec3 {
    if point == eye { Vec3::NEG_Y } else { point - eye }
}
