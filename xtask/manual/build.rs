//! Makes one test of each page's Rust samples, which run in order. A crate's README needs none, as
//! it is a doctest.

#[allow(dead_code, reason = "the tests use the rest")]
mod page;

use std::{env, fs, path::Path};

use page::{Page, checkout};

fn main() {
    for watched in ["docs", "README.md"] {
        println!("cargo::rerun-if-changed={}", checkout().join(watched).display());
    }
    let mut tests = String::new();
    for page in Page::all().iter().filter(|page| !page.path.starts_with("crates")) {
        let code: String = page.blocks("rust").collect();
        let name = page.path.file_stem().unwrap().to_string_lossy().replace('-', "_");
        if !code.is_empty() {
            tests += &format!(
                "#[test]\nfn {}() -> Result<(), Box<dyn std::error::Error>> {{\n\
                 enter_scratch_folder();\n{code}Ok(())\n}}\n",
                name.to_lowercase()
            );
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("samples.rs"), tests).unwrap();
}
