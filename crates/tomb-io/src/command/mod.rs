//! What the `tomb` and `tomb-demo` programs share. It is no part of the library's interface.

mod files;
mod named_maps;
pub mod signals;

pub use files::{Files, FilesError};
use tomb_core::Seed;
use tomb_plan::Preset;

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
    let found = Preset::ALL.iter().find(|preset| preset.name().eq_ignore_ascii_case(text.trim()));
    let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
    found.copied().ok_or_else(|| format!("expected one of {}", names.join(", ")))
}
