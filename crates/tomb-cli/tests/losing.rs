//! Contract: no output replaces an input, and an interruption costs no game and leaves no draft.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

const SMALL: &str = "--set monument.base_size=96 --set maze.floors=4";

fn tomb(folder: &Path, line: &str) -> Command {
    let mut tomb = Command::new(env!("CARGO_BIN_EXE_tomb"));
    tomb.current_dir(folder).args(line.split(' '));
    tomb
}

fn contents(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).ok()))
        .collect()
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let (at, fixtures) =
        (folder.path(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures"));
    fs::create_dir(at.join("rooms")).unwrap();
    for name in ["temple-court.toml", "temple-court.vox", "rooms.toml", "rooms/lotus-court.vox"] {
        fs::copy(fixtures.join(name), at.join(name)).unwrap();
    }
    for line in ["play --stop-at 9 --save s --record r", "export -o p.json"] {
        assert!(tomb(at, &format!("{line} {SMALL}")).output().unwrap().status.success());
    }
    fs::hard_link(at.join("temple-court.vox"), at.join("hard.vox")).unwrap();
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut lines = vec![
        "export --level temple-court.toml -o temple-court.vox",
        "export --level temple-court.toml -o rooms/../temple-court.vox",
        "export --level temple-court.vox -o hard.vox",
        "export --config rooms.toml -o rooms/lotus-court.vox",
        "--plan p.json export -o ./p.json",
        "play --save new --record ./new",
        "play --replay r --stop-at 5 --record r",
        "play --replay r --save r",
        "play --load s --record s",
        "play --config rooms.toml --save rooms.toml",
        "play --plan p.json --save p.json",
    ];
    #[cfg(unix)]
    for (target, link, line) in [
        ("temple-court.toml", "a.png", "preview --level temple-court.toml -o a.png"),
        ("new", "soon", "play --save new --record soon"),
    ] {
        std::os::unix::fs::symlink(target, at.join(link)).unwrap();
        lines.push(line);
    }
    let before = [contents(at), contents(&at.join("rooms"))];
    for line in lines {
        let output = tomb(at, line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && error.contains("would replace"),
            "{line}: {error}"
        );
        assert!(output.stdout.is_empty() && [contents(at), contents(&at.join("rooms"))] == before);
    }
    assert!(tomb(at, "play --load s --stop-at 20 --save ./s").output().unwrap().status.success());
    assert!(contents(at)["s"] != before[0]["s"]);
}

#[cfg(unix)]
mod signals {
    use std::{
        io::{BufRead, BufReader},
        os::unix::process::ExitStatusExt,
        process::{Child, Stdio},
    };

    use super::*;

    fn interrupt(child: &mut Child, signal: i32) {
        let line = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
    }

    #[test]
    fn an_interrupted_game_is_saved_and_recorded_as_far_as_it_got() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = tomb(folder.path(), "play --set maze.floors=64 --save s --record r");
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut story = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        story.find(|line| line.contains("enters the tomb")).unwrap();
        interrupt(&mut child, 2);

        let ending = story.last().unwrap();
        assert!(ending.starts_with("Outcome: stopped"), "{ending}");
        for line in ["play --replay r", "play --load s --replay r"] {
            let output = tomb(folder.path(), line).output().unwrap().stdout;
            assert_eq!(String::from_utf8(output).unwrap().lines().last(), Some(&*ending));
        }
    }

    #[test]
    fn an_interrupted_export_leaves_the_old_file_and_no_draft() {
        for signal in [2, 15] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("a.npy"), "old").unwrap();
            let before = contents(folder.path());
            let line = "export -o a.npy --set monument.base_size=800";
            let mut child = tomb(folder.path(), line).spawn().unwrap();
            while fs::read_dir(&folder).unwrap().count() == 1 {
                assert_eq!(child.try_wait().unwrap(), None);
            }
            interrupt(&mut child, signal);
            assert!(contents(folder.path()) == before);
        }
    }
}
