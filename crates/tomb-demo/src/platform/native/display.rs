//! winit panics when a library of the system's is missing or the window is taken from it. Neither
//! is a fault of this program's.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

use winit::event_loop::EventLoop;

/// Turns a panic into its message. Only one from outside winit is printed, since that is a bug.
pub(crate) fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let (hook, message) = (panic::take_hook(), Arc::new(OnceLock::new()));
    let kept = message.clone();
    panic::set_hook(Box::new(move |panic| {
        _ = kept.set(panic.payload_as_str().unwrap_or_default().to_owned());
        if !panic.location().is_some_and(|place| place.file().contains("winit")) {
            hook(panic);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| message.get().cloned().unwrap_or_default())
}

pub(crate) fn connect() -> Result<EventLoop<()>, String> {
    // The message starts with a place in winit's source.
    let cause = |error: String| error.rsplit(": ").next().unwrap_or_default().to_owned();
    shielded(EventLoop::new)?.map_err(|error| cause(error.to_string()))
}
