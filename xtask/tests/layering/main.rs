//! Contract: dependencies point only downward, and the engine crates stay free of the outside world.

mod api;
mod outside;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

const LIBRARIES: &str = "tomb-core tomb-plan tomb-voxel tomb-nav tomb-agents tomb-combat tomb-spawn tomb-audit tomb-art tomb-game tomb-io tomb-render tomb-scene tomb-embed";

/// What each of our crates may use of the others. Tests may use more.
const MAY_USE: &[(&str, &str)] = &[
    ("tomb-core", ""),
    ("tomb-agents", ""),
    ("tomb-combat", ""),
    ("tomb-plan", "tomb-core"),
    ("tomb-voxel", "tomb-core"),
    ("tomb-nav", "tomb-core"),
    ("tomb-spawn", "tomb-core tomb-nav"),
    ("tomb-audit", "tomb-core"),
    ("tomb-art", "tomb-core tomb-voxel"),
    ("tomb-render", "tomb-core tomb-voxel tomb-art"),
    ("tomb-game", "tomb-core tomb-plan tomb-voxel tomb-nav tomb-agents tomb-combat tomb-spawn"),
    ("tomb-scene", "tomb-core tomb-plan tomb-voxel tomb-nav tomb-art"),
    ("tomb-io", "tomb-core tomb-plan tomb-voxel tomb-art tomb-scene tomb-game"),
    (
        "tomb-embed",
        "tomb-core tomb-plan tomb-voxel tomb-nav tomb-audit tomb-scene tomb-game tomb-io",
    ),
    ("tomb-js", "tomb-embed"),
    ("tomb-cli", LIBRARIES),
    ("tomb-demo", LIBRARIES),
    ("bevy_tomb", LIBRARIES),
    ("godot_tomb", "tomb-art tomb-embed"),
    ("tomb-c", "tomb-embed"),
    ("tomb-benches", LIBRARIES),
    ("tomb-bindgen", ""),
    ("tomb-manual", ""),
    ("tomb-probe", LIBRARIES),
    ("xtask", ""),
];

/// These do no I/O, read no clock, start no thread and hold no changing global.
const ENGINE: &str = "tomb-core tomb-plan tomb-voxel tomb-nav tomb-agents tomb-combat tomb-spawn tomb-audit tomb-art tomb-scene tomb-game";
const ENGINE_MAY_USE: &str =
    "glam hashbrown libm rand_xoshiro serde slotmap smallvec strsim strum thiserror toml";
const OUTSIDE_WORLD: &str =
    "fs::,io::,env::,net::,process::,thread::,Instant,SystemTime,thread_local!,static mut,println!";

/// Each of our packages, with what it needs to build.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let output =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let metadata: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().to_owned();
    let entry = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        (name(package), all.filter(|it| it["kind"] != "dev").map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn each_crate_uses_only_what_it_may() {
    let (packages, may_use) = (dependencies(), BTreeMap::from_iter(MAY_USE.iter().copied()));
    assert!(packages.keys().eq(may_use.keys()), "every crate needs a place in the layers");
    for (package, needs) in &packages {
        for need in needs.iter().map(String::as_str) {
            let allowed = if packages.contains_key(need) {
                may_use[&**package].split(' ').any(|name| name == need)
            } else if ENGINE.split(' ').any(|name| name == package) {
                ENGINE_MAY_USE.split(' ').any(|name| name == need)
            } else if need.starts_with("bevy") {
                package == "bevy_tomb"
            } else if need == "wgpu" {
                package == "tomb-demo" || package == "tomb-render"
            } else {
                package == "tomb-demo" || !["winit", "egui"].contains(&need)
            };
            assert!(allowed, "{package} may not use {need}");
        }
    }
}

/// Each file under a crate's `src`, with its text.
fn sources(name: &str) -> Vec<(PathBuf, String)> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let (mut open, mut files) = (vec![crates.join(name).join("src")], Vec::new());
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    files
}

/// Not as the end of a longer name, as `fs::` is of `reliefs::`.
fn mentions(source: &str, word: &str) -> bool {
    source.match_indices(word).any(|(at, _)| !source[..at].ends_with(char::is_lowercase))
}

#[test]
fn the_engine_does_not_touch_the_outside_world() {
    for (path, source) in ENGINE.split(' ').chain(["tomb-render"]).flat_map(sources) {
        let found = OUTSIDE_WORLD.split(',').find(|&word| mentions(&source, word));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn the_viewer_reaches_the_platform_through_one_folder() {
    let words = "fs::,thread::,rayon,pollster,time::Instant,tomb_io::read_,stdout(,stderr(";
    for (path, source) in sources("tomb-demo") {
        let exempt = ["platform", "skip.rs", "tests.rs"];
        let is_exempt = path.iter().any(|part| exempt.iter().any(|&name| part == name));
        let found = words.split(',').find(|&word| !is_exempt && source.contains(word));
        assert_eq!(found, None, "in {}", path.display());
    }
}
