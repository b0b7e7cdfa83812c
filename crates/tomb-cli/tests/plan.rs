//! Contract: `--plan` stands in for a seed and settings in every command, and overrules none silently.

use std::{fs, process::Command};

use tempfile::TempDir;
use tomb_io::SettingsReader;
use tomb_plan::{
    Plan,
    tomb_core::{Facing, Floor, Marker, MarkerKind},
};

const SEED: &str = "--seed Khufu --set maze.floors=4 --set monument.base_size=100";

/// A folder with the plan of [`SEED`]: bare, with its nests, and with a torch in the rock.
fn folder() -> TempDir {
    let changes = ["maze.floors=4", "monument.base_size=100"].map(String::from);
    let plan = Plan::new("Khufu", &SettingsReader::read(None, &changes).unwrap()).unwrap();
    let nests = tomb_game::nests(&plan, &tomb_game::Rules::default()).unwrap();
    assert!(!nests.is_empty());
    let buried = Marker::new(MarkerKind::Torch, [20, 1, -45], Facing::East, Floor(0));
    let folder = tempfile::tempdir().unwrap();
    for (name, markers) in [("bare", vec![]), ("nests", nests), ("faulty", vec![buried])] {
        let file = fs::File::create(folder.path().join(name).with_extension("json")).unwrap();
        tomb_io::write_plan(&plan.clone().with_markers(markers), file).unwrap();
    }
    folder
}

/// The exit code, standard output, standard error, and the file that `-o` names.
fn run(folder: &TempDir, line: &str) -> (i32, String, String, Vec<u8>) {
    let mut tomb = Command::new(env!("CARGO_BIN_EXE_tomb"));
    let output = tomb.args(line.split(' ')).current_dir(folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let file = line.split_once("-o ").map(|(_, name)| fs::read(folder.path().join(name)).unwrap());
    (output.status.code().unwrap(), out, err, file.unwrap_or_default())
}

#[test]
fn a_plan_gives_what_its_seed_gives() {
    let folder = folder();
    for command in ["config", "info --json", "check", "preview -o a.png", "export -o a.npy"] {
        let expected = run(&folder, &format!("{SEED} {command}"));
        assert_eq!(expected.0, 0);
        assert!(run(&folder, &format!("--plan bare.json {command}")) == expected, "{command}");
    }
    assert!(
        run(&folder, "info --json --plan nests.json")
            == run(&folder, "info --json --plan bare.json")
    );
}

#[test]
fn a_fault_names_the_plan_and_its_seed() {
    let (code, out, ..) = run(&folder(), "check --plan faulty.json");
    assert!(code == 1 && out.starts_with("seed Khufu: rule 7"), "{out}");
    assert!(out.contains("\n  tomb check --plan faulty.json\n"), "{out}");
}

#[test]
fn a_bad_plan_and_an_option_that_it_overrules_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("new.json"), r#"{"format": "tomb plan", "version": 99}"#).unwrap();
    for (line, expected_code, cause) in [
        ("info --plan missing.json", 1, "missing.json: cannot read"),
        ("info --plan new.json", 2, "new.json: this is a version 99 plan"),
        ("--seed 7 info --plan new.json", 2, "`--seed` cannot be used with `--plan`"),
        ("--plan new.json check --seeds 0..2", 2, "`--seeds` cannot"),
        ("--plan new.json info --level a.vox", 2, "`--level` cannot"),
        ("--plan new.json info --set maze.floors=4", 2, "`--set` cannot"),
    ] {
        let (code, out, err, _) = run(&folder, line);
        assert!(code == expected_code && out.is_empty() && err.contains(cause), "{line}: {err}");
    }
}

#[test]
fn the_rules_can_be_given_beside_a_plan_and_the_tomb_cannot() {
    let folder = folder();
    let whole = run(&folder, &format!("{SEED} config --difficulty hard")).1;
    let other = whole.replace("\nfloors = 4", "\nfloors = 5");
    for (name, text) in [("whole", &*whole), ("other", &other), ("tomb", "maze.floors = 4")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let play =
        |options: &str| run(&folder, &format!("play --json --stop-at 9 --plan bare.json{options}"));
    assert!(
        play(" --config whole") == play(" --difficulty hard") && play(" --config whole").0 == 0
    );
    assert_ne!(play("").1, play(" --set creatures.blob.hit_points=5").1);
    let line = 1 + other.lines().position(|line| line == "floors = 5").unwrap();
    for (file, cause) in
        [("other", &*format!("other:{line}: `maze.floors` cannot")), ("tomb", "`--config` cannot")]
    {
        let (code, _, err, _) = play(&format!(" --config {file}"));
        assert!(code == 2 && err.contains(cause), "{err}");
    }
}

#[test]
fn a_founded_plan_is_checked_on_its_hills() {
    let (folder, plan) = (tempfile::tempdir().unwrap(), Plan::new(7, &Default::default()).unwrap());
    let file = fs::File::create(folder.path().join("hills.json")).unwrap();
    tomb_io::write_plan(&plan.with_foundation(|x, z| x / 9 - z / 4).unwrap(), file).unwrap();
    let (code, out, ..) = run(&folder, "check --plan hills.json");
    assert_eq!(code, 0, "{out}");
}
