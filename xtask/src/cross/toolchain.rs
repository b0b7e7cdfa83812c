//! Builds the probe, with a target's own standard library or with one built from source.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use super::{Fallible, platform::Platform, stdout_of};
use crate::cargo::{build, cargo, target_folder, workspace};

const STD_SOURCE: &str = "lib/rustlib/src/rust/library/Cargo.toml";

pub(super) struct Toolchain {
    sysroot: PathBuf,
    version: String,
}

impl Toolchain {
    pub(super) fn find() -> Fallible<Self> {
        let ask = |words: &[&str]| {
            let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
            let answer = stdout_of(rustc.args(words))?;
            Fallible::Ok(String::from_utf8_lossy(&answer).trim().to_owned())
        };
        Ok(Self {
            sysroot: ask(&["--print", "sysroot"])?.into(),
            version: ask(&["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned(),
        })
    }

    /// What to install, if the platform has neither a standard library nor the source of one.
    pub(super) fn lack(&self, platform: &Platform) -> Option<String> {
        let target = platform.target.filter(|target| !self.has_std(target))?;
        let has_source = has_source(&self.sysroot) || has_source(&self.spare_sysroot());
        (!has_source).then(|| {
            format!(
                "{} needs Rust's standard library: rustup target add {target}\n  \
                 or its source: micromamba create -y -p '{}' -c conda-forge --no-deps rust-src={}",
                platform.name,
                self.spare_sysroot().display(),
                self.version,
            )
        })
    }

    /// Returns the folder that the probe is in.
    pub(super) fn build(&self, platform: &Platform) -> Fallible<PathBuf> {
        let Some(target) = platform.target else {
            // It shares the tests' build, and their other level of optimisation.
            build("tomb-probe").map_err(|_| "the probe cannot be built")?;
            return Ok(target_folder().join("debug"));
        };
        let mut build = cargo("build --quiet --locked --package tomb-probe --release --config");
        build.arg(workspace().join("xtask/probe/profiles.toml"));
        // Apart, because `RUSTC_BOOTSTRAP` would have the native build's macros built again.
        let folder = super::folder().join("foreign");
        build.args(["--target", target, "--target-dir"]).arg(&folder);
        if let Some(linker) = platform.linker {
            build.arg("--config").arg(format!("target.{target}.linker='{linker}'"));
        }
        if !self.has_std(target) {
            build.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1");
            if !has_source(&self.sysroot) {
                let spare = self.furnish_spare_sysroot()?;
                build.env("RUSTC", spare.join("bin/rustc"));
                build.env("LD_LIBRARY_PATH", spare.join("lib"));
            }
        }
        stdout_of(&mut build)?;
        Ok(folder.join(target).join("release"))
    }

    fn has_std(&self, target: &str) -> bool {
        self.sysroot.join("lib/rustlib").join(target).join("lib").is_dir()
    }

    /// Where the source goes when it cannot be added to the toolchain. `.ci/run` knows it too.
    fn spare_sysroot(&self) -> PathBuf {
        super::folder().join(format!("rust-{}", self.version))
    }

    /// Cargo looks for the source in the sysroot only, and rustc takes the place of its own shared
    /// library for that. So the compiler joins the source, by hard links where they can be made.
    fn furnish_spare_sysroot(&self) -> Fallible<PathBuf> {
        let spare = self.spare_sysroot();
        if !spare.join("bin/rustc").is_file() {
            let copy = |how| {
                let mut cp = Command::new("cp");
                cp.args([how, "--remove-destination"]);
                cp.args(["lib", "bin"].map(|part| self.sysroot.join(part))).arg(&spare);
                cp
            };
            if !copy("-al").output().is_ok_and(|linked| linked.status.success()) {
                stdout_of(&mut copy("-a"))?;
            }
        }
        Ok(spare)
    }
}

fn has_source(sysroot: &Path) -> bool {
    sysroot.join(STD_SOURCE).is_file()
}
