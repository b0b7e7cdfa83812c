//! Gates in the air that drop enemies.

use core::time::Duration;

use tomb_core::{IVec3, Terrain};

use crate::{Release, Scene, SpawnError, cycle::Cycle, error::check_whole};

/// What a [`Portal`] is like. Many portals can share one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PortalSettings<K> {
    /// The time from one drop to the next: 100 ms to an hour. The default is 8 s.
    pub interval: Duration,
    /// How long it charges before each: 0 up to `interval`. The default is 2 s.
    pub charge_time: Duration,
    /// The most of its own that are alive at once: 0 to 1,024. The default is 2.
    pub cap: u32,
    /// It starts to charge only with a player this close: 0 to 1,000,000 metres. The default is 40.
    pub trigger_range: f32,
    /// What it drops.
    pub offspring: K,
    /// The room that its offspring needs to appear in: 1 to 16 cells. The default is 2.
    pub offspring_height: u8,
}

impl<K> PortalSettings<K> {
    /// The defaults, with your own offspring.
    pub fn new(offspring: K) -> Self {
        Self {
            interval: Duration::from_secs(8),
            charge_time: Duration::from_secs(2),
            cap: 2,
            trigger_range: 40.0,
            offspring,
            offspring_height: 2,
        }
    }

    /// Checks that each field is in its range. Call it once, where the settings come in.
    pub fn validate(&self) -> Result<(), SpawnError> {
        self.cycle().validate("charge_time", self.trigger_range)?;
        check_whole("offspring_height", self.offspring_height, 1..=16)
    }

    fn cycle(&self) -> Cycle {
        Cycle { interval: self.interval, warning: self.charge_time, cap: self.cap }
    }
}

/// A gate in the air that charges and then drops an enemy.
///
/// Its fields are all of its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portal {
    /// The cell that it hangs in.
    pub at: IVec3,
    /// Your number for it. Its choices come from the seed and this.
    pub serial: u64,
    /// How far it is into its interval.
    pub timer: Duration,
    /// How many it has ever dropped.
    pub released: u64,
}

impl Portal {
    /// A portal at the start of its interval.
    pub fn new(at: impl Into<IVec3>, serial: u64) -> Self {
        Self { at: at.into(), serial, timer: Duration::ZERO, released: 0 }
    }

    /// Lets time pass, and returns the enemies to create. A long `delta` can give several. Start a
    /// [`Landing`](crate::Landing) at the point of each.
    ///
    /// `alive` is how many of its own are alive, falling ones included. An enemy appears in the
    /// portal's cell or, if a block, a player or another drop is in the way, on one of four sides.
    /// While there is no room, the portal stays fully charged.
    pub fn tick<K: Clone>(
        &mut self,
        delta: Duration,
        settings: &PortalSettings<K>,
        scene: &Scene<'_, impl Terrain>,
        alive: u32,
    ) -> Vec<Release<K>> {
        let is_triggered = scene.has_player_within(settings.trigger_range, self.at);
        let release = |earlier: &[Release<K>]| {
            let sides = scene.sides("spawn.portal", self.serial, self.released);
            let beside = sides.map(|side| self.at.saturating_add(side.step()));
            let cell = [self.at].into_iter().chain(beside).find(|&cell| {
                earlier.iter().all(|other| other.at != cell)
                    && scene.is_free(cell, settings.offspring_height)
            })?;
            self.released = self.released.wrapping_add(1);
            Some(scene.release(&settings.offspring, cell, sides[0]))
        };
        settings.cycle().run(&mut self.timer, delta, is_triggered, alive, release)
    }

    /// How charged it is: 0 at rest, and 1 at the moment of a drop.
    pub fn charge<K>(&self, settings: &PortalSettings<K>) -> f32 {
        settings.cycle().warned(self.timer)
    }
}
