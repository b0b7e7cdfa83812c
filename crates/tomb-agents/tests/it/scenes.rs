//! What the tests share.

use std::{iter, time::Duration};

use proptest::test_runner::{Config, RngSeed};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use tomb_agents::*;

pub(crate) const FRAME: Duration = Duration::from_nanos(16_666_667);
pub(crate) const NOBODY: &[Vec3] = &[];
pub(crate) const AT_ZERO: &[Vec3] = &[Vec3::ZERO];

pub(crate) fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub(crate) fn settings(change: impl FnOnce(&mut AgentSettings)) -> AgentSettings {
    let mut settings = AgentSettings::default();
    change(&mut settings);
    settings
}

/// Runs a whole frame.
pub(crate) fn frame<T: Copy>(scheduler: &mut Scheduler<T>, players: &[Vec3]) -> Vec<Due<T>> {
    scheduler.begin_frame(FRAME, players.iter().copied()).unwrap();
    iter::from_fn(|| scheduler.next_due()).collect()
}

pub(crate) fn changes<T: Copy>(scheduler: &Scheduler<T>) -> Vec<(AgentId, Change)> {
    scheduler.events().iter().map(|event| (event.id, event.change)).collect()
}

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub(crate) fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    /// A point within `reach` of zero on each axis.
    pub(crate) fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.below(1 << 24) as f32 / (1 << 23) as f32 - 1.0)) * reach
    }

    /// From 1 ms to 2 s, and seldom a round number.
    pub(crate) fn frame_time(&mut self) -> Duration {
        let spread = self.pick(&[1, 30_000_000, 1_999_000_001]);
        Duration::from_nanos(1_000_000 + self.below(spread))
    }
}
