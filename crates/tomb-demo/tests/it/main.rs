//! The real viewer, on whatever adapter the machine has.

use std::process::Command;

use skip::skip;

#[cfg(target_os = "linux")]
mod desktop;
mod files;
mod pictures;
#[path = "../../src/skip.rs"]
mod skip;
#[cfg(target_os = "linux")]
mod window;

/// The viewer's exit code when there is no display or adapter.
const UNAVAILABLE: i32 = 3;

fn demo() -> Command {
    let mut demo = Command::new(env!("CARGO_BIN_EXE_tomb-demo"));
    demo.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    demo
}

#[test]
fn bad_input_is_refused_before_any_graphics_are_needed() {
    for (args, cause) in [
        (["--set", "maze.flors=2"], "`maze.floors`"),
        (["--view=vault", "--set=river.enabled=false"], "`river.enabled` is false"),
        (["--view", "attic"], "burial"),
        (["--frames", "0"], "1..="),
        (["--megapixels", "NaN"], "0.01 to 100"),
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

#[test]
fn frames_are_timed_at_the_size_of_the_scene() {
    let args = "--frames 2 --view gallery --view-distance 24 --size 400x200 --megapixels 0.0201";
    let output = demo().args(args.split(' ')).arg("--set=desert.enabled=false").output().unwrap();
    if output.status.code() == Some(UNAVAILABLE) {
        return skip(&String::from_utf8_lossy(&output.stderr));
    }
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && text.contains("2 frames, scene 200x100"), "{output:?}");
    let median = |name| {
        let row = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        row.split_whitespace().next().unwrap().parse::<f64>().unwrap()
    };
    // Bloom and tone mapping take twelve calls.
    assert!(median("draw calls") > 14.0 && median("triangles") > 1000.0, "{text}");
    assert!(median("frame, ms") >= median("CPU, ms") && median("CPU, ms") > 0.0, "{text}");
}
