//! Saves and other output, on the disk.

use std::path::Path;

use anyhow::Context;
use tomb_io::command::signals;
pub(crate) use tomb_io::read_save;

/// What has become of a save that could not be written.
pub(crate) const UNSAVED: &str = "Nothing was saved";

pub(crate) fn write(
    file: &Path,
    fill: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> anyhow::Result<()> {
    signals::defer();
    tomb_io::write_atomically(file, fill)
        .with_context(|| format!("cannot write {}", file.display()))
}
