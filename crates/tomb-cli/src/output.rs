//! Results, notes and failures.

use std::{
    io::{self, Write},
    path::Path,
};

use tomb_io::{ReadError, command::FilesError};
use tomb_plan::{LevelError, SearchError, SettingsError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Files(#[from] FilesError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("cannot write {file}: the name must end in {endings}")]
    Format { file: String, endings: String },
    #[error("cannot write {file}: {cause}; try a smaller tomb or level")]
    TooLarge { file: String, cause: tomb_io::TooLarge },
    #[error("cannot write {file}: {cause}")]
    Write { file: String, cause: io::Error },
    #[error(transparent)]
    Tomb(#[from] tomb_embed::EmbedError),
    #[error(transparent)]
    Rules(#[from] tomb_game::GameError),
    #[error("{file}: {cause}")]
    Load { file: String, cause: tomb_game::LoadError },
    #[error(transparent)]
    Replay(#[from] tomb_game::ReplayError),
    #[error("the save and the replay are of different tombs")]
    OtherTomb,
    #[error("the check failed; faults: {0}")]
    Faults(usize),
    #[error("cannot start the worker threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Failure {
    pub(crate) fn unwritten(file: &Path, error: io::Error) -> Self {
        let file = file.display().to_string();
        match error.downcast() {
            Ok(cause) => Self::TooLarge { file, cause },
            Err(cause) => Self::Write { file, cause },
        }
    }

    pub(crate) fn exit_code(&self) -> u8 {
        match self {
            Self::Read(error) if error.is_io() => 1,
            Self::Files(FilesError::Unwritable { .. }) => 1,
            Self::Write { .. } | Self::Threads(_) | Self::Faults(_) => 1,
            Self::Replay(tomb_game::ReplayError::Diverged { .. }) => 1,
            Self::Read(_)
            | Self::Files(_)
            | Self::Rules(_)
            | Self::OtherTomb
            | Self::Load { .. }
            | Self::Replay(_)
            | Self::Settings(_)
            | Self::Level(_)
            | Self::Search(_)
            | Self::Format { .. }
            | Self::TooLarge { .. }
            | Self::Tomb(_) => 2,
        }
    }
}

/// Writes a line to standard error. If that is closed, the exit code is all that is left to say.
pub(crate) fn note(line: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(crate) fn print(text: &str) -> Result<(), Failure> {
    print_unless_closed(text).map(drop)
}

/// Returns whether anyone still reads.
pub(crate) fn print_unless_closed(text: &str) -> Result<bool, Failure> {
    let mut out = io::stdout().lock();
    let outcome = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    let is_read = outcome.is_ok();
    printed(outcome).map(|()| is_read)
}

pub(crate) fn printed(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        // A reader such as `head` may stop early, and has then had all that it wants.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Write { file: "to standard output".into(), cause })
        }
        _ => Ok(()),
    }
}

pub(crate) fn require_extension(file: &Path, extension: &'static str) -> Result<(), Failure> {
    let fits = file.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
    fits.then_some(()).ok_or_else(|| Failure::Format {
        file: file.display().to_string(),
        endings: format!("`.{extension}`"),
    })
}
