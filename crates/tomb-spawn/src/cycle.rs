//! The timer of nests and portals: rest, warn, release.

use core::time::Duration;

use crate::error::{Result, check_real, check_time, check_whole};

const MAX_CAP: u32 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Cycle {
    pub(crate) interval: Duration,
    /// The last part of the interval.
    pub(crate) warning: Duration,
    pub(crate) cap: u32,
}

impl Cycle {
    pub(crate) fn validate(self, warning_field: &str, trigger_range: f32) -> Result {
        let (least, most) = (Duration::from_millis(100), Duration::from_secs(3600));
        check_time("interval", self.interval, least..=most)?;
        check_time(warning_field, self.warning, Duration::ZERO..=self.interval)?;
        check_whole("cap", self.cap, 0..=MAX_CAP)?;
        check_real("trigger_range", trigger_range, 0.0..=1_000_000.0)
    }

    fn rest(self) -> Duration {
        self.interval.saturating_sub(self.warning)
    }

    /// How much of the warning has passed, from 0 to 1.
    pub(crate) fn warned(self, timer: Duration) -> f32 {
        match timer.saturating_sub(self.rest()) {
            Duration::ZERO => 0.0,
            passed => passed.div_duration_f32(self.interval - self.rest()).min(1.0),
        }
    }

    /// Lets time pass, and calls `release` for each that falls due. That sees those released so far,
    /// and gives `None` if it has no place for another.
    pub(crate) fn run<R>(
        self,
        timer: &mut Duration,
        delta: Duration,
        is_triggered: bool,
        alive: u32,
        mut release: impl FnMut(&[R]) -> Option<R>,
    ) -> Vec<R> {
        let mut room = self.cap.min(MAX_CAP).saturating_sub(alive) as usize;
        if !is_triggered {
            // A warning that has begun is carried through.
            room = room.min(usize::from(*timer > self.rest()));
        }
        *timer = timer.saturating_add(delta);
        let mut released = Vec::new();
        while released.len() < room && *timer >= self.interval {
            let Some(next) = release(&released) else {
                // Time is owed only while this tick's own releases are in the way. A long blockage
                // must not end in a burst.
                if released.is_empty() {
                    *timer = self.interval;
                }
                break;
            };
            released.push(next);
            *timer -= self.interval;
        }
        if released.len() == room {
            // It waits short of the warning, so that the next release has a whole one.
            *timer = self.rest().min(*timer);
        }
        released
    }
}
