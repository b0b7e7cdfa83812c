//! Contract: keys and the mouse reach the game through a real window.

use std::{fs, path::Path};

use serde_json::{Value, json};
use tomb_game::{Game, Rules};

use crate::desktop::Desktop;

fn feet(state: &Value, axis: usize) -> f64 {
    state["feet"][axis].as_f64().unwrap_or(f64::NAN)
}

/// The state hash at the end of a replay.
fn hash_after(file: &Path) -> String {
    let replay = tomb_io::read_replay(file).unwrap();
    let mut game = Game::restore(replay.start().clone(), Rules::default()).unwrap();
    while replay.advance(&mut game).unwrap() {}
    format!("{:016x}", game.state_hash())
}

fn says(state: &Value, words: &str) -> bool {
    state["news"].as_str().is_some_and(|news| news.contains(words))
}

#[test]
fn the_player_walks_looks_pauses_flies_and_gets_a_new_tomb() {
    let Some(desktop) = Desktop::open(&["--peaceful"]) else { return };

    // The start is 40 m south of the door, which is at z = 45.
    let walked = desktop.expect("keydown w", |state| feet(state, 2) < 82.0);
    assert_eq!([feet(&walked, 0), feet(&walked, 1)], [0.5, 0.0]);
    desktop.expect("keyup w mousemove_relative 60 0", |state| state["yaw"].as_f64() > Some(0.05));

    let paused = desktop.pause();
    desktop.xdotool("mousemove_relative 60 0 key f");
    let resumed = desktop.expect("key Escape", |state| state["paused"] == false);
    assert_eq!([&resumed["yaw"], &resumed["flying"]], [&paused["yaw"], &Value::Bool(false)]);

    desktop.expect("key f keydown space", |state| state["flying"] == true && feet(state, 1) > 3.0);
    desktop.expect("keyup space key ctrl+5", |state| feet(state, 1) < -50.0);
    let asked = desktop.expect("key n", |state| state["asks"] == true);
    desktop.expect("key n", |state| state["asks"] == false && state["feet"] == asked["feet"]);
    // Frames are drawn all through the loading, and show each stage in turn.
    desktop.expect("key n key y", |state| state["loading"] == "map");
    for stage in ["navigation", "player", "portals", "props"] {
        assert_eq!(desktop.next_state()["loading"], stage);
    }
    let renewed = desktop.expect("key h", |state| state["seed"] != "7" && state["loaded"] == true);
    assert_eq!([0, 1, 2].map(|axis| feet(&renewed, axis)), [0.5, 0.0, 85.5]);

    desktop.pause();
    desktop.quit();
}

#[test]
fn items_are_dragged_and_a_quick_save_brings_them_back_unless_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.save");
    let Some(desktop) = Desktop::open(&["--peaceful", "--quick-save", file.to_str().unwrap()])
    else {
        return;
    };
    let open = desktop.expect("key e", |state| state["slots"]["1"].is_array());
    assert_eq!(open["inventory"], json!({ "0": ["pickaxe", 1], "1": ["torch", 16] }));
    let over =
        |slot: &str| format!("mousemove {} {}", open["slots"][slot][0], open["slots"][slot][1]);
    let drag = |button: u8, from: &str, to: &str, inventory: Value| {
        let line = format!("{} mousedown {button} {to} mouseup {button}", over(from));
        desktop.expect(&line, |state| state["inventory"] == inventory)
    };
    drag(1, "1", &over("20"), json!({ "0": ["pickaxe", 1], "20": ["torch", 16] }));
    let halved = json!({ "0": ["pickaxe", 1], "4": ["torch", 8], "20": ["torch", 8] });
    drag(3, "20", &over("4"), halved);

    desktop.expect("key e key 5", |state| state["selected"] == 4);
    desktop.pause();
    let saved =
        desktop.expect("key F5", |state| says(state, "Saved to") && says(state, "mine.save"));
    desktop.expect("key Escape key e", |state| state["slots"]["1"].is_array());
    // Out of the panel, which closes before a frame has seen the drag.
    let toss = format!("{} mousedown 1 mousemove 3 100 mouseup 1 key e", over("4"));
    desktop.expect(&toss, |state| {
        state["inventory"] == json!({ "0": ["pickaxe", 1], "20": ["torch", 8] })
    });
    let later = desktop.pause();
    assert_ne!(later["hash"], saved["hash"]);

    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    let refused = desktop.expect("key F9", |state| says(state, "Nothing was loaded"));
    assert!(says(&refused, "mine.save"), "{refused}");
    assert_eq!(refused["hash"], later["hash"]);

    fs::write(&file, whole).unwrap();
    let loaded = desktop.expect("key F9", |state| says(state, "Loaded"));
    assert!(loaded["hash"].is_string());
    assert_eq!([&loaded["hash"], &loaded["inventory"]], [&saved["hash"], &saved["inventory"]]);
}

