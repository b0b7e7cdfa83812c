//! Writes a wasm file's ES module and its types into a folder, as `wasm-bindgen --target web` does.

use std::env;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [wasm, folder] = &Vec::from_iter(env::args_os().skip(1))[..] else {
        bail!("usage: tomb-bindgen FILE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
