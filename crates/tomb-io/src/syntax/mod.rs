//! TOML as people type it, for settings and level files.

pub(crate) mod document;
pub(crate) mod entry;
pub(crate) mod normalise;
