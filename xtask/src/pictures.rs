//! The demo, and the pictures and the story that stand in for it on a machine that cannot show it.

use std::{env, ffi::OsString, fs, process::Command};

use crate::cargo::{Outcome, build, build_viewer, run, target_folder};

/// The viewer's exit codes: for bad input, and when there is no display or adapter.
const BAD_INPUT: u8 = 2;
const UNAVAILABLE: u8 = 3;
const MAIN_VIEWS: &str = "entrance gallery shaft burial lake";
const OTHER_VIEWS: &str = "upper terrace corridor hall crypt shrine treasury cistern statues \
    archive storeroom embalming throne garden ossuary atrium colossus trap slab nest guardian desert portal \
    cavern lake underwater lava river door vault";
/// The options that `tomb` shares with the viewer.
const TOMB_OPTIONS: [&str; 8] =
    ["--level", "--plan", "--seed", "--preset", "--difficulty", "--config", "--set", "--theme"];

pub(crate) fn demo(args: &[OsString]) -> Outcome {
    match run(Command::new(build_viewer()?).args(args)) {
        Err(UNAVAILABLE) => eprintln!("So here are pictures of the tomb instead."),
        outcome => return outcome,
    }
    preview(args)?;
    match render(MAIN_VIEWS, args) {
        Err(UNAVAILABLE) => {
            eprintln!("The other pictures need a graphics adapter. Mesa's software one will do.")
        }
        outcome => outcome?,
    }
    eprintln!("And here is how the bot fares in it.");
    let peaceful = args.iter().filter(|arg| *arg == "--peaceful");
    run(Command::new(build("tomb")?).arg("play").args(options(args, &TOMB_OPTIONS)).args(peaceful))
}

pub(crate) fn gallery(args: &[OsString]) -> Outcome {
    preview(args)?;
    render(&format!("{MAIN_VIEWS} {OTHER_VIEWS}"), args)
}

fn preview(args: &[OsString]) -> Outcome {
    let mut tomb = Command::new(build("tomb")?);
    write("preview", tomb.arg("preview").args(options(args, &TOMB_OPTIONS)).arg("--output"))
}

/// Renders the exterior, and then those of some more views that the tomb has.
fn render(views: &str, args: &[OsString]) -> Outcome {
    let passed = options(args, &[&TOMB_OPTIONS[..], &["--size", "--view-distance"]].concat());
    let viewer = build_viewer()?;
    let shoot = |view: &str| {
        write(view, Command::new(&viewer).args(&passed).args(["--view", view, "--screenshot"]))
    };
    shoot("exterior")?;
    // The viewer says why, if the settings leave one out.
    views.split(' ').map(shoot).filter(|&outcome| outcome != Err(BAD_INPUT)).collect()
}

/// Runs a command that lacks only the name of the picture to write.
fn write(name: &str, command: &mut Command) -> Outcome {
    let folder = target_folder().join("gallery");
    fs::create_dir_all(&folder).map_err(|cause| {
        eprintln!("xtask: cannot make {}: {cause}", folder.display());
        1
    })?;
    let file = folder.join(name).with_extension("png");
    // Where this is not set, Mesa prints errors that do not matter.
    command.env("XDG_RUNTIME_DIR", env::var_os("XDG_RUNTIME_DIR").unwrap_or(folder.into()));
    run(command.arg(&file))?;
    println!("wrote {}", file.display());
    Ok(())
}

/// The options among `args` that have one of these names, each with its value.
fn options<'a>(args: &'a [OsString], names: &[&str]) -> Vec<&'a OsString> {
    let (mut args, mut kept) = (args.iter(), Vec::new());
    while let Some(arg) = args.next() {
        let text = arg.to_string_lossy();
        if names.contains(&&*text) {
            kept.extend([arg].into_iter().chain(args.next()));
        } else if text.split_once('=').is_some_and(|(name, _)| names.contains(&name)) {
            kept.push(arg);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_options_are_passed_on() {
        let args = ["--view", "shaft", "--seed", "--trace", "--trace", "--set=a=1", "--set", "b=2"]
            .map(OsString::from);
        assert_eq!(
            options(&args, &TOMB_OPTIONS),
            ["--seed", "--trace", "--set=a=1", "--set", "b=2"]
        );
    }
}
