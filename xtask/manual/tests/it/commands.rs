//! The commands: each line of a block, and each that a sentence or a table names.

use std::fs;

use crate::{Page, checkout, file_of, shell::Shell};

/// Values for what the manual leaves open, and less of what would take long. In this order.
const STAND_INS: [(&str, &str); 23] = [
    ("tomb theme NAME", "tomb theme ice"),
    ("COND", "floors=6"),
    (" [ARGS]", ""),
    (" [NAME..]", " NAME.."),
    ("[", ""),
    ("]", ""),
    ("bench --json NAME..", "bench --json carve"),
    ("budgets NAME..", "budgets threads"),
    ("FILE.{npy,vox,schem,glb,json}", "FILE.json"),
    ("--plan FILE", "--plan fixtures/plan-v1.json"),
    ("--view NAME", "--view hall"),
    ("A..B", "0..2"),
    ("0..250000", "0..2"),
    ("0..100000", "0..2"),
    ("0..1000", "0..2"),
    ("0..100", "0..2"),
    ("00 --size 1920x1080", " --size 160x90"),
    ("-- 0 200", "-- 0 1"),
    ("plan 600", "plan 1"),
    ("xtask demo", "xtask demo --size 160x90 --view-distance 16"),
    ("xtask gallery", "xtask gallery --size 160x90 --view-distance 16"),
    ("cargo bench --package tomb-benches", "cargo bench --package tomb-benches -- --test"),
    ("--screenshot lava.png", "--screenshot target/lava.png"),
];

/// Its samples are files that its commands read, so it has a test of its own.
const THEMES: &str = "docs/themes.md";

/// Who runs a command.
#[derive(PartialEq)]
enum Runner {
    ThisSuite,
    /// It needs another build, of many minutes, or runs many tests.
    LongRun,
    /// An example's own test, `.ci/run`, the tests of `cargo xtask outside`, or one who has Godot or Wine.
    Another,
}

fn runner(command: &str) -> Runner {
    let text = |path: &str| fs::read_to_string(checkout().join(path)).unwrap();
    let is_tested_example = |name: &str| {
        let manifests = fs::read_dir(checkout().join("crates")).unwrap();
        let entry = format!("name = \"{name}\"\ntest = true");
        manifests
            .flat_map(|manifest| fs::read_to_string(manifest.unwrap().path().join("Cargo.toml")))
            .any(|it| it.contains(&entry))
    };
    let long = [
        "--package",
        "xtask c",
        "xtask godot --build",
        "xtask bench",
        "xtask budgets",
        "xtask gallery",
        "bot::",
    ];
    if text(".ci/run").lines().any(|line| line == command)
        || command.strip_prefix("cargo run --example ").is_some_and(is_tested_example)
        // `cargo xtask web --test` builds and serves the site as these do.
        || command.starts_with("cargo xtask web")
        || command.starts_with("cargo xtask cross")
        || ["cargo xtask outside", "cargo xtask godot", "cargo install --path crates/tomb-cli"].contains(&command)
    {
        Runner::Another
    } else if long.iter().any(|words| command.contains(words)) {
        Runner::LongRun
    } else {
        Runner::ThisSuite
    }
}

fn is_command(span: &str) -> bool {
    let mut words =
        span.split(' ').skip_while(|word| word.starts_with("TOMB_") && word.contains('='));
    matches!((words.next(), words.next()), (Some("tomb" | "tomb-demo" | "cargo"), Some(_)))
}

/// In the manual's order, as later ones may read the files of earlier ones.
fn commands(wanted: Runner) -> Vec<String> {
    let mut commands = Vec::new();
    for page in Page::all() {
        let lines = page
            .blocks("sh")
            .filter(|_| page.path != *THEMES)
            .flat_map(str::lines)
            .map(String::from);
        let spans = page.spans.iter().filter(|span| is_command(span)).map(|span| {
            let is_just_a_name =
                span.strip_prefix("tomb ").is_some_and(|it| !it.contains([' ', '-']));
            if is_just_a_name { format!("{span} --help") } else { span.clone() }
        });
        for line in lines.chain(spans) {
            let line = line.split(" #").next().unwrap().trim().to_owned();
            let command = STAND_INS.iter().fold(line, |line, (old, new)| line.replace(old, new));
            if runner(&command) == wanted && !commands.contains(&command) {
                commands.push(command);
            }
        }
    }
    commands
}

fn run_all(wanted: Runner, at_least: usize) {
    let (shell, commands) = (Shell::new(), commands(wanted));
    fs::copy(shell.path("fixtures/temple-court.vox"), shell.path("castle.vox")).unwrap();
    assert!(commands.len() >= at_least, "{commands:?}");
    for command in commands {
        println!("{command}");
        let output = shell.run(&command);
        if command.contains("xtask demo") {
            assert!(output.contains("preview.png") && output.contains("treasure"), "{output}");
        }
        // A filter that matches no test would succeed.
        let has_run = |line: &str| line.contains(" passed") && !line.contains(" 0 passed");
        assert!(!command.contains("xtask test") || output.lines().any(has_run), "{command}");
    }
}

#[test]
fn each_command_succeeds() {
    run_all(Runner::ThisSuite, 30);
}

#[test]
fn the_page_on_themes_leads_to_a_look_of_ones_own() {
    let shell = Shell::new();
    for (language, text) in Page::read(THEMES.into()).blocks {
        match (&*language, file_of(&text)) {
            ("sh", _) => text.lines().for_each(|line| {
                _ = shell.run(&line.replace("tomb-demo", "tomb-demo --size 160x90"))
            }),
            ("toml", Some(file)) => fs::write(shell.path(file), &text).unwrap(),
            _ => {}
        }
    }
    let glb = fs::read(shell.path("mine.glb")).unwrap();
    let json = String::from_utf8_lossy(&glb);
    // A quad in the theme's glow, #ffc8e6: four times its place in the models' palette.
    let glow = [[16320_u16, 63680]; 4].map(|place| place.map(u16::to_le_bytes));
    assert!(
        glb.windows(16).any(|bytes| bytes == glow.as_flattened().as_flattened())
            && json.contains("\"sandstone 2\"")
    );
    shell.run("tomb-demo --size 160x90 --view hall --screenshot usual.png");
    let [mine, usual] = ["mine.png", "usual.png"].map(|name| fs::read(shell.path(name)).ok());
    assert!(mine != usual || mine.is_none());
}

#[test]
#[ignore = "builds the benchmarks and Bevy's renderer, so `cargo xtask outside` runs it"]
fn each_long_command_succeeds() {
    run_all(Runner::LongRun, 5);
}
