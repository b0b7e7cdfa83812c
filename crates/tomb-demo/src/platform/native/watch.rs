//! Notices when a theme's files are saved.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, SystemTime},
};

use tomb_io::command::theme_files;

const PERIOD: Duration = Duration::from_millis(200);

/// Polls on a thread of its own, until it is dropped.
pub(crate) struct ThemeWatch {
    /// A built-in theme's name, or a file.
    pub(crate) source: PathBuf,
    has_changed: Arc<AtomicBool>,
}

impl ThemeWatch {
    pub(crate) fn new(source: PathBuf) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, path) = (has_changed.clone(), source.clone());
        super::spawn_long(move || poll(&path, &flag));
        Self { source, has_changed }
    }

    /// Since this was last asked.
    pub(crate) fn has_changed(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

fn poll(source: &Path, flag: &Arc<AtomicBool>) {
    let mut files = theme_files(source);
    let mut reported = stamps(&files);
    let mut last = reported.clone();
    while Arc::strong_count(flag) > 1 && !files.is_empty() {
        super::sleep(PERIOD);
        let now = stamps(&files);
        // A file that still changes is half written.
        if now == last && now != reported {
            let named = theme_files(source);
            // One that cannot be read names too few, until it is mended.
            files
                .extend(named.into_iter().filter(|file| !files.contains(file)).collect::<Vec<_>>());
            reported = [&now[..], &stamps(&files[now.len()..])].concat();
            flag.store(true, Ordering::Relaxed);
        }
        last = now;
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file: &PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    files.iter().map(stamp).collect()
}
