//! The real viewer, on whatever adapter the machine has.

use std::{io::Write, process::Command};

#[cfg(target_os = "linux")]
mod desktop;
mod files;
mod pictures;
#[cfg(target_os = "linux")]
mod window;

/// The viewer's exit code when there is no display or adapter.
const UNAVAILABLE: i32 = 3;

fn demo() -> Command {
    let mut demo = Command::new(env!("CARGO_BIN_EXE_tomb-demo"));
    demo.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    demo
}

/// Says that a test could not run. With `TOMB_REQUIRE_GRAPHICS` set, that is a failure.
fn skip(reason: &str) {
    let thread = std::thread::current();
    let message = format!("SKIPPED {}: {}", thread.name().unwrap_or_default(), reason.trim());
    assert!(std::env::var_os("TOMB_REQUIRE_GRAPHICS").is_none(), "{message}");
    // Not `eprintln!`, whose output the harness hides when a test passes.
    std::io::stderr().write_all((message + "\n").as_bytes()).unwrap();
}

#[test]
fn bad_input_is_refused_before_any_graphics_are_needed() {
    for (args, cause) in [
        (["--set", "maze.flors=2"], "`maze.floors`"),
        (["--view=vault", "--set=river.enabled=false"], "`river.enabled` is false"),
        (["--view", "attic"], "burial"),
        (["--size", "0x9"], "1280x720"),
    ] {
        let output = demo().args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_or_adapter_is_named() {
    let no_adapter = ["--screenshot", "never-written.png"];
    for (args, cause) in [(&[][..], "no display"), (&no_adapter, "no usable graphics adapter")] {
        // Linux has no Metal, so this leaves wgpu nothing to choose from.
        let output = demo().args(args).env("WGPU_BACKEND", "metal").output().unwrap();
        assert_eq!(output.status.code(), Some(UNAVAILABLE));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
