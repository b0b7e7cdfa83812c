//! Contract: a full disk is reported plainly and costs no file, and a closed pipe is survived.

#![cfg(target_os = "linux")]

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

/// The exit code and standard error of a shell's line, in which `tomb` is our command on a level.
fn run(folder: &Path, line: &str, out: impl Into<Stdio>) -> (Option<i32>, String) {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/temple-court.toml");
    let script = format!(r#"tomb() {{ "$TOMB" --level "$LEVEL" "$@"; }}; {line}"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).envs([("TOMB", env!("CARGO_BIN_EXE_tomb")), ("LEVEL", level)]);
    let output = shell.current_dir(folder).stdout(out).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_file_that_does_not_fit_leaves_the_old_one_and_nothing_else() {
    let exports = ["a.npy", "a.vox", "a.schem", "a.glb", "a.json"].map(|name| ("export -o", name));
    let others = [
        ("preview -o", "a.png"),
        ("play --stop-at 1 --save", "a.save"),
        ("play --stop-at 1 --record", "a.replay"),
    ];
    for (command, name) in exports.into_iter().chain(others) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, "old").unwrap();
        let (code, err) =
            run(folder.path(), &format!("ulimit -f 1; tomb {command} {name}"), Stdio::null());
        let cause = format!("tomb: cannot write {name}: File too large");
        assert!(code == Some(1) && err.contains(&cause), "{name}: {code:?} {err}");
        assert_eq!(fs::read(file).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn full_standard_output_is_an_error_and_closed_is_none() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["config", "info", "check", "--help", "--version", "play --stop-at 1 --save s"] {
        let (code, err) = run(folder.path(), &format!("tomb {command} >/dev/full"), Stdio::null());
        let cause = "tomb: cannot write to standard output: No space left";
        assert!(code == Some(1) && err.contains(cause), "{command}: {code:?} {err}");

        let (_, closed) = std::io::pipe().unwrap();
        let (code, err) = run(folder.path(), &format!("tomb {command}"), closed);
        assert!(code == Some(0) && !err.contains("cannot"), "{command}: {code:?} {err}");
    }
    assert!(tomb_io::read_save(folder.path().join("s")).is_ok());
}
