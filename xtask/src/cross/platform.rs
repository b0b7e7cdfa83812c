//! The platforms that are compared, and the programs that each needs.

use std::{path::Path, process::Command};

use crate::cargo::workspace;

pub(super) struct Platform {
    pub(super) name: &'static str,
    /// `None` for this machine.
    pub(super) target: Option<&'static str>,
    pub(super) linker: Option<&'static str>,
    /// The words before the probe's path.
    runner: &'static [&'static str],
    /// The Debian packages with the runner and the linker.
    packages: &'static str,
}

pub(super) const NATIVE: Platform =
    Platform { name: "x86-64", target: None, linker: None, runner: &[], packages: "" };

pub(super) const ALL: [Platform; 4] = [
    NATIVE,
    // The same program, on a processor that makes it take its portable paths.
    Platform {
        name: "x86-64 without AVX2",
        runner: &["qemu-x86_64", "-cpu", "Nehalem"],
        packages: "qemu-user",
        ..NATIVE
    },
    Platform {
        name: "aarch64",
        target: Some("aarch64-unknown-linux-gnu"),
        linker: Some("aarch64-linux-gnu-gcc"),
        runner: &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
        packages: "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    },
    Platform {
        name: "wasm32",
        target: Some("wasm32-unknown-unknown"),
        linker: None,
        runner: &["node", "xtask/probe/run.mjs"],
        packages: "nodejs",
    },
];

impl Platform {
    /// What to install, if a program is missing.
    pub(super) fn lack(&self) -> Option<String> {
        let answer = |program, question| Command::new(program).arg(question).output().ok();
        let mut programs = self.runner.first().copied().into_iter().chain(self.linker);
        let missing = programs.find(|&it| answer(it, "--version").is_none()).or_else(|| {
            // Given a file that it cannot find, gcc prints the bare name.
            let path = answer(self.linker?, "-print-file-name=Scrt1.o")?.stdout;
            path.starts_with(b"Scrt1.o").then_some("the C library")
        })?;
        let Self { name, packages, .. } = self;
        Some(format!("{name} needs {missing}. On Debian: apt-get install {packages}"))
    }

    /// The command that runs the probe, given the folder that it was built into.
    pub(super) fn probe(&self, folder: &Path) -> Command {
        let is_wasm = self.target.is_some_and(|target| target.starts_with("wasm"));
        let probe = folder.join(if is_wasm { "tomb-probe.wasm" } else { "tomb-probe" });
        let mut words = self.runner.iter().map(Path::new).chain([&*probe]);
        let mut command = Command::new(words.next().unwrap_or(&probe));
        command.args(words).current_dir(workspace());
        command
    }
}
