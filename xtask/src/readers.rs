//! Readers that others wrote, with which the tests check our exports.

use std::{fs, io, process::Command};

use crate::cargo::{Outcome, run, workspace};

/// Each list of pinned versions, and the command that installs them into the current folder.
const LISTS: [(&str, &str); 2] = [
    (
        "package.json",
        "npm install --prefix . --no-package-lock --ignore-scripts --no-audit --no-fund",
    ),
    ("requirements.txt", "python3 -m pip install --quiet --no-deps --target . -r requirements.txt"),
];

/// Windows finds only `.exe` files by their stem, and its Python has no `3` in its name.
fn executable(program: &str) -> &str {
    match program {
        "npm" if cfg!(windows) => "npm.cmd",
        "python3" if cfg!(windows) => "python",
        _ => program,
    }
}

/// Runs a module of those that pip has installed.
pub(crate) fn python(module: &str) -> Command {
    let mut python = Command::new(executable("python3"));
    python.args(["-m", module]).env("PYTHONPATH", workspace().join("target/readers/python3"));
    python
}

/// Installs each list into a folder of `target/readers`, unless it is there already.
pub(crate) fn install() -> Outcome {
    for (list, line) in LISTS {
        let mut words = line.split(' ');
        let program = words.next().unwrap_or_default();
        let folder = workspace().join("target/readers").join(program);
        let failed = |cause: io::Error| {
            eprintln!("xtask: cannot install {list} into {}: {cause}", folder.display());
            1
        };
        let pins = workspace().join("crates/tomb-io/tests/readers").join(list);
        let pins = fs::read(pins).map_err(failed)?;
        // Written last, so that a broken install does not count. The tests look for it too.
        let receipt = folder.join("installed");
        if fs::read(&receipt).is_ok_and(|installed| installed == pins) {
            continue;
        }
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(failed)?;
        }
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(folder.join(list), &pins))
            .map_err(failed)?;
        run(Command::new(executable(program)).args(words).current_dir(&folder))?;
        fs::write(receipt, pins).map_err(failed)?;
    }
    Ok(())
}
