//! Writes a wasm file's ES module and its types into a folder, as `wasm-bindgen --target web` does.

use std::env;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let args = Vec::from_iter(env::args_os().skip(1));
    let (wasm, folder, keeps_names) = match &args[..] {
        [wasm, folder] => (wasm, folder, false),
        [wasm, folder, option] if option == "--keep-names" => (wasm, folder, true),
        _ => bail!("usage: tomb-bindgen FILE.wasm FOLDER [--keep-names]"),
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(!keeps_names).remove_producers_section(true).generate(folder)
}
