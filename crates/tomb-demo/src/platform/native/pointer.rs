//! Keeps the pointer in the window.

use winit::{
    dpi::PhysicalPosition,
    window::{CursorGrabMode, Window},
};

/// Takes the pointer or frees it. Returns whether it is held.
pub(crate) fn hold(window: &Window, hold: bool, was_held: bool) -> bool {
    if hold && !was_held {
        // Windows and macOS lock it wherever it is, even outside. Wayland refuses, and needs none.
        let size = window.inner_size();
        _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
    }
    // winit lifts the clip only while the window has the focus.
    #[cfg(windows)]
    if was_held && !hold {
        _ = winsafe::ClipCursor(None);
    }
    // Each platform has only one of the two ways to hold it.
    let modes: &[_] = match hold {
        true => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
        false => &[CursorGrabMode::None],
    };
    modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && hold
}
