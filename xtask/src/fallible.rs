//! Steps that fail with a message, which is printed once at the end.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::cargo::Outcome;

pub(crate) type Fallible<T = ()> = Result<T, String>;

pub(crate) fn report(result: Fallible) -> Outcome {
    result.map_err(|cause| {
        eprintln!("xtask: {cause}");
        1
    })
}

/// Runs a command, and shows all that it prints.
pub(crate) fn run(command: &mut Command) -> Fallible {
    stdout_of(command.stdout(Stdio::inherit())).map(drop)
}

pub(crate) fn stdout_of(command: &mut Command) -> Fallible<Vec<u8>> {
    let program = PathBuf::from(command.get_program());
    let output = command.stderr(Stdio::inherit()).output().map_err(about(&program))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(format!("{} stopped with {}", program.display(), output.status))
    }
}

pub(crate) fn about(path: &Path) -> impl Fn(io::Error) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

/// Which of some checks the names ask for. With no names, that is all.
pub(crate) fn chosen<const N: usize>(checks: [&str; N], names: &[OsString]) -> Fallible<[bool; N]> {
    if let Some(name) = names.iter().find(|name| !checks.iter().any(|check| name == check)) {
        let (name, checks) = (name.display(), checks.join(", "));
        return Err(format!("there is no check `{name}`; expected one of {checks}"));
    }
    Ok(checks.map(|check| names.is_empty() || names.iter().any(|name| name == check)))
}
