//! Bolts: firing them, keeping them in pools, and landing them.

use core::time::Duration;

use glam::Vec3;

use crate::{
    Attacker, BodyId, BoltEnd, BoltId, Cause, Combat, CombatEvent, Walls,
    error::{Result, check_hit_points, check_real, checked_direction, checked_point},
    flight::{Flight, Stop},
};

/// Metres short of a wall at which a bolt is said to have stopped.
const STAND_OFF: f32 = 0.01;

/// Your own number for a look of bolt: an arrow, a dart, a fireball. Each has a pool of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoltKind(pub u16);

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

/// The bolts of one kind, oldest first. It keeps its memory for the next ones.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    kind: BoltKind,
    pub(crate) flights: Vec<Flight>,
}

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
        self.events.push(CombatEvent::BoltEnded {
            bolt: id,
            kind,
            position,
            direction,
            attacker,
            end,
        });
        if let Some(trap) = self.trap_behind(attacker) {
            trap.bolts_in_flight -= 1;
        }
        if let Some((target, point)) = wound {
            self.hurt(target, settings.damage, point, Cause::Bolt(kind), attacker);
        }
    }
}
