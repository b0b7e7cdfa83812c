//! Saves, in the page's storage.

use std::{io, path::Path};

use anyhow::anyhow;
use tomb_game::Snapshot;

use super::page;

/// What has become of a save that could not be written.
pub(crate) const UNSAVED: &str = "Download your save from the menu before you close this page";

pub(crate) fn read_save(file: &Path) -> anyhow::Result<Snapshot> {
    let name = file.to_string_lossy();
    let bytes = page::with(|page| page.read(&name)).map_err(cause)?;
    Ok(tomb_io::save_from_bytes(&name, &bytes)?)
}

pub(crate) fn write(
    file: &Path,
    fill: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    page::with(|page| page.write(&file.to_string_lossy(), bytes)).map_err(cause)
}

fn cause(error: js_sys::Error) -> anyhow::Error {
    anyhow!(String::from(error.message()))
}
