//! Arrow traps.

use core::{cmp::Reverse, time::Duration};

use glam::Vec3;

use crate::{
    BoltSettings, TrapId,
    agenda::{Due, Entry},
    error::{Result, check_real, check_time},
};

/// A slit that shoots straight ahead, on a beat, while a player is near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrapSettings {
    /// From one beat to the next, from 100 ms to an hour. The default is 2 s.
    pub interval: Duration,
    /// The warning before each shot, from 10 ms to an hour. One longer than the interval is cut to
    /// it. The default is 600 ms.
    pub tell: Duration,
    /// The fraction of an interval, from 0 to 1, by which its beats follow those of the
    /// [clock](crate::Combat::time). The default, `None`, takes one from the trap's place and direction
    /// that puts it out of step with its neighbours.
    pub phase: Option<f32>,
    /// Metres from the slit within which a [player](crate::BodySettings::triggers_traps) sets it
    /// off, walls or no walls, from 0.01 to 1,000. The default is 12.
    pub trigger_range: f32,
    /// What it shoots: the kind, damage, speed, range and hit radius.
    pub bolt: BoltSettings,
    /// Your own number for a sound, which the events of its tell and its shot carry.
    pub sound: Option<u32>,
}

impl Default for TrapSettings {
    fn default() -> Self {
        Self {
            interval: Duration::from_secs(2),
            tell: Duration::from_millis(600),
            phase: None,
            trigger_range: 12.0,
            bolt: BoltSettings::default(),
            sound: None,
        }
    }
}

impl TrapSettings {
    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result {
        const HOUR: Duration = Duration::from_hours(1);
        check_time("interval", self.interval, Duration::from_millis(100)..=HOUR)?;
        check_time("tell", self.tell, Duration::from_millis(10)..=HOUR)?;
        check_real("phase", self.phase.unwrap_or(0.0), 0.0..=1.0)?;
        check_real("trigger_range", self.trigger_range, 0.01..=1000.0)?;
        self.bolt.validate()
    }

    pub(crate) fn tell_time(&self) -> Duration {
        self.tell.min(self.interval)
    }
}

/// A trap, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// Its handle.
    pub id: TrapId,
    /// Its slit.
    pub position: Vec3,
    /// The way that it shoots, at unit length.
    pub direction: Vec3,
    /// What it was added with.
    pub settings: TrapSettings,
    /// During a tell, how far that has got: from 0 at its start to 1 at the shot.
    pub tell: Option<f32>,
    /// How long it is until the next beat on which it can fire.
    pub until_beat: Duration,
    /// How many of its bolts are flying.
    pub bolts_in_flight: u32,
}

impl Trap {
    /// A trap that has this many bolts in flight on a beat skips that beat.
    pub const MAX_BOLTS: u32 = 4;
}

/// A trap's works. They rest on the agenda, and wake only when a tell or a beat is due.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mechanism {
    pub(crate) id: TrapId,
    pub(crate) position: Vec3,
    pub(crate) direction: Vec3,
    pub(crate) settings: TrapSettings,
    /// The beat, during a tell; otherwise when the next tell would start.
    pub(crate) wakes_at: Duration,
    pub(crate) is_telling: bool,
    pub(crate) bolts_in_flight: u32,
}

impl Mechanism {
    pub(crate) fn entry(&self) -> Entry {
        Reverse((self.wakes_at, Due::Trap(self.id)))
    }

    pub(crate) fn seen_at(&self, time: Duration) -> Trap {
        let Self { id, position, direction, settings, bolts_in_flight, .. } = *self;
        let (wait, tell_time) = (self.wakes_at - time, settings.tell_time());
        let tell =
            self.is_telling.then(|| tell_time.saturating_sub(wait).div_duration_f32(tell_time));
        let until_beat = if self.is_telling { wait } else { wait + tell_time };
        Trap { id, position, direction, settings, tell, until_beat, bolts_in_flight }
    }
}
