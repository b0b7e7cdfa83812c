//! Contract: a file that cannot be played is named, with the exit code for its fault.

use std::{fs, path::Path, process::Output};

use tomb_game::{Game, Item, Rules};
use tomb_plan::{Plan, Settings};

use crate::{UNAVAILABLE, demo, skip};

fn run(folder: &Path, args: &str) -> (Option<i32>, String) {
    let Output { status, stderr, .. } =
        demo().current_dir(folder).args(args.split(' ')).output().unwrap();
    (status.code(), String::from_utf8_lossy(&stderr).into_owned())
}

#[test]
fn bad_files_are_refused_before_any_graphics_are_needed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("junk"), "not a tomb").unwrap();
    for (args, code, cause) in [
        ("--load junk", 2, "junk"),
        ("--replay junk", 2, "junk"),
        ("--plan junk", 2, "junk"),
        ("--load gone", 1, "gone"),
        ("--replay gone", 1, "gone"),
        ("--plan gone", 1, "gone"),
        ("--record gone/mine.replay", 1, "its folder does not exist"),
        ("--load junk --record ./junk", 2, "`--record` would replace the file of `--load`"),
        ("--replay junk --record junk", 2, "`--record` would replace the file of `--replay`"),
        ("--config junk --quick-save junk", 2, "`--quick-save` would replace"),
        ("--record quick.save", 2, "`--quick-save` would replace the file of `--record`"),
        ("--screenshot a.png --record a.png", 2, "would replace the file of `--screenshot`"),
        ("--wait 3", 2, "--screenshot"),
        ("--seed 0..10", 2, "a range, not one seed"),
        ("--load junk --seed 3", 2, "--seed"),
        ("--replay junk --peaceful", 2, "--peaceful"),
        ("--replay junk --autoplay", 2, "--autoplay"),
    ] {
        let (found, errors) = run(folder.path(), args);
        assert!(found == Some(code) && errors.contains(cause), "{args}: {found:?}, {errors}");
    }
}

#[test]
fn a_replay_that_diverges_names_its_step() {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.desert.enabled) = (91, false);
    let mut game = Game::new(Plan::new(7, &settings).unwrap(), Rules::peaceful()).unwrap();
    game.record();
    // Nobody is there at first, and the one whom the camera follows leaves.
    game.step(&[]);
    let [first, second] = [game.join(), game.join()];
    while game.steps() < 130 {
        match game.steps() {
            30 => _ = game.leave(first),
            // A recording does not hold this.
            70 => _ = game.inventory_mut(second).unwrap().add(Item::Custom(1), 1),
            _ => {}
        }
        game.step(&[]);
    }
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("odd.replay")).unwrap();
    tomb_io::write_replay(&game.replay().unwrap(), file).unwrap();

    let args = "--replay odd.replay --screenshot odd.png --hud --size 160x90 --view-distance 16";
    let (code, errors) = run(folder.path(), args);
    if code == Some(UNAVAILABLE) {
        return skip(&errors);
    }
    assert!(code == Some(1) && errors.contains("diverged by step 120"), "{code:?}, {errors}");
    assert!(folder.path().join("odd.png").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_a_closed_pipe_is_survived() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.png"), "old").unwrap();
    let shell = |line: &str, out: std::process::Stdio| {
        let small = "--size 160x90 --view-distance 16 --set desert.enabled=false --counts";
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!(r#"demo() {{ "$DEMO" {small} "$@"; }}; {line}"#)]);
        // Mesa would meet the limit too, with its own files.
        shell.env("DEMO", demo().get_program()).env("MESA_SHADER_CACHE_DISABLE", "true");
        let output = shell.current_dir(&folder).stdout(out).output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let (_, closed) = std::io::pipe().unwrap();
    let (code, errors) = shell("demo --frames 1", closed.into());
    if code == Some(UNAVAILABLE) {
        return skip(&errors);
    }
    assert_eq!(code, Some(0), "{errors}");
    for (line, expected, cause) in [
        ("ulimit -f 1; demo --screenshot a.png", 1, "cannot write a.png: File too large"),
        ("demo --frames 1 >/dev/full", 1, "cannot write to standard output: No space left"),
        ("demo --screenshot /dev/null/b.png 2>/dev/full", 1, ""),
    ] {
        let (code, errors) = shell(line, std::process::Stdio::null());
        assert!(code == Some(expected) && errors.contains(cause), "{line}: {code:?}, {errors}");
    }
    assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
