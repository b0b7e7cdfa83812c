//! Saving the state, and checking it on the way back in.

mod words;

use core::time::Duration;

use glam::Vec3;
use words::{Reader, Saved};

use crate::{
    Attacker, BodyState, Combat, CombatError, CombatEvent, Trap,
    error::{Result, checked_point},
    flight::Flight,
    trap::Mechanism,
};

/// Raise this with any change to the layout in `words.rs`, and keep reading the old one.
const VERSION: u64 = 1;

/// All that a [`Combat`] needs to go on as if it had never stopped, as two lists to write or to
/// hash.
///
/// It covers the events that no step has returned yet. The same calls give the same snapshot on
/// every platform, whether or not they were broken by a restore, and later releases will read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Snapshot<T = ()> {
    /// A format version, and then all the state but the tags, in a private layout.
    pub words: Vec<u64>,
    /// The tags of the bodies and of those events.
    pub tags: Vec<T>,
}

impl<T: Clone> Combat<T> {
    /// The whole state, as plain data.
    pub fn snapshot(&self) -> Snapshot<T> {
        let mut snapshot = Snapshot { words: vec![VERSION], tags: Vec::new() };
        self.time.save(&mut snapshot);
        self.next_serial.save(&mut snapshot);
        snapshot.list(self.bodies());
        snapshot.list(self.traps.values());
        snapshot.list(self.flights());
        snapshot.list(&self.events[self.reported..]);
        snapshot
    }

    /// Goes on from a snapshot, with the same handles.
    ///
    /// It refuses any that could lead to a panic or a hang. Damage that leaves a possible state
    /// goes unnoticed, so give your file a checksum.
    pub fn restore(snapshot: &Snapshot<T>) -> Result<Self> {
        let mut reader = Reader::new(snapshot);
        match u64::load(&mut reader) {
            Some(VERSION) => Self::read(reader).ok_or(CombatError::DamagedSnapshot),
            Some(version) if version > VERSION => Err(CombatError::NewerSnapshot(version)),
            _ => Err(CombatError::DamagedSnapshot),
        }
    }

    fn read(mut reader: Reader<'_, T>) -> Option<Self> {
        let (time, next_serial) = (Duration::load(&mut reader)?, u64::load(&mut reader)?);
        let bodies: Vec<BodyState<T>> = reader.list()?;
        let traps: Vec<Mechanism> = reader.list()?;
        let flights: Vec<Flight> = reader.list()?;
        let events: Vec<CombatEvent<T>> = reader.list()?;

        let is_sound = reader.is_at_end()
            && next_serial < u64::MAX / 2
            && bodies.is_sorted_by(|a, b| a.id < b.id)
            && traps.is_sorted_by(|a, b| a.id < b.id)
            && flights.is_sorted_by(|a, b| (a.settings.kind, a.id) < (b.settings.kind, b.id))
            && bodies.iter().all(|body| body.id.0 < next_serial && is_sound_body(body))
            && traps.iter().all(|trap| trap.id.0 < next_serial && is_sound_trap(trap, time))
            && flights
                .iter()
                .all(|flight| flight.id.0 < next_serial && is_sound_flight(flight, time));
        if !is_sound {
            return None;
        }

        let mut combat = Self { time, next_serial, events, ..Self::new() };
        bodies.into_iter().for_each(|body| combat.bodies.insert(body));
        traps.into_iter().for_each(|trap| combat.install(trap));
        for flight in flights {
            if let Some(trap) = combat.trap_behind(flight.attacker) {
                trap.bolts_in_flight += 1;
            }
            combat.add_flight(flight);
        }
        combat.traps.values().all(|trap| trap.bolts_in_flight <= Trap::MAX_BOLTS).then_some(combat)
    }
}

fn is_sound_body<T>(body: &BodyState<T>) -> bool {
    body.settings.validate().is_ok()
        && checked_point("position", body.position).is_ok()
        && body.hit_points <= body.settings.max_hit_points
}

fn is_sound_trap(trap: &Mechanism, time: Duration) -> bool {
    trap.settings.validate().is_ok()
        && is_sound_ray(trap.position, trap.direction)
        && (time..=time + trap.settings.interval).contains(&trap.wakes_at)
}

fn is_sound_flight(flight: &Flight, time: Duration) -> bool {
    flight.settings.validate().is_ok()
        && is_sound_ray(flight.origin, flight.direction)
        && flight.fired_at <= time
        // A trap that is added later must not find a bolt to its name.
        && !matches!(flight.attacker, Some(Attacker::Trap(trap)) if trap.0 >= flight.id.0)
}

fn is_sound_ray(origin: Vec3, direction: Vec3) -> bool {
    checked_point("origin", origin).is_ok() && direction.is_normalized()
}
