//! Setting traps, and firing them.

use core::time::Duration;

use glam::Vec3;

use super::Combat;
use crate::{
    Attacker, BoltId, CombatEvent, Trap, TrapId, TrapSettings, Walls,
    beats::{first_beat, phase_from_place},
    error::{Result, checked_direction, checked_point},
    flight::Flight,
    trap::Mechanism,
};

impl<T: Clone> Combat<T> {
    /// Adds a trap whose slit is at `position`, which may be flush with a wall.
    ///
    /// Its beats are fixed to the clock, whenever it was added and whoever comes by. If a player is
    /// in range one tell before a beat, it gives the tell, and then fires even if they have left.
    pub fn add_trap(
        &mut self,
        position: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        settings: &TrapSettings,
    ) -> Result<TrapId> {
        let position = checked_point("position", position)?;
        let direction = checked_direction(direction)?;
        settings.validate()?;
        let phase = settings.phase.unwrap_or_else(|| phase_from_place(position, direction));
        let tell = settings.tell_time();
        let id = TrapId(self.take_serial());
        self.install(Mechanism {
            id,
            position,
            direction,
            settings: *settings,
            wakes_at: first_beat(self.time + tell, settings.interval, phase) - tell,
            is_telling: false,
            bolts_in_flight: 0,
        });
        Ok(id)
    }

    /// Takes a trap out, and returns it if it was there. Its bolts fly on.
    pub fn remove_trap(&mut self, id: TrapId) -> Option<Trap> {
        self.traps.remove(&id).map(|trap| trap.seen_at(self.time))
    }

    /// A trap, unless it has been removed.
    pub fn trap(&self, id: TrapId) -> Option<Trap> {
        self.traps.get(&id).map(|trap| trap.seen_at(self.time))
    }

    /// All traps, oldest first.
    pub fn traps(&self) -> impl ExactSizeIterator<Item = Trap> {
        self.traps.values().map(|trap| trap.seen_at(self.time))
    }

    /// Those that are about to fire, and so have a [`tell`](Trap::tell).
    pub fn telling_traps(&self) -> impl Iterator<Item = Trap> {
        self.traps.values().filter(|trap| trap.is_telling).map(|trap| trap.seen_at(self.time))
    }

    pub(crate) fn install(&mut self, trap: Mechanism) {
        self.agenda.push(trap.entry());
        self.traps.insert(trap.id, trap);
    }

    /// The trap that fired a bolt, if one did and is still there.
    pub(crate) fn trap_behind(&mut self, attacker: Option<Attacker>) -> Option<&mut Mechanism> {
        let Some(Attacker::Trap(id)) = attacker else { return None };
        self.traps.get_mut(&id)
    }

    /// Starts or ends the tell of a trap that is due, in a step that ends at `until`.
    pub(crate) fn wake(&mut self, id: TrapId, until: Duration, walls: &(impl Walls + ?Sized)) {
        let Some(trap) = self.traps.get_mut(&id) else { return };
        let Mechanism { position, direction, settings, wakes_at: now, is_telling, .. } = *trap;
        let tell = settings.tell_time();
        let fires = is_telling && trap.bolts_in_flight < Trap::MAX_BOLTS;
        if is_telling {
            (trap.is_telling, trap.wakes_at) = (false, now + settings.interval - tell);
        } else if self.bodies.is_player_within(settings.trigger_range, position) {
            (trap.is_telling, trap.wakes_at) = (true, now + tell);
            let sound = settings.sound;
            self.events.push(CombatEvent::TrapWarned {
                trap: id,
                position,
                direction,
                tell,
                sound,
            });
        } else {
            trap.wakes_at = now + settings.interval;
        }
        self.agenda.push(trap.entry());
        if !fires {
            return;
        }

        trap.bolts_in_flight += 1;
        let (bolt, kind, sound) = (BoltId(self.take_serial()), settings.bolt.kind, settings.sound);
        let fired = CombatEvent::TrapFired { trap: id, position, direction, bolt, kind, sound };
        self.events.push(fired);
        let mut flight = Flight {
            id: bolt,
            origin: position,
            direction,
            settings: settings.bolt,
            attacker: Some(Attacker::Trap(id)),
            fired_at: now,
            stop: None,
        };
        self.agenda.extend(flight.trace(now, until, &self.bodies, walls));
        self.add_flight(flight);
    }
}
