//! Builds for another platform, with its own standard library or with one built from source.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    cargo::workspace,
    fallible::{Fallible, stdout_of},
};

const STD_SOURCE: &str = "lib/rustlib/src/rust/library/Cargo.toml";

pub(crate) struct Toolchain {
    sysroot: PathBuf,
    version: String,
    /// Whether to build the standard library even where there is one.
    pub(crate) needs_source: bool,
}

impl Toolchain {
    pub(crate) fn find() -> Fallible<Self> {
        let ask = |words: &[&str]| {
            let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
            let answer = stdout_of(rustc.args(words))?;
            Fallible::Ok(String::from_utf8_lossy(&answer).trim().to_owned())
        };
        Ok(Self {
            sysroot: ask(&["--print", "sysroot"])?.into(),
            version: ask(&["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned(),
            needs_source: false,
        })
    }

    /// What to install, if the target has neither a standard library nor the source of one.
    pub(crate) fn lack(&self, target: &str) -> Option<String> {
        let has_source = has_source(&self.sysroot) || has_source(&self.spare_sysroot());
        (!self.has_std(target) && !has_source).then(|| {
            let add = if self.needs_source {
                "component add rust-src"
            } else {
                &format!("target add {target}")
            };
            format!(
                "{target} needs Rust's standard library: rustup {add}\n  \
                 or its source: micromamba create -y -p '{}' -c conda-forge --no-deps rust-src={}",
                self.spare_sysroot().display(),
                self.version,
            )
        })
    }

    /// Has a cargo command build for the target, in a folder. That is apart from the native build,
    /// whose macros `RUSTC_BOOTSTRAP` would have built again.
    pub(crate) fn aim(&self, cargo: &mut Command, target: &str, folder: &Path) -> Fallible {
        cargo.args(["--target", target, "--target-dir"]).arg(folder);
        if !self.has_std(target) {
            cargo.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1");
            if !has_source(&self.sysroot) {
                let spare = self.furnish_spare_sysroot()?;
                cargo.env("RUSTC", spare.join("bin/rustc"));
                cargo.env("LD_LIBRARY_PATH", spare.join("lib"));
                // For clippy, which has a compiler of its own.
                cargo.env("SYSROOT", spare);
            }
        }
        Ok(())
    }

    fn has_std(&self, target: &str) -> bool {
        !self.needs_source && self.sysroot.join("lib/rustlib").join(target).join("lib").is_dir()
    }

    /// Where the source goes when it cannot be added to the toolchain. `.ci/run` knows it too.
    fn spare_sysroot(&self) -> PathBuf {
        workspace().join(format!("target/cross/rust-{}", self.version))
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
