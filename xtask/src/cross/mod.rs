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

use platform::{NATIVE, OTHERS, WINDOWS};

use crate::{
    cargo::{cargo, workspace},
    fallible::{Fallible, chosen, run},
    toolchain::Toolchain,
};

/// Those that cannot be linked or run here.
const ONLY_COMPILED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Runs the checks of these names, or all.
pub(crate) fn check(names: &[OsString]) -> Fallible {
    let [probe, windows, compile] = chosen(["probe", "windows", "compile"], names)?;
    if (ARCH, OS) != ("x86_64", "linux") {
        return Err("`cross` runs on x86-64 Linux, and emulates the other platforms".into());
    }
    let others = OTHERS.into_iter().filter(|_| probe).chain(windows.then_some(WINDOWS));
    let platforms = Vec::from_iter([NATIVE].into_iter().chain(others));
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
        let mut check = cargo("check --quiet --locked --all-targets");
        toolchain.aim(&mut check, target, &folder().join("foreign"))?;
        run(&mut check)?;
        println!("{target}: compiles");
    }
    Ok(())
}

fn folder() -> PathBuf {
    workspace().join("target/cross")
}
