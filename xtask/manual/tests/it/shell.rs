//! A reader's shell, with both programs installed.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;

use crate::{checkout, copy_fixtures};

/// The viewer's exit code when there is no adapter.
const UNAVAILABLE: i32 = 3;

/// With no display, one frame stands in for a window.
const PRELUDE: &str = r#"
cargo() (
    cd "$CHECKOUT"
    case "$*" in
        *explore) xvfb-run -a "$CARGO" "$@" -- --screenshot target/explore.png ;;
        *explore*) xvfb-run -a "$CARGO" "$@" ;;
        *) "$CARGO" "$@" ;;
    esac
)
tomb() { "$PROGRAMS/tomb" "$@"; }
tomb-demo() {
    case "$*" in
        *--screenshot* | *--frames* | *--help*) "$PROGRAMS/tomb-demo" --view-distance 16 "$@" ;;
        *) "$PROGRAMS/tomb-demo" --view-distance 16 --frames 1 "$@" ;;
    esac
}
"#;

pub(crate) struct Shell(TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        copy_fixtures(shell.0.path());
        // As xtask builds them, so that nothing is built again.
        let built = shell.output("cargo build --locked --test layering --bin tomb --bin tomb-demo");
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        shell
    }

    fn output(&self, line: &str) -> Output {
        let programs = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug");
        let mut bash = Command::new("bash");
        bash.current_dir(&self.0).args(["-c", &format!("{PRELUDE}{line}")]);
        bash.env("CHECKOUT", checkout()).env("PROGRAMS", programs).env("CARGO", env!("CARGO"));
        // Build scripts that watch this test's own values would take them for a change.
        let unwanted = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR", "DISPLAY", "WAYLAND_"];
        for (name, _) in env::vars_os() {
            if unwanted.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                bash.env_remove(name);
            }
        }
        bash.output().unwrap()
    }

    /// Standard output of a line that must succeed.
    pub(crate) fn run(&self, line: &str) -> String {
        let output = self.output(line);
        if output.status.code() == Some(UNAVAILABLE)
            && env::var_os("TOMB_REQUIRE_GRAPHICS").is_none()
        {
            // Not `eprintln!`, which the harness hides when a test passes.
            let message = format!("SKIPPED `{line}`: no graphics adapter\n");
            std::io::stderr().write_all(message.as_bytes()).unwrap();
        } else {
            let complaint = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "`{line}`: {}", complaint);
        }
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}
