//! Runs the scripts in `tests/readers` on the packages that `cargo xtask readers` installs.

use std::{
    env, fs,
    io::{self, Seek, Write},
    path::Path,
    process::Command,
};

use serde_json::Value;
use tomb_core::Vec3;

/// What a script prints for a file, or `None` if its reader is not installed. With
/// `TOMB_REQUIRE_READERS` set, that is a failure.
pub(super) fn read(script: &str, file: &[u8]) -> Option<Value> {
    let (installer, list, program, options): (_, _, _, &[_]) = match script.ends_with(".py") {
        true => (
            "python3",
            "requirements.txt",
            if cfg!(windows) { "python" } else { "python3" },
            &["-c"],
        ),
        false => ("npm", "package.json", "node", &["--input-type=module", "--eval"]),
    };
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = |name| fs::read_to_string(own.join("tests/readers").join(name)).unwrap();
    let folder = own.join("../../target/readers").join(installer);
    if fs::read_to_string(folder.join("installed")).ok() != Some(source(list)) {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let message = format!("SKIPPED {test}: install its reader with `cargo xtask readers`\n");
        assert!(env::var_os("TOMB_REQUIRE_READERS").is_none(), "{message}");
        // Not `eprintln!`, whose output the harness hides when a test passes.
        io::stderr().write_all(message.as_bytes()).unwrap();
        return None;
    }
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(file).and_then(|()| input.rewind()).unwrap();
    // Both languages look in the current folder for what a script given as text imports.
    let mut command = Command::new(program);
    command.args(options).arg(source(script)).current_dir(folder).stdin(input);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::from_slice(&output.stdout).unwrap())
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub(super) fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

pub(super) fn vector(list: &Value) -> Vec3 {
    [0, 1, 2].map(|axis| number(&list[axis])).into()
}

pub(super) fn from_hex(value: &Value) -> Vec<u8> {
    let digits = text(value);
    (0..digits.len() / 2).map(|n| u8::from_str_radix(&digits[2 * n..][..2], 16).unwrap()).collect()
}
