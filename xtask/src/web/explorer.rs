//! The npm package `tomb-js`, and `index.html`, which is built on it.

use std::{path::PathBuf, process::Command};

use super::{Part, files, node, site, wasm::Wasm};
use crate::{
    cargo::{cargo, target_folder, workspace},
    fallible::{Fallible, run},
};

const WASM: Wasm =
    Wasm { package: "tomb-js", profile: "npm", file: "tomb_js.wasm", has_small_std: true };
pub(super) const PART: Part = Part { wasm: WASM, add };

/// Makes the folder that `npm pack` takes. `web/tsconfig.json` names it too.
fn package() -> Fallible<PathBuf> {
    let (source, package) = (WASM.folder(), workspace().join("target/npm/tomb-js"));
    files::empty(&package)?;
    files::copy(&WASM.bound(), &[".js", ".wasm"], &package)?;
    files::copy(&source, &["README.md", "-MIT", "-APACHE"], &package)?;
    files::copy(&source.join("js"), &["package.json"], &package)?;
    files::copy(&source.join("examples"), &[".html", ".mjs"], &package.join("examples"))?;
    node::compile(&source.join("js"), &package)?;
    Ok(package)
}

fn add() -> Fallible {
    let (source, folder) = (WASM.folder().join("web"), site().join("explorer"));
    files::copy(&package()?, &[".js", ".wasm"], &folder.join("tomb-js"))?;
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
