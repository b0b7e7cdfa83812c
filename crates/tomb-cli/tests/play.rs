//! Contract: `tomb play` ends on one hash, whether the game is played, replayed, or saved and loaded.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

const SMALL: &str = "--set monument.base_size=96 --set maze.floors=4";

/// The exit code, standard output and standard error.
fn play(folder: &Path, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tomb"));
    let done =
        command.current_dir(folder).arg("play").args(args.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}

fn result(folder: &Path, args: &str) -> Value {
    let (code, out, errors) = play(folder, &format!("--json {args}"));
    assert_eq!((code, &*errors), (0, ""), "{args}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_replay_and_a_save_on_the_way_end_on_the_hash_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let whole = result(at, &format!("{SMALL} --seed 3 --record whole.replay"));
    assert_eq!(whole["outcome"], "won");
    assert_eq!(result(at, "--replay whole.replay"), whole);

    let stop = whole["steps"].as_u64().unwrap() / 2 + 1;
    let half = result(at, &format!("--replay whole.replay --stop-at {stop} --save half.save"));
    assert_eq!((&half["outcome"], &half["steps"]), (&"stopped".into(), &stop.into()));
    assert_eq!(result(at, &format!("{SMALL} --seed 3 --stop-at {stop}")), half);
    assert_eq!(result(at, "--load half.save --replay whole.replay"), whole);

    let (code, story, errors) = play(at, "--load half.save");
    assert_eq!(code, 0, "{errors}");
    assert!(story.contains("pays the door 12 gold") && story.contains("Outcome: won"), "{story}");

    result(at, &format!("{SMALL} --seed 4 --stop-at 100 --save other.save"));
    let (code, _, errors) = play(at, "--load other.save --replay whole.replay");
    assert!(code == 2 && errors.contains("are of different tombs"), "{errors}");
    result(at, &format!("{SMALL} --seed 3 --peaceful --stop-at 100 --save other.save"));
    let (code, _, errors) = play(at, "--load other.save --replay whole.replay");
    assert!(code == 1 && errors.contains("diverged by step 120"), "{errors}");
}

#[test]
fn a_bad_file_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    result(at, &format!("{SMALL} --peaceful --stop-at 5 --save good.save"));
    let good = fs::read(at.join("good.save")).unwrap();
    fs::write(at.join("cut.save"), &good[..good.len() / 2]).unwrap();
    fs::write(at.join("copy.save"), &good).unwrap();
    for (args, exit, cause) in [
        ("--load cut.save", 2, "cut.save: the file was cut short"),
        ("--replay copy.save", 2, "not a replay of a tomb game, but a save"),
        ("--load cut.save --set traps.damage=1000", 2, "`--set` cannot be used with `--load`"),
        ("--load cut.save --peaceful", 2, "`--peaceful` cannot be used with `--load`"),
        ("--replay cut.save --seed 7", 2, "`--seed` cannot be used with `--replay`"),
        ("--load gone.save", 1, "gone.save: cannot read the file"),
    ] {
        let (code, out, errors) = play(at, &format!("{args} --save good.save"));
        assert!(code == exit && out.is_empty() && errors.contains(cause), "{args}: {errors}");
    }
    assert_eq!(fs::read(at.join("good.save")).unwrap(), good);
}

#[test]
fn a_save_keeps_its_rules_until_options_change_them() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let start = |options: &str| result(at, &format!("{SMALL} --stop-at 0 {options}"));
    let hard = start("--set vitals.healing=0 --save hard.save");
    assert_eq!(result(at, "--load hard.save --stop-at 0"), hard);
    assert_eq!(result(at, "--load hard.save --stop-at 0 --difficulty normal"), start(""));
    assert_ne!(hard, start(""));
    let (code, _, errors) = play(at, "--load hard.save --set game.peaceful=true");
    assert!(code == 2 && errors.contains("`game.peaceful` cannot change"), "{errors}");
}
