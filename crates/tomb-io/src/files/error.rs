use std::fmt;

/// A cause can quote the file, and is cut to this many characters.
const LONGEST_CAUSE: usize = 600;

/// Where something was given: a file and a line, or a command-line argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) source: String,
    pub(crate) line: Option<usize>,
}

impl Place {
    pub(crate) fn whole(source: impl fmt::Display) -> Self {
        Self { source: source.to_string().replace(char::is_control, " "), line: None }
    }

    /// Whatever it quotes, it is one line that a terminal only shows.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> ReadError {
        let cause: String = cause.to_string().chars().take(LONGEST_CAUSE).collect();
        let cause = cause.replace(char::is_control, " ");
        ReadError { place: self.clone(), cause, keys: Vec::new(), unreadable: false }
    }
}

/// Why a file could not be read. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", place.source, place.line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ReadError {
    place: Place,
    cause: String,
    keys: Vec<String>,
    unreadable: bool,
}

impl ReadError {
    pub(crate) fn unreadable(place: &Place, cause: &std::io::Error) -> Self {
        Self { unreadable: true, ..place.error(format_args!("cannot read the file: {cause}")) }
    }

    /// The same error, as met by the line that named the file.
    pub(crate) fn named_at(self, place: Place) -> Self {
        Self { place, cause: self.to_string(), ..self }
    }

    pub(crate) fn about(self, keys: &[impl ToString]) -> Self {
        Self { keys: keys.iter().map(ToString::to_string).collect(), ..self }
    }

    /// What is wrong, without where it was given.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The settings or rules that conflict, or the one that an assignment was refused for.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// The line at fault, counted from 1, if the fault is in one line of a file.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// Whether the file could not be read at all, rather than being wrong.
    pub fn is_io(&self) -> bool {
        self.unreadable
    }
}
