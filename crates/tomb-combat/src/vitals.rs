//! Hit points: damage, defeat and healing.

use glam::Vec3;

use crate::{
    Attacker, BodyId, Cause, Combat, CombatEvent,
    error::{Result, check_hit_points},
};

impl<T: Clone> Combat<T> {
    /// Hurts a body wherever it is and whatever its teams, as a fall or lava does, and returns the
    /// hit points that it has left. The `amount` must be at least 1, and the body not yet defeated.
    pub fn damage(
        &mut self,
        id: BodyId,
        amount: u32,
        cause: Cause,
        attacker: Option<Attacker>,
    ) -> Result<u32> {
        check_hit_points("amount", amount)?;
        let centre = self.bodies.living_mut(id)?.hull().centre;
        Ok(self.hurt(id, amount, centre, cause, attacker))
    }

    /// Gives a body hit points, up to its maximum, and returns what it then has. The `amount` must
    /// be at least 1. Healing never undoes a defeat; [`revive`](Self::revive) does.
    pub fn heal(&mut self, id: BodyId, amount: u32) -> Result<u32> {
        check_hit_points("amount", amount)?;
        self.bodies.living_mut(id)?;
        self.replenish(id, amount)
    }

    /// Brings a body to full health, also one that was defeated and kept.
    pub fn revive(&mut self, id: BodyId) -> Result {
        self.replenish(id, u32::MAX).map(drop)
    }

    /// The one way by which hit points are lost. Returns those that are left.
    pub(crate) fn hurt(
        &mut self,
        id: BodyId,
        amount: u32,
        point: Vec3,
        cause: Cause,
        attacker: Option<Attacker>,
    ) -> u32 {
        let Ok(body) = self.bodies.living_mut(id) else { return 0 };
        let amount = amount.min(body.hit_points);
        body.hit_points -= amount;
        let (position, remaining) = (body.position, body.hit_points);
        self.events.push(CombatEvent::Damaged {
            body: id,
            tag: body.tag.clone(),
            position,
            point,
            amount,
            remaining,
            attacker,
            cause,
        });
        if remaining == 0 {
            let tag = body.tag.clone();
            self.events.push(CombatEvent::Defeated { body: id, tag, position, attacker, cause });
            if body.settings.remove_on_defeat {
                self.bodies.remove(id);
            }
        }
        remaining
    }

    fn replenish(&mut self, id: BodyId, amount: u32) -> Result<u32> {
        let body = self.bodies.get_mut(id)?;
        let amount = amount.min(body.settings.max_hit_points - body.hit_points);
        body.hit_points += amount;
        let (position, remaining) = (body.position, body.hit_points);
        if amount > 0 {
            let tag = body.tag.clone();
            self.events.push(CombatEvent::Healed { body: id, tag, position, amount, remaining });
        }
        Ok(remaining)
    }
}
