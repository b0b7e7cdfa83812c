//! How far a command has got through its seeds.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on a terminal, and otherwise a line now and then.
pub(crate) struct Progress {
    bar: ProgressBar,
    done: AtomicU64,
    total: u64,
    verb: &'static str,
    log_every: u64,
}

impl Progress {
    pub(crate) fn new(verb: &'static str, total: u64, log_every: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} tombs, {eta} left");
        let bar = ProgressBar::new(total).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, done: AtomicU64::new(0), total, verb, log_every }
    }

    pub(crate) fn advance(&self, by: u64) {
        self.bar.inc(by);
        let done = self.done.fetch_add(by, Ordering::Relaxed) + by;
        if self.bar.is_hidden() && done % self.log_every < by {
            crate::output::note(format_args!("{} {done} of {} tombs", self.verb, self.total));
        }
    }

    /// Takes the bar away while something is printed.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
