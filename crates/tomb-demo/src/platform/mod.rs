//! All that is particular to a platform: its clock, threads, files, signals and devices. The rest of
//! the viewer reaches them only through here.

pub(crate) mod device;
pub(crate) mod display;
pub(crate) mod files;
pub(crate) mod output;
pub(crate) mod speakers;
pub(crate) mod watch;

use std::hash::{BuildHasher, RandomState};
pub(crate) use std::{thread::sleep, time::Instant};

pub(crate) use rayon::spawn_fifo as spawn_job;
pub(crate) use tomb_io::command::signals;

/// The machine cannot show what was asked for. It has an exit code of its own, so that scripts can
/// fall back on pictures.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unavailable {
    #[error("there is no display to open a window on ({0})")]
    Display(String),
    #[error("there is no usable graphics adapter ({0})")]
    Adapter(String),
}

/// Runs work that may take seconds, apart from the short jobs.
pub(crate) fn spawn_long(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn(work);
}

/// Short enough to remember.
pub(crate) fn random_seed() -> tomb_core::Seed {
    (RandomState::new().hash_one(()) % 1_000_000).into()
}
