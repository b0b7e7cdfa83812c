//! Contract: what the manual tells a user to type works.

#[cfg(target_os = "linux")]
mod commands;
mod links;
#[path = "../../page.rs"]
mod page;
mod samples;
#[cfg(target_os = "linux")]
mod shell;

use std::{fs, path::Path};

use page::{Page, checkout};

/// Puts the fixtures in a folder, as they are in the checkout, where the manual's reader stands.
fn copy_fixtures(folder: &Path) {
    for part in ["fixtures", "fixtures/rooms", "fixtures/theme"] {
        fs::create_dir_all(folder.join(part)).unwrap();
        for entry in fs::read_dir(checkout().join(part)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.join(part).join(entry.file_name())).unwrap();
            }
        }
    }
}

/// The file that a TOML sample is, if its first line says.
fn file_of(sample: &str) -> Option<&str> {
    sample
        .lines()
        .next()?
        .strip_prefix("# ")
        .filter(|name| name.ends_with(".toml") && !name.contains(' '))
}

#[test]
fn no_block_escapes_under_another_language() {
    for page in Page::all() {
        // A plugin's sample opens a window, so its doctest only compiles it.
        let is_plugin = page.path.starts_with("crates/bevy_tomb");
        for language in
            page.languages().filter(|&language| !(is_plugin && language == "rust,no_run"))
        {
            // Each binding's own checks run the sample in its README.
            let is_own = [("tomb-js", "js"), ("tomb-c", "c"), ("godot_tomb", "gdscript")]
                .iter()
                .any(|&(name, own)| {
                    own == language && page.path.starts_with(format!("crates/{name}"))
                });
            let is_known = is_own || ["rust", "sh", "toml", "text"].contains(&language);
            assert!(is_known, "{}: `{language}`", page.path.display());
        }
    }
}
