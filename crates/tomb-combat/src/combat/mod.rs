//! The state of it all, and the step that plays it in order of time.

mod bodies;
mod bolts;
mod traps;

use core::{cmp::Reverse, time::Duration};
use std::collections::{BTreeMap, BinaryHeap};

use glam::Vec3;

use crate::{
    BodyId, CombatEvent, MAX_STEP, TrapId, Walls,
    agenda::{Due, Entry},
    body_store::Bodies,
    error::{Result, check_time},
    flight::Pool,
    trap::Mechanism,
};

/// Bodies, traps and bolts, on one clock.
///
/// `T` is your tag for a body, such as an entity or a kind of creature. Each of the body's events
/// holds a clone of it. The same calls give the same results on every platform.
#[derive(Clone, Debug)]
pub struct Combat<T = ()> {
    /// During a step, the time at its start.
    pub(crate) time: Duration,
    pub(crate) next_serial: u64,
    pub(crate) bodies: Bodies<T>,
    pub(crate) traps: BTreeMap<TrapId, Mechanism>,
    /// Sorted by kind.
    pub(crate) pools: Vec<Pool>,
    /// An entry for each trap, and during a step for each bolt that stops in it.
    pub(crate) agenda: BinaryHeap<Entry>,
    pub(crate) events: Vec<CombatEvent<T>>,
    /// How many of the events the last step has returned.
    pub(crate) reported: usize,
    /// A blast's working space: each body in it, and the way there from the centre.
    pub(crate) caught: Vec<(BodyId, Vec3)>,
}

impl<T: Clone> Default for Combat<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> Combat<T> {
    /// No bodies, traps or bolts, at time zero.
    pub fn new() -> Self {
        let (time, next_serial, traps, pools, agenda, events, reported, caught) =
            Default::default();
        let bodies = Bodies::new();
        Self { time, next_serial, bodies, traps, pools, agenda, events, reported, caught }
    }

    /// Lets up to [`MAX_STEP`] pass, and returns what has happened since the last step, in order.
    ///
    /// Bodies stand still meanwhile. So long as they and the walls do not move, one long step gives
    /// the very same events as many short ones. A step of no time just collects the events.
    pub fn step(
        &mut self,
        delta: Duration,
        walls: &(impl Walls + ?Sized),
    ) -> Result<&[CombatEvent<T>]> {
        check_time("delta", delta, Duration::ZERO..=MAX_STEP)?;
        self.events.drain(..self.reported);
        let until = self.time + delta;

        for flight in self.pools.iter_mut().flat_map(|pool| &mut pool.flights) {
            self.agenda.extend(flight.trace(self.time, until, &self.bodies, walls));
        }
        while let Some(&Reverse((time, due))) = self.agenda.peek()
            && time <= until
        {
            self.agenda.pop();
            match due {
                Due::Landing(bolt, kind) => self.land(bolt, kind, until, walls),
                Due::Trap(trap) => self.wake(trap, until, walls),
            }
        }
        for pool in &mut self.pools {
            pool.flights.retain(|flight| flight.stop.is_none());
        }

        (self.time, self.reported) = (until, self.events.len());
        Ok(&self.events)
    }

    /// What the last step returned. It stays as it is until the next step, so you can go through it
    /// by index while you answer each event with a blast or a new body.
    pub fn events(&self) -> &[CombatEvent<T>] {
        &self.events[..self.reported]
    }

    /// The clock: the sum of all steps.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn take_serial(&mut self) -> u64 {
        self.next_serial += 1;
        self.next_serial - 1
    }
}
