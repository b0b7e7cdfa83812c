//! Standard output and standard error, either of which may be full or closed.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::Context;

/// Writes a line of results. A reader such as `head` may stop early, which is no error.
pub(crate) fn print(line: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
