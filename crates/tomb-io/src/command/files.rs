//! Keeps a program's outputs off its inputs and off each other.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::named_files::{files_named_in, theme_files};
use crate::files::atomic::destination;

/// Why a program must not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FilesError {
    /// An output is also another of its files.
    #[error("cannot write {}: `{option}` would replace {other}", file.display())]
    Clash {
        /// The output.
        file: PathBuf,
        /// The option that names it.
        option: &'static str,
        /// What else the file is.
        other: String,
    },
    /// An output cannot be written.
    #[error("cannot write {}: {cause}", file.display())]
    Unwritable {
        /// The output.
        file: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

/// The files that one run of a program reads and writes.
#[derive(Debug, Default)]
pub struct Files {
    /// Each with the option that leads to it, and what to call it.
    taken: Vec<(PathBuf, &'static str, String)>,
}

impl Files {
    /// Notes an input, if it is given.
    pub fn reads(&mut self, option: &'static str, file: Option<&Path>) -> &mut Self {
        self.taken
            .extend(file.map(|file| (file.into(), option, format!("the file of `{option}`"))));
        self
    }

    /// Notes a settings file or a level, and the files that it names.
    pub fn reads_with_maps(&mut self, option: &'static str, file: Option<&Path>) -> &mut Self {
        for map in file.map(files_named_in).unwrap_or_default() {
            self.taken.push((map, option, format!("a file that the file of `{option}` names")));
        }
        self.reads(option, file)
    }

    /// Notes the files of `--theme`.
    pub fn reads_theme(&mut self, theme: Option<&Path>) -> &mut Self {
        let files = theme.map(theme_files).unwrap_or_default().into_iter();
        self.taken.extend(files.map(|file| (file, "--theme", "a file of `--theme`".to_owned())));
        self
    }

    /// Checks that an output is none of the files so far, however it is spelled, and can be written.
    /// Only the file of the option `may_replace` is exempt.
    pub fn writes(
        &mut self,
        option: &'static str,
        file: Option<&Path>,
        may_replace: Option<&str>,
    ) -> Result<&mut Self, FilesError> {
        // A device or a pipe takes any number of writers, and loses nothing.
        let is_special = |path: &&Path| path.exists() && !path.is_file() && !path.is_dir();
        let Some(file) = file.filter(|file| !is_special(file)) else { return Ok(self) };
        let mut others = self.taken.iter().filter(|taken| Some(taken.1) != may_replace);
        if let Some((.., other)) = others.find(|taken| is_same(&taken.0, file)) {
            return Err(FilesError::Clash { file: file.into(), option, other: other.clone() });
        }
        let cause = match destination(file) {
            Ok(_) => return Ok(self.reads(option, Some(file))),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                io::Error::new(cause.kind(), "its folder does not exist")
            }
            Err(cause) => cause,
        };
        Err(FilesError::Unwritable { file: file.into(), cause })
    }
}

fn is_same(first: &Path, second: &Path) -> bool {
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second).unwrap_or(false);
    }
    // Files that are not there yet can be told apart only by name, whose case these systems ignore.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let name = |path| {
        let path = destination(path).ok()?.into_os_string();
        Some(if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path })
    };
    !first.exists() && name(first).is_some_and(|stem| Some(stem) == name(second))
}
