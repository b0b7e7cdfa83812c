//! The files that other files name.

use std::path::{Path, PathBuf};

use toml::de::DeValue;

use crate::{
    files::text,
    syntax::{document::Document, entry::Entry},
    vox,
};

/// The map of a level file, or those of a settings file's rooms. Of a file that cannot be read it
/// gives none: the reader itself says why.
pub(crate) fn maps_named_in(path: &Path) -> Vec<PathBuf> {
    // A pipe can be read only once.
    let Some(text) = path.is_file().then(|| text::read(path, "").ok()).flatten() else {
        return Vec::new();
    };
    let document = Document::new("", &text);
    let root = DeValue::Table(document.parse().unwrap_or_default());
    let entries = Entry::root(&document, &root).entries().unwrap_or_default();
    let rooms = entries.iter().filter(|entry| entry.is("rooms")).flat_map(Entry::one_or_more);
    let files =
        rooms.flat_map(|room| room.entries().unwrap_or_default()).filter(|entry| entry.is("file"));
    let names = entries.iter().copied().filter(|entry| entry.is("map")).chain(files);
    names.flat_map(|name| vox::path_in(&name, path.parent().unwrap_or(path))).collect()
}
