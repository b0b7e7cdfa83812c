//! The files that other files name.

use std::path::{Path, PathBuf};

use toml::de::DeValue;

use crate::{
    files::text,
    syntax::{document::Document, entry::Entry},
    theme, vox,
};

/// All files that a theme is read from, as far as it can be read. A built-in one has none.
pub fn theme_files(name_or_path: &Path) -> Vec<PathBuf> {
    let mut reader = theme::Reader::default();
    // A pipe can be read only once.
    if name_or_path.is_file() || !name_or_path.exists() {
        _ = reader.named(name_or_path, Path::new(""));
    }
    reader.files
}

/// The theme file that a settings file names, if it does.
pub fn theme_named_in(path: &Path) -> Option<PathBuf> {
    let is_ours = |entry: &Entry| entry.text().ok().and_then(theme::built_in).is_some();
    paths_in(path, |mut entries| {
        entries.retain(|entry| entry.is("theme") && !is_ours(entry));
        entries
    })
    .pop()
}

/// The map of a level file, or those of a settings file's rooms and the files of its theme.
pub(crate) fn files_named_in(path: &Path) -> Vec<PathBuf> {
    let maps = paths_in(path, |entries| {
        let rooms = entries.iter().filter(|entry| entry.is("rooms")).flat_map(Entry::one_or_more);
        let files = rooms
            .flat_map(|room| room.entries().unwrap_or_default())
            .filter(|entry| entry.is("file"));
        entries.iter().copied().filter(|entry| entry.is("map")).chain(files).collect()
    });
    [maps, theme_named_in(path).as_deref().map(theme_files).unwrap_or_default()].concat()
}

/// Of a file that cannot be read it gives none: the reader itself says why.
fn paths_in(path: &Path, pick: impl for<'a> Fn(Vec<Entry<'a>>) -> Vec<Entry<'a>>) -> Vec<PathBuf> {
    // A pipe can be read only once.
    let Some(text) = path.is_file().then(|| text::read(path, "").ok()).flatten() else {
        return Vec::new();
    };
    let document = Document::new("", &text);
    let root = DeValue::Table(document.parse().unwrap_or_default());
    let names = pick(Entry::root(&document, &root).entries().unwrap_or_default());
    names.iter().flat_map(|name| vox::path_in(name, path.parent().unwrap_or(path))).collect()
}
