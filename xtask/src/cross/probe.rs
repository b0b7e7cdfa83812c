//! Runs `xtask/probe` on each platform, and compares what it prints.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
    thread,
};

use super::{
    compare, folder,
    platform::{NATIVE, Platform},
};
use crate::{
    cargo::workspace,
    fallible::{Fallible, about, stdout_of},
    toolchain::Toolchain,
};

const PROBE: [&str; 2] = ["tomb-probe"; 2];

/// The first platform is the native one.
pub(super) fn check(toolchain: &Toolchain, platforms: &[Platform]) -> Fallible {
    let catalogue = workspace().join("fixtures/seeds.txt");
    let catalogue = fs::read_to_string(&catalogue).map_err(about(&catalogue))?;

    eprintln!("recording a game on {}", NATIVE.name);
    let recording = stdout_of(NATIVE.program(toolchain, PROBE)?.arg("record"))?;
    let replay = folder().join("game.replay");
    fs::create_dir_all(folder())
        .and_then(|()| fs::write(&replay, recording))
        .map_err(about(&replay))?;

    let reports = reports(toolchain, platforms, &replay)?;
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
    platforms: &[Platform],
    replay: &Path,
) -> Fallible<Vec<(&'static str, Fallible<String>)>> {
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for platform in platforms {
            eprintln!("building and running {}", platform.name);
            let mut probe = platform.program(toolchain, PROBE)?;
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
