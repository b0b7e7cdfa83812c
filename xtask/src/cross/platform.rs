//! The platforms that are compared, and the programs that each needs.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use super::folder;
use crate::{
    cargo::{self, cargo, target_folder, workspace},
    fallible::{Fallible, run},
    toolchain::Toolchain,
};

pub(super) struct Platform {
    pub(super) name: &'static str,
    /// `None` for this machine.
    pub(super) target: Option<&'static str>,
    pub(super) linker: Option<&'static str>,
    /// The words before a program's path, and how that ends.
    runner: &'static [&'static str],
    extension: &'static str,
    /// The Debian packages with the runner and the linker.
    packages: &'static str,
}

pub(super) const NATIVE: Platform = Platform {
    name: "x86-64",
    target: None,
    linker: None,
    runner: &[],
    extension: "",
    packages: "",
};

/// The same program, on a processor that makes it take its portable paths.
pub(super) const NO_AVX2: Platform = Platform {
    name: "x86-64 without AVX2",
    runner: &["qemu-x86_64", "-cpu", "Nehalem"],
    packages: "qemu-user",
    ..NATIVE
};

pub(super) const ARM: Platform = Platform {
    name: "aarch64",
    target: Some("aarch64-unknown-linux-gnu"),
    linker: Some("aarch64-linux-gnu-gcc"),
    runner: &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    extension: "",
    packages: "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
};

pub(super) const WASM: Platform = Platform {
    name: "wasm32",
    target: Some("wasm32-unknown-unknown"),
    linker: None,
    runner: &["node", "xtask/probe/run.mjs"],
    extension: "wasm",
    packages: "nodejs",
};

pub(super) const WINDOWS: Platform = Platform {
    name: "Windows",
    target: Some("x86_64-pc-windows-gnu"),
    linker: Some("x86_64-w64-mingw32-gcc"),
    runner: &["wine"],
    extension: "exe",
    packages: "gcc-mingw-w64-x86-64 wine wine64",
};

impl Platform {
    /// What to install, if a program is missing.
    pub(super) fn lack(&self) -> Option<String> {
        let answer = |program, question| Command::new(program).arg(question).output().ok();
        let mut programs = self.runner.first().copied().into_iter().chain(self.linker);
        let missing = programs.find(|&it| answer(it, "--version").is_none()).or_else(|| {
            // Given a file that it cannot find, gcc prints the bare name.
            let path = answer(self.linker?, "-print-file-name=libm.a")?.stdout;
            path.starts_with(b"libm.a").then_some("the C library")
        })?;
        let Self { name, packages, .. } = self;
        Some(format!("{name} needs {missing}. On Debian: apt-get install {packages}"))
    }

    /// Builds a package's program, and returns the command that runs it.
    pub(super) fn program(
        &self,
        toolchain: &Toolchain,
        [package, name]: [&str; 2],
    ) -> Fallible<Command> {
        let path = match self.target {
            Some(target) => self.build(toolchain, target, package)?,
            None => {
                // It shares the tests' build, and their other level of optimisation.
                cargo::build(name).map_err(|_| format!("`{name}` cannot be built"))?;
                target_folder().join("debug")
            }
        };
        let path = path.join(name).with_extension(self.extension);
        let mut words = self.runner.iter().map(Path::new).chain([&*path]);
        let mut command = Command::new(words.next().unwrap_or(&path));
        command.args(words).current_dir(workspace());
        // Wine gets a drive of its own, says nothing, and reads file names as UTF-8.
        command.env("WINEPREFIX", folder().join("wine"));
        command.envs([("WINEDEBUG", "-all"), ("LC_ALL", "C.UTF-8")]);
        Ok(command)
    }

    /// Returns the folder that the package's programs are in.
    fn build(&self, toolchain: &Toolchain, target: &str, package: &str) -> Fallible<PathBuf> {
        let mut build = cargo(&format!("build --quiet --locked --package {package} --release"));
        build.arg("--config").arg(workspace().join("xtask/probe/profiles.toml"));
        let folder = folder().join("foreign");
        toolchain.aim(&mut build, target, &folder)?;
        if let Some(linker) = self.linker {
            build.arg("--config").arg(format!("target.{target}.linker='{linker}'"));
        }
        run(&mut build)?;
        let built = folder.join(target).join("release");
        if let Some(gcc) = self.linker.filter(|_| self.runner == WINDOWS.runner) {
            let mut library = Command::new(gcc);
            library.args(["-shared", "-Wall", "-Wextra", "-Werror", "-o"]);
            library
                .args([built.join("bcryptprimitives.dll"), workspace().join("xtask/probe/prng.c")]);
            run(&mut library)?;
        }
        Ok(built)
    }
}
