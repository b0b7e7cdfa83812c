//! Puts a build's files in their places.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::fallible::{Fallible, about};

/// Makes a folder, with nothing left in it of an earlier build.
pub(crate) fn empty(folder: &Path) -> Fallible {
    if folder.exists() {
        fs::remove_dir_all(folder).map_err(about(folder))?;
    }
    fs::create_dir_all(folder).map_err(about(folder))
}

/// A folder's files whose names end in one of these ways, in order.
pub(crate) fn ending_in(folder: &Path, endings: &[&str]) -> Fallible<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(about(folder))?;
    files.retain(|file| file.is_file());
    files.retain(|file| endings.iter().any(|ending| file.to_string_lossy().ends_with(ending)));
    files.sort();
    Ok(files)
}

/// Copies those files to another folder, which it makes if need be.
pub(crate) fn copy(from: &Path, endings: &[&str], to: &Path) -> Fallible {
    fs::create_dir_all(to).map_err(about(to))?;
    ending_in(from, endings)?.iter().try_for_each(|file| {
        let copy = to.join(file.file_name().unwrap_or_default());
        fs::copy(file, &copy).map(drop).map_err(about(&copy))
    })
}

/// Writes the first sample in a language from a folder's README to a file, between two texts.
pub(crate) fn write_sample(
    folder: &Path,
    language: &str,
    around: [&str; 2],
    to: &Path,
) -> Fallible {
    let readme = folder.join("README.md");
    let page = fs::read_to_string(&readme).map_err(about(&readme))?;
    let sample = page.split("```").find_map(|block| block.strip_prefix(&format!("{language}\n")));
    let sample = sample.ok_or(format!("{} has no `{language}` sample", readme.display()))?;
    fs::write(to, around.join(sample)).map_err(about(to))
}
