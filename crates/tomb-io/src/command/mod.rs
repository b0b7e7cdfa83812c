//! What the `tomb` and `tomb-demo` programs share. It is no part of the library's interface.

mod files;
mod named_files;
mod options;
#[cfg(not(target_family = "wasm"))]
pub mod signals;

pub use files::{Files, FilesError};
pub use named_files::{theme_files, theme_named_in};
pub use options::Options;
use tomb_art::BuiltIn;
use tomb_core::Seed;
use tomb_plan::Preset;

use crate::Difficulty;

/// The value of `--seed`. Any text is a seed, but one that reads as a range is a mistake.
pub fn one_seed(text: &str) -> Result<Seed, &'static str> {
    let is_number = |end: &str| end.trim_start_matches('=').trim().parse::<i128>().is_ok();
    match text.split_once("..").filter(|(first, end)| is_number(first) && is_number(end)) {
        Some(_) => Err("this is a range, not one seed; `tomb check --seeds` takes a range"),
        None => Ok(text.into()),
    }
}

/// The value of `--preset`.
pub fn preset(text: &str) -> Result<Preset, String> {
    one_of(text, Preset::ALL, Preset::name)
}

/// The value of `--difficulty`.
pub fn difficulty(text: &str) -> Result<Difficulty, String> {
    one_of(text, Difficulty::ALL, Difficulty::name)
}

fn one_of<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let found = all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(text.trim()));
    let names: Vec<_> = all.iter().copied().map(name).collect();
    found.ok_or_else(|| format!("expected one of {}", names.join(", ")))
}

/// The name of a built-in theme.
pub fn built_in_theme(text: &str) -> Result<BuiltIn, String> {
    crate::theme::built_in(text).ok_or_else(crate::theme::built_in_names)
}
