//! Runs `xtask/probe` on each platform, and compares what it prints.

mod compare;
mod platform;

use std::{
    env::consts::{ARCH, OS},
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use platform::{NATIVE, Platform};

use crate::{
    cargo::{self, cargo, target_folder, workspace},
    fallible::{Fallible, about, stdout_of},
    toolchain::Toolchain,
};

pub(crate) fn check() -> Fallible {
    if (ARCH, OS) != ("x86_64", "linux") {
        return Err("`cross` runs on x86-64 Linux, and emulates the other platforms".into());
    }
    let toolchain = Toolchain::find()?;
    let lacks = |it: &Platform| [it.lack(), it.target.and_then(|it| toolchain.lack(it))];
    let lacks: Vec<_> = platform::ALL.iter().flat_map(lacks).flatten().collect();
    if !lacks.is_empty() {
        return Err(lacks.join("\nxtask: "));
    }
    let catalogue = workspace().join("fixtures/seeds.txt");
    let catalogue = fs::read_to_string(&catalogue).map_err(about(&catalogue))?;

    eprintln!("recording a game on {}", NATIVE.name);
    let recording = stdout_of(NATIVE.probe(&build(&toolchain, &NATIVE)?).arg("record"))?;
    let replay = folder().join("game.replay");
    fs::create_dir_all(folder())
        .and_then(|()| fs::write(&replay, recording))
        .map_err(about(&replay))?;

    let reports = reports(&toolchain, &replay)?;
    let native = reports[0].1.as_ref().map_err(|cause| format!("{}: {cause}", reports[0].0))?;
    print!("{}", native.strip_prefix(&catalogue).unwrap_or_default());
    let mut failures = 0;
    for (name, report) in &reports {
        let fault = match report {
            Ok(report) => compare::fault(report, &catalogue, native),
            Err(cause) => Some(cause.clone()),
        };
        println!("{name}: {}", fault.as_deref().unwrap_or("the same"));
        failures += u32::from(fault.is_some());
    }
    match failures {
        0 => Ok(()),
        _ => Err(format!("{failures} of {} runs failed or differ", reports.len())),
    }
}

/// Each run's name and what it printed, the native run first. One runs while the next builds.
fn reports(
    toolchain: &Toolchain,
    replay: &Path,
) -> Fallible<Vec<(&'static str, Fallible<String>)>> {
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for platform in &platform::ALL {
            eprintln!("building and running {}", platform.name);
            let mut probe = platform.probe(&build(toolchain, platform)?);
            probe.stdin(File::open(replay).map_err(about(replay))?);
            runs.push((platform.name, scope.spawn(move || report_of(&mut probe))));
        }
        let ended = runs.into_iter().map(|(name, run)| (name, run.join().expect("never panics")));
        Ok(ended.collect())
    })
}

/// What a probe printed. If it stopped, its last words follow, so that both can be read in one place.
fn report_of(probe: &mut Command) -> Fallible<String> {
    let output = probe.output().map_err(about(Path::new(probe.get_program())))?;
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    if output.status.success() {
        Ok(report.into_owned())
    } else {
        Err(format!("stopped with {}\n{}", output.status, errors.trim()))
    }
}

/// Returns the folder that the probe is in.
fn build(toolchain: &Toolchain, platform: &Platform) -> Fallible<PathBuf> {
    let Some(target) = platform.target else {
        // It shares the tests' build, and their other level of optimisation.
        cargo::build("tomb-probe").map_err(|_| "the probe cannot be built")?;
        return Ok(target_folder().join("debug"));
    };
    let mut build = cargo("build --quiet --locked --package tomb-probe --release --config");
    build.arg(workspace().join("xtask/probe/profiles.toml"));
    let folder = folder().join("foreign");
    toolchain.aim(&mut build, target, &folder)?;
    if let Some(linker) = platform.linker {
        build.arg("--config").arg(format!("target.{target}.linker='{linker}'"));
    }
    stdout_of(&mut build)?;
    Ok(folder.join(target).join("release"))
}

fn folder() -> PathBuf {
    workspace().join("target/cross")
}
