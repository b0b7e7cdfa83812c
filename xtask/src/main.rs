//! The developer's commands, run as `cargo xtask COMMAND`.

mod c;
mod cargo;
mod cross;
mod fallible;
mod files;
mod godot;
mod pictures;
mod readers;
mod toolchain;
mod web;

use std::{env, process::ExitCode};

use cargo::{Outcome, cargo};

const USAGE: &str = "\
usage: cargo xtask COMMAND [ARGS]

  demo [ARGS]      walk through a tomb; `cargo xtask demo --help` lists the options
  test [ARGS]      run the tests
  readers          install the other programs' readers that the export tests use
  lint             check formatting, clippy and the API docs
  extras           lint and test the benchmarks and the Bevy plugin, and lint the Godot add-on
  cross [NAME..]   linux: compare seeds and a recorded game on x86-64 and aarch64
                   wasm, windows: the same in Node.js, and under Wine with the command line
                   compile: check both programs and the libraries for Windows and macOS
  web [--build]    build the site into target/web, and serve it unless --build
  web --test [NAME..]
                   build and lint the site, and run its tests in Chromium
  web --bench      measure the npm package beside native code
  c [--test]       build the C library into target/c, or test it from C and C#
  godot --build    build the Godot add-on and its sample into target/godot
  godot [NAME..]   check them in Godot: play, walk, pictures
  outside [NAME]   use the packages and the last commit as a user would, and run the manual's
                   long commands
  gallery [ARGS]   render every named view into target/gallery
  bench [--json] [NAME..]
                   measure our code beside its peers
  budgets [NAME..] measure threads, large tombs and busy game steps";

fn main() -> ExitCode {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let (command, args) =
        args.split_first().map_or((None, &[][..]), |(first, rest)| (first.to_str(), rest));
    let outcome = match command {
        Some("demo") => pictures::demo(args),
        Some("gallery") => pictures::gallery(args),
        Some("test") => cargo::run(cargo("test --locked --no-fail-fast").args(args)),
        Some("readers") if args.is_empty() => readers::install(),
        Some("cross") => fallible::report(cross::check(args)),
        Some("web") => match args {
            [] => fallible::report(web::build().and_then(|()| web::serve())),
            [only] if only == "--build" => fallible::report(web::build()),
            [only] if only == "--bench" => fallible::report(web::explorer::bench()),
            [test, names @ ..] if test == "--test" => fallible::report(web::test(names)),
            _ => usage(),
        },
        Some("c") => match args {
            [] => fallible::report(c::build()),
            [only] if only == "--test" => fallible::report(c::test()),
            _ => usage(),
        },
        Some("godot") => match args {
            [only] if only == "--build" => fallible::report(godot::build()),
            names => fallible::report(godot::check(names)),
        },
        Some("outside") => {
            let packages = "--package xtask --package tomb-manual";
            let tests = &format!("test --locked {packages} -- --ignored --test-threads 1");
            cargo::run(cargo(tests).args(args))
        }
        Some("extras") if args.is_empty() => extras(),
        Some("lint") if args.is_empty() => lint(),
        Some("bench") => {
            cargo::run(cargo("run --locked --release --package tomb-benches --").args(args))
        }
        Some("budgets") => {
            let run = "run --locked --release --package tomb-benches --features budgets";
            cargo::run(cargo(&format!("{run} --bin budgets --")).args(args))
        }
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            Ok(())
        }
        _ => usage(),
    };
    outcome.map_or_else(ExitCode::from, |()| ExitCode::SUCCESS)
}

fn usage() -> Outcome {
    eprintln!("{USAGE}");
    Err(2)
}

fn lint() -> Outcome {
    cargo::run(&mut cargo("fmt --all --check"))?;
    cargo::run(&mut cargo("clippy --locked --all-targets -- --deny warnings"))?;
    cargo::run(&mut cargo("clippy --locked --package tomb-bindgen -- --deny warnings"))?;
    for feature in ["import", "export", "game"] {
        let alone = format!("--package tomb-io --no-default-features --features {feature}");
        cargo::run(&mut cargo(&format!("clippy --locked {alone} -- --deny warnings")))?;
    }
    cargo::run(cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "--deny warnings"))
}

/// With clippy as the compiler, one build both lints and tests. The packages are apart because Bevy
/// would switch on features of the dependencies that it shares with the rest.
fn extras() -> Outcome {
    readers::install()?;
    cargo::run(
        readers::python("gdtoolkit.linter").arg(cargo::workspace().join("crates/godot_tomb")),
    )?;
    cargo::run(&mut cargo("clippy --locked --package godot_tomb -- --deny warnings"))?;
    ["tomb-benches --all-targets --features budgets", "bevy_tomb"].into_iter().try_for_each(
        |what| {
            let mut test = cargo(&format!("test --locked --no-fail-fast --package {what}"));
            test.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
            // `cargo clippy` ends each argument so.
            cargo::run(test.env("CLIPPY_ARGS", "--deny=warnings__CLIPPY_HACKERY__"))
        },
    )
}
