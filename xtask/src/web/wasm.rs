//! Compiles a crate to wasm32, and binds it to JavaScript.

use std::{path::PathBuf, process::Command};

use super::files;
use crate::{
    cargo::{cargo, workspace},
    fallible::{Fallible, run},
    toolchain::Toolchain,
};

const TARGET: &str = "wasm32-unknown-unknown";

pub(super) struct Wasm {
    pub(super) package: &'static str,
    /// One of the workspace's.
    pub(super) profile: &'static str,
    /// What cargo calls its output.
    pub(super) file: &'static str,
    /// Whether to build a standard library with small sorts and no panic messages, and to keep the
    /// functions' names for `shrink.mjs`.
    pub(super) is_shrunk: bool,
}

impl Wasm {
    pub(super) fn folder(&self) -> PathBuf {
        workspace().join("crates").join(self.package)
    }

    /// Where `build` leaves the ES module, its types and its wasm. A `tsconfig.json` names it too.
    pub(super) fn bound(&self) -> PathBuf {
        workspace().join("target/web-build/bound").join(self.package)
    }

    pub(super) fn build(&self) -> Fallible {
        run(&mut self.cargo("build")?)?;
        let wasm = build_folder().join(TARGET).join(self.profile).join(self.file);
        files::empty(&self.bound())?;
        let mut bindgen = cargo("run --quiet --locked --package tomb-bindgen --");
        run(bindgen.arg(wasm).arg(self.bound()).args(self.is_shrunk.then_some("--keep-names")))
    }

    /// The native lint never sees the code that is only for wasm32.
    pub(super) fn lint(&self) -> Fallible {
        run(self.cargo("clippy")?.args(["--no-deps", "--", "--deny", "warnings"]))
    }

    fn cargo(&self, verb: &str) -> Fallible<Command> {
        let mut toolchain = Toolchain::find()?;
        toolchain.needs_source = self.is_shrunk;
        toolchain.lack(TARGET).map_or(Ok(()), Err)?;
        let Self { package, profile, .. } = self;
        let mut cargo = cargo(&format!("{verb} --locked --package {package} --profile {profile}"));
        toolchain.aim(&mut cargo, TARGET, &build_folder())?;
        if self.is_shrunk {
            cargo.args(["-Zbuild-std-features=optimize_for_size", "-Zpanic-immediate-abort"]);
            cargo.args(["--config", &format!("profile.{profile}.panic='immediate-abort'")]);
        }
        Ok(cargo)
    }
}

fn build_folder() -> PathBuf {
    workspace().join("target/web-build/cargo")
}
