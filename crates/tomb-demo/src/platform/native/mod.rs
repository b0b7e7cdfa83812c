//! A desktop's operating system.

pub(crate) mod device;
pub(crate) mod display;
pub(crate) mod output;
pub(crate) mod pointer;
pub(super) mod store;
pub(crate) mod watch;

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};
pub(crate) use std::{thread::sleep, time::Instant};

pub(crate) use rayon::spawn_fifo as spawn_job;
pub(crate) use tomb_io::command::signals;

/// The time that a frame may spend in `spawn_job`, which only queues.
pub(crate) const JOB_TIME: Duration = Duration::MAX;

/// Runs work that may take seconds, apart from the short jobs.
pub(crate) fn spawn_long(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn(work);
}

pub(super) fn random_number() -> u64 {
    RandomState::new().hash_one(())
}
