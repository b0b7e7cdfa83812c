//! Contract: a save or a replay comes back whole or not at all, and a version 1 save opens for ever.

use tomb_game::{
    tomb_plan::{Plan, Settings},
    *,
};

use crate::plan_file::fixture;

fn version_1() -> Snapshot {
    tomb_io::read_save(fixture("save-v1.save")).unwrap()
}

fn recorded_game() -> Game {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.maze.floors) = (96, 4);
    let mut game = Game::new(Plan::new("Djoser", &settings).unwrap(), Rules::default()).unwrap();
    let (player, mut input) = (game.join(), Input::default());
    game.record();
    (input.gaze, input.mine, input.forward) = (Some(Gaze { yaw: 1.0, pitch: -0.7 }), true, 0.5);
    (0..200).for_each(|_| _ = game.step(&[(player, input)]));
    game
}

fn files(game: &Game) -> [Vec<u8>; 2] {
    let [mut save, mut replay] = [Vec::new(), Vec::new()];
    tomb_io::write_save(&game.snapshot(), &mut save).unwrap();
    tomb_io::write_replay(&game.replay().unwrap(), &mut replay).unwrap();
    [save, replay]
}

#[test]
fn a_save_and_a_replay_come_back_equal() {
    let game = recorded_game();
    let [save, replay] = files(&game);
    assert!(game.snapshot().scenery.is_some() && !game.world().edits().is_empty());
    assert!(tomb_io::save_from_bytes("s", &save).unwrap() == game.snapshot());
    assert!(tomb_io::replay_from_bytes("r", &replay).ok() == game.replay());
}

#[test]
fn a_cut_damaged_newer_or_other_file_says_so() {
    let [save, replay] = files(&recorded_game());
    let error =
        |bytes: &[u8]| tomb_io::save_from_bytes("s", bytes).map(drop).unwrap_err().to_string();
    for length in (0..40).chain([save.len() / 2, save.len() - 1]) {
        assert!(error(&save[..length]).starts_with("s: the file was cut short"), "{length}");
    }
    for at in (0..40).chain((40..save.len()).step_by(997)) {
        let mut bad = save.clone();
        bad[at] ^= 4;
        let cause = match at {
            0..8 => "this is not a save",
            8 => "use a newer release",
            _ => "the file is damaged",
        };
        assert!(error(&bad).contains(cause), "{at}: {}", error(&bad));
    }
    assert!(error(&[&save[..], b"\n"].concat()).contains("damaged"));
    assert_eq!(error(&replay), "s: this is not a save of a tomb game, but a replay");
    assert!(tomb_io::read_save("no such.save").unwrap_err().is_io());
}

#[test]
fn the_version_1_save_opens_whole_and_can_be_won() {
    let game = Game::restore(version_1(), Rules::default()).unwrap();
    let (player, world) = (&game.players()[0], game.world());
    let found = format!(
        "seed {}, step {}, at {} with {} life and {} gold; {} edits, {} creatures, {} traps, {} props, {} cells seen",
        game.plan().seed(),
        game.steps(),
        world.cell_at(player.feet()),
        player.hit_points(),
        player.inventory().count(game.gold()),
        world.edits().len(),
        game.creatures().count(),
        game.combat().traps().len(),
        game.props().len(),
        game.exploration().cells_in(world.bounds()).count(),
    );
    assert_eq!(
        found,
        "seed Djoser, step 5400, at [27, -32, -11] with 100 life and 12 gold; 74 edits, 51 creatures, \
         30 traps, 119 props, 4205 cells seen"
    );
    assert_can_be_won(game);
}

#[test]
fn in_a_version_1_save_a_new_try_starts_at_the_stairs_that_the_player_came_down() {
    let mut game = Game::restore(version_1(), Rules::default()).unwrap();
    let (player, mut input) = (game.players()[0].clone(), Input::default());
    game.combat_mut().damage(player.body(), 100, tomb_combat::Cause::Fall, None).unwrap();
    input.retry = true;
    game.step(&[(player.id(), input)]);
    let (floor, cell) = (&game.plan().floors()[3], game.world().cell_at(game.players()[0].feet()));
    assert!(floor.grid().cells(floor.stairs_up().foot()).contains(cell), "{cell}");
}

#[test]
fn a_version_1_save_with_a_changed_material_asks_for_the_change() {
    // The rules end on the name of the gold and two switches. The list of names comes next.
    let (mut snapshot, before) = (version_1(), b"\x04gold\x01\x01\0");
    let at = snapshot.state.windows(8).position(|window| window == before).unwrap() + 7;
    snapshot.state.splice(at..=at, *b"\x01\x09sandstone");
    let mut rules = Rules::default();
    let error = Game::restore(snapshot.clone(), rules.clone()).unwrap_err();
    assert_eq!(error, LoadError::ChangedMaterial("sandstone".into()));
    rules.materials.push(tomb_core::Material::solid("sandstone"));
    assert!(Game::restore(snapshot, rules).is_ok());
}

#[test]
fn the_version_2_save_opens_and_can_be_won() {
    let file = fixture("save-v2.save");
    if std::env::var_os("TOMB_BLESS").is_some() {
        let mut game = Game::restore(version_1(), Rules::default()).unwrap();
        let (id, mut bot) = (game.players()[0].id(), Bot::new(game.players()[0].id()));
        (0..600).for_each(|_| _ = game.step(&[(id, bot.input(&game))]));
        tomb_io::write_atomically(&file, |out| tomb_io::write_save(&game.snapshot(), out)).unwrap();
    }
    let snapshot = tomb_io::read_save(file).unwrap();
    let game = Game::restore(snapshot.clone(), Rules::default()).unwrap();
    assert!(game.steps() == 6000 && game.snapshot() == snapshot);
    assert_can_be_won(game);
}

fn assert_can_be_won(mut game: Game) {
    let (id, mut bot) = (game.players()[0].id(), Bot::new(game.players()[0].id()));
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        game.step(&[(id, bot.input(&game))]);
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(id)));
}
