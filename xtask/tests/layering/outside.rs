//! Contract: outside the checkout, from the packages or from git, each library works alone and both
//! programs install. These build everything again, so `cargo xtask outside` runs them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{LIBRARIES, MAY_USE};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// Standard output of a command that must succeed.
#[track_caller]
fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// All builds share one folder, so that each dependency is built once.
fn cargo(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).args(words.split(' ')).env("CARGO_PROFILE_DEV_DEBUG", "false");
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"));
    command
}

/// Unpacks every package into a folder, where cargo then takes them for the registry's.
fn unpack_into(folder: &Path) {
    output(&mut cargo(&checkout(), "package --workspace --no-verify --allow-dirty"));
    let packages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside/package");
    let mut patch = String::from("[patch.crates-io]\n");
    for name in LIBRARIES.split(' ').chain(["tomb-cli", "tomb-demo"]) {
        let (package, root) =
            (packages.join(format!("{name}-{VERSION}.crate")), format!("{name}-{VERSION}"));
        // With today's dates, or cargo would take a changed file for one that it has built.
        output(Command::new("tar").current_dir(folder).arg("-xmzf").arg(package));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(fs::read(folder.join(&root).join(file)).unwrap().len() > 300, "{name}: {file}");
        }
        patch += &format!("{name}.path = \"{root}\"\n");
    }
    fs::create_dir(folder.join(".cargo")).unwrap();
    fs::write(folder.join(".cargo/config.toml"), patch).unwrap();
}

fn git_url() -> String {
    format!("file://{}", checkout().display())
}

/// A library, and all of ours that it may bring along.
fn closure(name: &'static str) -> BTreeSet<&'static str> {
    // What tomb-io may use only with a feature does not count.
    let direct = BTreeMap::from_iter(MAY_USE.iter().copied())[name]
        .split_whitespace()
        .filter(|&it| (name, it) != ("tomb-io", "tomb-game"));
    direct.flat_map(closure).chain([name]).collect()
}

/// Makes a project of the example in each README, which depends on that crate alone.
fn try_libraries(folder: &Path, source: &str) {
    for name in LIBRARIES.split(' ') {
        let project = folder.join(format!("user-of-{name}"));
        let readme =
            fs::read_to_string(checkout().join("crates").join(name).join("README.md")).unwrap();
        let example = readme.split("```").find_map(|it| it.strip_prefix("rust")).unwrap();
        let manifest = format!(
            "[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\n{name} = {source}\n"
        );
        fs::create_dir_all(project.join("src")).unwrap();
        fs::write(project.join("src/main.rs"), example).unwrap();
        fs::write(project.join("Cargo.toml"), manifest).unwrap();
        output(&mut cargo(&project, "run"));

        let tree = output(&mut cargo(&project, "tree --prefix none"));
        for used in tree.lines().filter_map(|line| line.split(' ').next()) {
            let is_graphics = ["winit", "egui", "bevy"].iter().any(|it| used.starts_with(it))
                || used.starts_with("wgpu") && name != "tomb-render";
            let is_allowed = !used.starts_with("tomb-") || closure(name).contains(used);
            assert!(is_allowed && !is_graphics, "{name} brings {used}");
        }
    }
}

/// Installs both programs, and runs them in a folder that holds nothing else.
fn try_programs(folder: &Path, source: impl Fn(&str) -> Vec<String>) {
    let home = tempfile::tempdir().unwrap();
    for name in ["tomb-cli", "tomb-demo"] {
        output(cargo(folder, "install --debug --root").arg(home.path()).args(source(name)));
    }
    let run = |program: &str, words: &str| {
        let mut command = Command::new(home.path().join("bin").join(program));
        let small = "--set monument.base_size=96 --set maze.floors=4 --set desert.enabled=false";
        output(command.current_dir(home.path()).args(words.split(' ')).args(small.split(' ')))
    };
    assert!(run("tomb", "play --peaceful --json").contains("\"won\""));
    run("tomb", "preview -o plan.png");
    run("tomb-demo", "--view entrance --view-distance 16 --size 160x90 --screenshot view.png");
    for picture in ["plan.png", "view.png"] {
        assert!(fs::read(home.path().join(picture)).unwrap().len() > 5000, "{picture}");
    }
}

#[test]
#[ignore = "builds every crate again"]
fn libraries_from_the_packages() {
    let folder = tempfile::tempdir().unwrap();
    unpack_into(folder.path());
    try_libraries(folder.path(), &format!("\"{VERSION}\""));
}

#[test]
#[ignore = "builds every crate again"]
fn libraries_from_git() {
    try_libraries(tempfile::tempdir().unwrap().path(), &format!("{{ git = {:?} }}", git_url()));
}

#[test]
#[ignore = "builds every crate again, and needs a graphics adapter"]
fn programs_from_the_packages() {
    let folder = tempfile::tempdir().unwrap();
    unpack_into(folder.path());
    try_programs(folder.path(), |name| vec!["--path".into(), format!("{name}-{VERSION}")]);
}

#[test]
#[ignore = "builds every crate again, and needs a graphics adapter"]
fn programs_from_git() {
    let source = |name: &str| vec!["--git".into(), git_url(), name.into()];
    try_programs(tempfile::tempdir().unwrap().path(), source);
}
