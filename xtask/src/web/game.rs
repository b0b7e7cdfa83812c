//! `play.html`: the viewer, compiled to wasm32.

use std::fs;

use super::{Part, files, node, site, wasm::Wasm};
use crate::fallible::{Fallible, about};

const WASM: Wasm =
    Wasm { package: "tomb-demo", profile: "web-game", file: "tomb-demo.wasm", is_shrunk: false };
pub(super) const PART: Part = Part { wasm: WASM, add };

fn add() -> Fallible {
    let (source, folder) = (WASM.folder().join("web"), site().join("play"));
    files::copy(&WASM.bound(), &[".js", ".wasm"], &folder)?;
    files::copy(&source, &[".css", ".svg"], &folder)?;
    node::compile(&source, &folder)?;

    let wasm = folder.join("tomb-demo_bg.wasm");
    let bytes = wasm.metadata().map_err(about(&wasm))?.len();
    let (template, page) = (source.join("play.html"), site().join("play.html"));
    let text = fs::read_to_string(&template).map_err(about(&template))?;
    fs::write(&page, text.replace("WASM_BYTES", &bytes.to_string())).map_err(about(&page))
}