#[test]
fn a_preview_leaves_the_game_alone_and_a_regenerated_game_is_recorded_with_its_jumps() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.replay");
    let Some(desktop) = Desktop::open(&["--record", file.to_str().unwrap()]) else { return };
    let before = desktop.pause();
    desktop.expect("key F2", |state| state["preview"] == "7");
    // Outside the inspector, these keys would fly and make a new tomb.
    let previewed = desktop.expect("key End type fn", |state| state["preview"] == "7fn");
    assert!(before["hash"].is_string());
    assert_eq!([&previewed["seed"], &previewed["hash"]], [&before["seed"], &before["hash"]]);

    desktop.expect("key ctrl+Return", |state| state["seed"] == "7fn");
    desktop.expect("key ctrl+u key ctrl+5", |state| feet(state, 1) < -50.0);
    let last = desktop.pause();
    desktop.quit();

    assert_eq!(last["hash"], hash_after(&file));
    assert_eq!(before["hash"], hash_after(&file.with_added_extension("1")));
}

#[test]
fn ctrl_c_in_its_terminal_writes_the_recording() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.replay");
    let Some(desktop) = Desktop::open(&["--record", file.to_str().unwrap()]) else { return };
    let last = desktop.pause();
    let interrupt = format!("exec --sync kill -INT {}", desktop.process_id());
    assert_eq!(desktop.end(&interrupt).0, None);
    assert_eq!(last["hash"], hash_after(&file));
}

#[test]
fn the_pointer_is_centred_and_stays_hidden_wherever_it_started() {
    let Some(desktop) = Desktop::open(&["--peaceful"]) else { return };
    desktop.pause();
    desktop.xdotool("mousemove --sync 600 380");
    let state = desktop.expect("key Escape key 2", |state| state["selected"] == 1);
    assert_eq!((desktop.pointer(), &state["pointer"]), ([160, 100], &json!("None")));
    desktop.expect("key Escape", |state| state["pointer"] == "Default");
}

#[test]
fn the_game_outlasts_a_tiny_or_hidden_window_and_is_saved_when_its_surface_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let [save, replay] = ["mine.save", "mine.replay"].map(|name| folder.path().join(name));
    let args = ["--quick-save", save.to_str().unwrap(), "--record", replay.to_str().unwrap()];
    let Some(desktop) = Desktop::open(&args) else { return };
    let window = |action: &str| format!("search --name ^tomb$ {action}");

    // X has no smaller window than this.
    desktop.xdotool(&window("windowsize --sync 1 1"));
    desktop.expect("keydown w", |state| feet(state, 2) < 84.0);
    desktop.expect("keyup w key e", |state| state["slots"].is_object());
    desktop.xdotool(&window("windowunmap --sync windowmap --sync windowsize --sync 320 200"));
    desktop.xdotool(&window("windowfocus --sync"));
    desktop.expect("key e key f", |state| state["flying"] == true);
    let last = desktop.pause();

    let (code, errors) = desktop.end(&window("windowclose"));
    assert!(code == Some(1) && !errors.contains("panicked"), "{code:?}: {errors}");
    assert!(errors.contains("mine.save.rescued") && !save.exists(), "{errors}");
    let rescued = tomb_io::read_save(save.with_added_extension("rescued")).unwrap();
    let game = Game::restore(rescued, Rules::default()).unwrap();
    assert_eq!(last["hash"], format!("{:016x}", game.state_hash()));
    assert_eq!(tomb_io::read_replay(replay).unwrap().last_step(), game.steps());
}

#[test]
fn a_saved_theme_is_taken_up_by_the_running_game_and_a_wrong_one_is_only_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    let save = |toml: &str| fs::write(&file, toml).unwrap();
    save("materials.gold.word = 'amber'");
    let Some(desktop) = Desktop::open(&["--theme", file.to_str().unwrap()]) else { return };
    let before = desktop.pause();
    assert_eq!(before["tribute"], "amber");

    save("materials.gold.wrod = 'pearl'");
    assert_eq!(
        desktop.expect("sleep 0", |state| says(state, "Nothing was loaded"))["hash"],
        before["hash"]
    );
    save("from = 'ice'");
    let after = desktop.expect("sleep 0", |state| state["tribute"] == "amber");
    assert_eq!([&after["step"], &after["feet"]], [&before["step"], &before["feet"]]);

    // From the seed, past Random and `egypt`.
    desktop.expect("key F2", |state| state["preview"] == "7");
    let chosen = "key Tab sleep 0.5 key Tab sleep 0.5 key Tab sleep 0.5 key space";
    assert_eq!(desktop.expect(chosen, |state| state["tribute"] == "jade")["seed"], "7");
}

#[test]
fn the_rules_reach_the_keys_and_a_lack_of_sound_is_told_once() {
    let Some(desktop) = Desktop::open(&["--difficulty", "hard", "--set", "player.kit.bomb=2"])
    else {
        return;
    };
    desktop.expect("key f", |state| says(state, "no flying") && state["flying"] == false);
    desktop.expect("key 3 click 3", |state| state["inventory"]["2"] == json!(["bomb", 1]));
    let muted =
        desktop.expect("key m", |state| says(state, "Sound off") || says(state, "no sound"));
    desktop.expect("key F2", |state| state["preview"] == "7");
    desktop.expect("key ctrl+shift+Return", |state| says(state, "by the new rules"));
    desktop.pause();
    let (_, errors) = desktop.end("key q");
    assert_eq!(
        errors.matches("no sound").count(),
        usize::from(says(&muted, "no sound")),
        "{errors}"
    );
}
