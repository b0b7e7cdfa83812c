//! Contract: a save or a replay comes back whole or not at all, and a version 1 save opens for ever.

use tomb_game::{
    tomb_plan::{Plan, Settings},
    *,
};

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
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/save-v1.save");
    let mut game = Game::restore(tomb_io::read_save(file).unwrap(), Rules::default()).unwrap();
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

    let (id, mut bot) = (player.id(), Bot::new(player.id()));
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        game.step(&[(id, bot.input(&game))]);
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(id)));
}
