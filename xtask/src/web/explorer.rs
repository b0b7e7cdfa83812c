//! The npm package `tomb-js`, and `index.html`, which is built on it.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use super::{Part, files, node, site, wasm::Wasm};
use crate::{
    cargo::{cargo, target_folder, workspace},
    fallible::{Fallible, run},
};

const WASM: Wasm =
    Wasm { package: "tomb-js", profile: "npm", file: "tomb_js.wasm", is_shrunk: true };
pub(super) const PART: Part = Part { wasm: WASM, add };

/// Makes the folder that `npm pack` takes. `web/tsconfig.json` names it too.
fn package() -> Fallible<PathBuf> {
    let (source, package) = (WASM.folder(), workspace().join("target/npm/tomb-js"));
    files::empty(&package)?;
    files::copy(&WASM.bound(), &[".js"], &package)?;
    shrink(&package, Some("explorer_"))?;
    files::copy(&source, &["README.md", "-MIT", "-APACHE"], &package)?;
    files::copy(&source.join("js"), &["package.json"], &package)?;
    files::copy(&source.join("examples"), &[".html", ".mjs"], &package.join("examples"))?;
    node::compile(&source.join("js"), &package)?;
    Ok(package)
}

/// Puts the wasm in a folder, without the exports whose names start with `unwanted`.
fn shrink(folder: &Path, unwanted: Option<&str>) -> Fallible {
    let [from, to] = [&*WASM.bound(), folder].map(|folder| folder.join("tomb_js_bg.wasm"));
    let script = workspace().join("xtask/web/shrink.mjs");
    run(Command::new("node").args([script, from, to]).args(unwanted))
}

fn add() -> Fallible {
    let (source, folder) = (WASM.folder().join("web"), site().join("explorer"));
    files::copy(&package()?, &[".js"], &folder.join("tomb-js"))?;
    shrink(&folder.join("tomb-js"), None)?;
    files::copy(&source, &[".html"], &site())?;
    files::copy(&source, &[".css", ".svg"], &folder)?;
    node::compile(&source, &folder)?;

    let (three, to) = (workspace().join("xtask/web/node_modules/three"), folder.join("three"));
    files::copy(&three, &["LICENSE"], &to)?;
    files::copy(&three.join("build"), &["three.module.js", "three.core.js"], &to)?;
    files::copy(&three.join("examples/jsm/controls"), &["OrbitControls.js"], &to)
}

/// Times planning and meshing in Node and in native code, by turns.
pub(crate) fn bench() -> Fallible {
    node::install()?;
    WASM.build()?;
    package()?;
    run(&mut cargo("build --locked --release --package tomb-js --example native"))?;
    let native = target_folder().join("release/examples/native");
    run(Command::new("node").arg(WASM.folder().join("web/tests/bench.mjs")).arg(native))
}
