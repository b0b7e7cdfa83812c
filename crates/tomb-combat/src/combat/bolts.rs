//! Firing bolts, and landing them.

use core::time::Duration;

use glam::Vec3;

use super::Combat;
use crate::{
    Attacker, BodyId, Bolt, BoltEnd, BoltId, BoltKind, BoltSettings, Cause, CombatEvent, Walls,
    bolt::STAND_OFF,
    error::{Result, checked_direction, checked_point},
    flight::{Flight, Pool, Stop},
};

impl<T: Clone> Combat<T> {
    /// Fires a bolt, which starts to fly in the next step. It never hits its shooter, who may
    /// already be gone. Walls count from a millimetre on, so it can start flush with one.
    pub fn fire(
        &mut self,
        origin: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        settings: &BoltSettings,
        shooter: Option<BodyId>,
    ) -> Result<BoltId> {
        let (origin, direction) = (checked_point("origin", origin)?, checked_direction(direction)?);
        settings.validate()?;
        let id = BoltId(self.take_serial());
        self.add_flight(Flight {
            id,
            origin,
            direction,
            settings: *settings,
            attacker: shooter.map(Attacker::Body),
            fired_at: self.time,
            stop: None,
        });
        Ok(id)
    }

    /// The bolts in flight, by kind, and oldest first within a kind.
    pub fn bolts(&self) -> impl Iterator<Item = Bolt> {
        self.flights().map(|flight| Bolt {
            id: flight.id,
            kind: flight.settings.kind,
            position: flight.point_at(flight.distance_at(self.time)),
            direction: flight.direction,
            speed: flight.settings.speed,
            attacker: flight.attacker,
        })
    }

    pub(crate) fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.pools.iter().flat_map(|pool| &pool.flights)
    }

    /// Puts a bolt in the pool of its kind, which is made if there is none.
    pub(crate) fn add_flight(&mut self, flight: Flight) {
        let kind = flight.settings.kind;
        let index = self.pools.partition_point(|pool| pool.kind < kind);
        if self.pools.get(index).is_none_or(|pool| pool.kind != kind) {
            self.pools.insert(index, Pool { kind, flights: Vec::new() });
        }
        self.pools[index].flights.push(flight);
    }

    /// Lands a bolt whose stop is due, in a step that ends at `until`.
    pub(crate) fn land(
        &mut self,
        id: BoltId,
        kind: BoltKind,
        until: Duration,
        walls: &(impl Walls + ?Sized),
    ) {
        let pool = self.pools.partition_point(|pool| pool.kind < kind);
        let flights = &mut self.pools[pool].flights;
        let index = flights.partition_point(|flight| flight.id < id);
        let flight = &mut flights[index];
        let Some(Stop { distance, end }) = flight.stop else { return };

        let mut wound = None;
        if let BoltEnd::Body(target) = end {
            let Ok(body) = self.bodies.living_mut(target) else {
                // An earlier bolt of this step has felled it, so this one flies on.
                self.agenda.extend(flight.trace(self.time, until, &self.bodies, walls));
                return;
            };
            let centre = flight.point_at(distance);
            wound = Some((target, centre + body.hull().offset_from(centre)));
        }

        let Flight { direction, attacker, settings, .. } = *flight;
        let short = if end == BoltEnd::Wall { STAND_OFF.min(distance) } else { 0.0 };
        let position = flight.point_at(distance - short);
        let ended = CombatEvent::BoltEnded { bolt: id, kind, position, direction, attacker, end };
        self.events.push(ended);
        if let Some(trap) = self.trap_behind(attacker) {
            trap.bolts_in_flight -= 1;
        }
        if let Some((target, point)) = wound {
            self.hurt(target, settings.damage, point, Cause::Bolt(kind), attacker);
        }
    }
}
