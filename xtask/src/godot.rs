//! The Godot add-on, and the checks that run in Godot itself.

use std::{
    env::{self, consts},
    ffi::OsString,
    fs,
    path::PathBuf,
    process::Command,
};

use crate::{
    cargo::{self, cargo, target_folder, workspace},
    fallible::{Fallible, about, chosen, run},
    files,
};

/// A seed for each of five forms.
const TOMBS: [(&str, &str); 5] =
    [("7", "stepped"), ("1", "smooth"), ("2", "bent"), ("3", "ziggurat"), ("4", "temple")];

/// The sample project, with the add-on in `addons/tomb`.
pub(crate) fn build() -> Fallible {
    assemble("godot").map(|project| println!("{}", project.display()))
}

fn assemble(name: &str) -> Fallible<PathBuf> {
    run(&mut cargo("build --locked --profile addon --package godot_tomb"))?;
    let (source, project) = (workspace().join("crates/godot_tomb"), target_folder().join(name));
    let (addon, library) =
        (project.join("addons/tomb"), format!("godot_tomb{}", consts::DLL_SUFFIX));
    files::empty(&addon)?;
    files::copy(&target_folder().join("addon"), &[&library], &addon)?;
    files::copy(&source.join("addon"), &[""], &addon)?;
    files::copy(&source, &["README.md", "LICENSE-APACHE", "LICENSE-MIT"], &addon)?;
    files::copy(&source.join("sample"), &[""], &project)?;
    Ok(project)
}

/// Runs the checks of these names, or all. Pictures need a display.
pub(crate) fn check(names: &[OsString]) -> Fallible {
    let [play, walk, pictures] = chosen(["play", "walk", "pictures"], names)?;
    let godot = Godot::find()?;
    let project = assemble("godot-checks")?;
    let (source, scripts) = (workspace().join("crates/godot_tomb"), project.join("checks"));
    files::copy(&source.join("checks"), &[".gd"], &scripts)?;
    files::write_sample(&source, "gdscript", ["extends Node\n", ""], &scripts.join("sample.gd"))?;
    let tomb = cargo::build("tomb").map_err(|_| "the command line cannot be built")?;
    let exported = if walk { &TOMBS[..] } else { &TOMBS[..usize::from(pictures)] };
    for (seed, form) in exported {
        let mut export = Command::new(&tomb);
        export.args(["export", "--seed", seed, "--set", &format!("monument.form={form}")]);
        export.args(Some("--land").filter(|_| *seed == TOMBS[0].0));
        run(export.arg("-o").arg(project.join(format!("{form}.glb"))))?;
    }
    // A headless Godot crashes as it exits if it had to discover an extension.
    let known = project.join(".godot/extension_list.cfg");
    fs::create_dir_all(project.join(".godot"))
        .and_then(|()| fs::write(&known, "res://addons/tomb/tomb.gdextension\n"))
        .map_err(about(&known))?;
    let godot = Godot { project, ..godot };
    godot.run("--headless --import", &[], "")?;

    let script = |name: &str| format!("--fixed-fps 60 --script checks/{name}.gd");
    if play {
        godot.run(&format!("--headless {}", script("play")), &[], "maze.floors")?;
        godot.run(&format!("--headless {}", script("readme")), &[], "")?;
    }
    for (index, (seed, form)) in exported.iter().enumerate() {
        let (file, settings) = (format!("res://{form}.glb"), format!("monument.form='{form}'"));
        for (source, level) in [("glb", &[&*file][..]), ("node", &[seed, "default", &settings])] {
            for physics in ["Jolt Physics", "GodotPhysics3D"].iter().filter(|_| walk) {
                godot.in_physics(physics, || {
                    let checks = if source == "glb" && index == 1 {
                        &["walk", "slopes"][..]
                    } else {
                        &["walk"]
                    };
                    checks.iter().try_for_each(|check| {
                        godot.run(&format!("--headless {}", script(check)), level, "")
                    })
                })?;
            }
            let renderers = ["forward_plus", "gl_compatibility"];
            for renderer in renderers.iter().filter(|_| index == 0 && pictures) {
                let picture =
                    godot.project.with_file_name(format!("godot-{source}-{renderer}.png"));
                let options = format!(
                    "--rendering-method {renderer} --audio-driver Dummy --resolution 640x360"
                );
                let options = format!("{options} {}", script("pictures"));
                godot.run(&options, &[&[&*picture.to_string_lossy()], level].concat(), "")?;
            }
        }
    }
    Ok(())
}

struct Godot {
    program: PathBuf,
    project: PathBuf,
}

impl Godot {
    fn find() -> Fallible<Self> {
        let program = PathBuf::from(env::var_os("GODOT").unwrap_or("godot".into()));
        let version = Command::new(&program).arg("--version").output();
        if !version.is_ok_and(|version| version.stdout.starts_with(b"4.")) {
            return Err("this needs Godot 4: put `godot` on the path, or set GODOT to it".into());
        }
        Ok(Self { program, project: PathBuf::new() })
    }

    fn in_physics(&self, engine: &str, work: impl FnOnce() -> Fallible) -> Fallible {
        let file = self.project.join("override.cfg");
        fs::write(&file, format!("physics/3d/physics_engine=\"{engine}\"\n"))
            .map_err(about(&file))?;
        let outcome = work();
        fs::remove_file(&file).map_err(about(&file)).and(outcome)
    }

    /// Godot exits with 0 after an error in a script, so any error fails that lacks the `expected` words.
    fn run(&self, options: &str, arguments: &[&str], expected: &str) -> Fallible {
        let mut command = Command::new(&self.program);
        command.args(["--no-header", "--path"]).arg(&self.project).args(options.split(' '));
        let output =
            command.arg("--").args(arguments).output().map_err(|cause| cause.to_string())?;
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let is_fault = |line: &str| {
            line.contains("ERROR") && (expected.is_empty() || !line.contains(expected))
        };
        if !output.status.success() || errors.lines().any(is_fault) {
            return Err(format!("godot {options} {arguments:?} failed\n{printed}{errors}"));
        }
        printed.lines().filter(|line| line.contains(": ")).for_each(|line| println!("{line}"));
        Ok(())
    }
}
