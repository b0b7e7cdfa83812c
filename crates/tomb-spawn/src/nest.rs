//! Urns that release creatures.

use core::time::Duration;

use tomb_core::{IVec3, Terrain};

use crate::{Release, Scene, SpawnError, cycle::Cycle, error::check_whole};

/// What a [`Nest`] is like. Many nests can share one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NestSettings<K> {
    /// The time from one release to the next: 100 ms to an hour. The default is 6 s.
    pub interval: Duration,
    /// How long it swells before each: 0 up to `interval`. The default is 1.2 s.
    pub swell_time: Duration,
    /// The most of its own that are alive at once: 0 to 1,024. The default is 3.
    pub cap: u32,
    /// It starts to swell only with a player this close: 0 to 1,000,000 metres. The default is 16.
    pub trigger_range: f32,
    /// The damage that breaks it, for your combat rules: from 1. The default is 60.
    pub hit_points: u32,
    /// What it releases.
    pub offspring: K,
    /// The headroom that its offspring needs: 1 to 16 cells. The default is 2.
    pub offspring_height: u8,
    /// The name of its model, for your renderer. The default is `"urn"`.
    pub model: String,
}

impl<K> NestSettings<K> {
    /// The defaults, with your own offspring.
    pub fn new(offspring: K) -> Self {
        Self {
            interval: Duration::from_secs(6),
            swell_time: Duration::from_millis(1200),
            cap: 3,
            trigger_range: 16.0,
            hit_points: 60,
            offspring,
            offspring_height: 2,
            model: "urn".into(),
        }
    }

    /// Checks that each field is in its range. Call it once, where the settings come in.
    pub fn validate(&self) -> Result<(), SpawnError> {
        self.cycle().validate("swell_time", self.trigger_range)?;
        check_whole("hit_points", self.hit_points, 1..=u32::MAX)?;
        check_whole("offspring_height", self.offspring_height, 1..=16)
    }

    fn cycle(&self) -> Cycle {
        Cycle { interval: self.interval, warning: self.swell_time, cap: self.cap }
    }
}

/// An urn that swells and then puts a creature beside itself, until it is broken.
///
/// Its fields are all of its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nest {
    /// The cell that it stands in.
    pub at: IVec3,
    /// Your number for it. Its choices come from the seed and this.
    pub serial: u64,
    /// How far it is into its interval.
    pub timer: Duration,
    /// How many it has ever released.
    pub released: u64,
    /// Whether it has stopped for good.
    pub is_broken: bool,
}

impl Nest {
    /// A whole nest at the start of its interval.
    pub fn new(at: impl Into<IVec3>, serial: u64) -> Self {
        Self { at: at.into(), serial, timer: Duration::ZERO, released: 0, is_broken: false }
    }

    /// Lets time pass, and returns the creatures to create. A long `delta` can give several.
    ///
    /// `alive` is how many of its own are alive. Each creature gets a cell on one of four sides that
    /// has headroom and dry ground at most 3 cells down, holds no part of a player, and that
    /// `is_occupied` does not claim. While there is none, the nest stays fully swollen.
    pub fn tick<K: Clone>(
        &mut self,
        delta: Duration,
        settings: &NestSettings<K>,
        scene: &Scene<'_, impl Terrain>,
        alive: u32,
        is_occupied: impl Fn(IVec3) -> bool,
    ) -> Vec<Release<K>> {
        if self.is_broken {
            return Vec::new();
        }
        let is_free = |cell: IVec3| {
            scene.is_free(cell, settings.offspring_height)
                && scene.has_ground_under(cell)
                && !is_occupied(cell)
        };
        let is_triggered = scene.has_player_within(settings.trigger_range, self.at);
        let release = |earlier: &[Release<K>]| {
            let sides = scene.sides("spawn.nest", self.serial, self.released);
            let beside = sides.map(|side| (self.at.saturating_add(side.step()), side));
            let is_unused = |cell| earlier.iter().all(|other| other.at != cell);
            let (cell, side) =
                beside.into_iter().find(|&(cell, _)| is_unused(cell) && is_free(cell))?;
            self.released = self.released.wrapping_add(1);
            Some(scene.release(&settings.offspring, cell, side))
        };
        settings.cycle().run(&mut self.timer, delta, is_triggered, alive, release)
    }

    /// How swollen it is: 0 at rest, and 1 at the moment of a release.
    pub fn swell<K>(&self, settings: &NestSettings<K>) -> f32 {
        if self.is_broken { 0.0 } else { settings.cycle().warned(self.timer) }
    }

    /// Whether its fire burns and gives light.
    pub fn is_lit(&self) -> bool {
        !self.is_broken
    }

    /// Stops it for good. Call it when its hit points are gone.
    pub fn shatter(&mut self) {
        self.is_broken = true;
    }
}
