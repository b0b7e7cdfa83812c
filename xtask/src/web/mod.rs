//! The static site: building it, serving it and testing it.

pub(crate) mod explorer;
mod game;
mod node;
mod wasm;

use std::{ffi::OsString, path::PathBuf};

use wasm::Wasm;

use crate::{
    cargo::workspace,
    fallible::{Fallible, run},
    files,
};

/// A crate with a share in the site. Its `web` folder has the pages, and `web/tests` their tests.
struct Part {
    wasm: Wasm,
    /// Adds its files to the site, once its wasm is bound.
    add: fn() -> Fallible,
}

const PARTS: &[Part] = &[explorer::PART, game::PART];

pub(crate) fn build() -> Fallible {
    build_parts(&Vec::from_iter(PARTS))
}

fn build_parts(parts: &[&Part]) -> Fallible {
    // What is missing is named before the long build.
    node::install()?;
    parts.iter().try_for_each(|part| part.wasm.build())?;
    files::empty(&site())?;
    parts.iter().try_for_each(|part| (part.add)())?;
    eprintln!("the site is in {}", site().display());
    Ok(())
}

/// On localhost, at a free port that it prints, until Ctrl-C.
pub(crate) fn serve() -> Fallible {
    run(node::tool("sirv-cli/bin.js").arg(site()).args(["--dev", "--no-clear", "--no-logs"]))
}

/// Builds, lints and tests the crates that have one of the names in theirs, or else all.
pub(crate) fn test(names: &[OsString]) -> Fallible {
    let is_named = |part: &&Part| {
        names.is_empty()
            || names.iter().any(|it| part.wasm.package.contains(&*it.to_string_lossy()))
    };
    let parts = Vec::from_iter(PARTS.iter().filter(is_named));
    if parts.is_empty() {
        let all = Vec::from_iter(PARTS.iter().map(|part| part.wasm.package));
        return Err(format!("no such part of the site; it has {}", all.join(", ")));
    }
    build_parts(&parts)?;
    parts.iter().try_for_each(|part| part.wasm.lint())?;
    let crates = Vec::from_iter(parts.iter().map(|part| part.wasm.folder()));
    node::lint(&crates)?;
    // The tests compare with the native program.
    let tomb = crate::cargo::build("tomb").map_err(|_| "tomb cannot be built")?;
    let mut tests = Vec::new();
    for folder in crates {
        tests.extend(files::ending_in(&folder.join("web/tests"), &[".test.mjs"])?);
    }
    node::test(&tests, &tomb)
}

fn site() -> PathBuf {
    workspace().join("target/web")
}
