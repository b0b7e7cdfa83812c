//! A browser's page. A static site gets no shared memory, so all work is done on its one thread.

pub(crate) mod device;
pub(crate) mod page;
pub(super) mod store;

use std::time::Duration;

pub(crate) use web_time::Instant;

/// The time that a frame may spend in `spawn_job`, which does the job.
pub(crate) const JOB_TIME: Duration = Duration::from_millis(4);

pub(crate) fn spawn_job(job: impl FnOnce()) {
    job();
}

pub(crate) use spawn_job as spawn_long;

/// The browser paces the frames, and a page may not block.
pub(crate) fn sleep(_: Duration) {}

pub(super) fn random_number() -> u64 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u64
}

pub(crate) mod output {
    use std::fmt::Display;

    pub(crate) fn print(line: impl Display) -> anyhow::Result<()> {
        note(line);
        Ok(())
    }

    pub(crate) fn note(line: impl Display) {
        super::page::log(&line.to_string());
    }
}

pub(crate) mod pointer {
    /// Only says whether it is held. The page takes and frees it, since a browser answers later.
    pub(crate) fn hold(_: &winit::window::Window, hold: bool, _was_held: bool) -> bool {
        hold && super::page::with(|page| page.holds_pointer())
    }
}

pub(crate) mod watch {
    use std::path::PathBuf;

    /// A page has only the built-in themes, which never change.
    pub(crate) struct ThemeWatch {
        pub(crate) source: PathBuf,
    }

    impl ThemeWatch {
        pub(crate) fn new(source: PathBuf) -> Self {
            Self { source }
        }

        pub(crate) fn has_changed(&self) -> bool {
            false
        }
    }
}
