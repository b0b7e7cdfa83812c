//! Checks for other platforms, which are emulated.

mod command_line;
mod compare;
mod platform;
mod probe;

use std::{
    env::consts::{ARCH, OS},
    ffi::OsString,
    path::PathBuf,
};

use platform::{ARM, NATIVE, NO_AVX2, WASM, WINDOWS};

use crate::{
    cargo::{cargo, workspace},
    fallible::{Fallible, chosen, run},
    toolchain::Toolchain,
};

/// Those that cannot be linked or run here.
const ONLY_COMPILED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Runs the checks of these names, or all.
pub(crate) fn check(names: &[OsString]) -> Fallible {
    let [linux, wasm, windows, compile] = chosen(["linux", "wasm", "windows", "compile"], names)?;
    if (ARCH, OS) != ("x86_64", "linux") {
        return Err("`cross` runs on x86-64 Linux, and emulates the other platforms".into());
    }
    let wanted = [(NATIVE, true), (NO_AVX2, linux), (ARM, linux), (WASM, wasm), (WINDOWS, windows)];
    let platforms =
        Vec::from_iter(wanted.into_iter().filter_map(|(it, is_on)| is_on.then_some(it)));
    let (toolchain, compiled) = (Toolchain::find()?, ONLY_COMPILED.into_iter().filter(|_| compile));
    let targets = platforms.iter().filter_map(|platform| platform.target).chain(compiled.clone());
    let lacks = platforms.iter().map(|it| it.lack()).chain(targets.map(|it| toolchain.lack(it)));
    let lacks: Vec<_> = lacks.flatten().collect();
    if !lacks.is_empty() {
        return Err(lacks.join("\nxtask: "));
    }

    if platforms.len() > 1 {
        probe::check(&toolchain, &platforms)?;
    }
    if windows {
        command_line::check(&toolchain)?;
    }
    for target in compiled {
        let mut check = cargo("check --quiet --locked");
        toolchain.aim(&mut check, target, &folder().join("foreign"))?;
        run(&mut check)?;
        println!("{target}: compiles");
    }
    Ok(())
}

fn folder() -> PathBuf {
    workspace().join("target/cross")
}
