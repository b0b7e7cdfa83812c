//! Ctrl-C and requests to terminate. They end a program at once, unless it has a file to finish or
//! a draft to remove.

use std::{
    io::{self, Write},
    path::Path,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use signal_hook::{consts, flag, low_level};

/// The signal that has come, or 0. The handlers are set when this is first used.
static DEFERRED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let received = Arc::<AtomicUsize>::default();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        _ = flag::register_usize(signal, received.clone(), signal as usize);
    }
    received
});

/// Turns a file size limit into an error of the write. Unhandled, it ends the program with no word.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// From now on they do not end the program. Call [`end_if_interrupted`] when it is done.
pub fn defer() {
    LazyLock::force(&DEFERRED);
}

/// Whether one has come. It [defers](defer) them, so keep asking.
pub fn is_interrupted() -> bool {
    DEFERRED.load(Ordering::Relaxed) != 0
}

/// Ends the program as the signal would have, so that a shell knows of it.
pub fn end_if_interrupted() {
    if is_interrupted() {
        _ = low_level::emulate_default_handler(DEFERRED.load(Ordering::Relaxed) as i32);
    }
}

/// Like [`write_atomically`](crate::write_atomically), but a signal removes the draft and then ends
/// the program. Use it for the last thing that a program does.
pub fn write_unless_interrupted(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let outcome = crate::write_atomically(path, |out| write(&mut Interruptible(out)));
    end_if_interrupted();
    outcome
}

struct Interruptible<'a>(&'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if is_interrupted() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
