//! A rollback in the default game, beside loading a snapshot.

use std::rc::Rc;

use tomb_game::{Bot, Game, Rules};

use crate::{
    Sides,
    subject::{Subject, default_plan},
};

/// The steps that the bot plays first, which take it half way down, and those that are rolled back.
const PLAYED: u32 = 100 * Game::STEPS_PER_SECOND;
const ROLLED_BACK: u32 = 8;

/// Each run goes to the other of two moments, which lie 8 steps and a crater apart. So every one
/// mends the blocks and the walk graph, and none has to play.
pub(crate) fn across_a_crater(_: &Rc<Subject>) -> Sides {
    let mut game = Game::new(default_plan(), Rules::default()).expect("the defaults are valid");
    let id = game.join();
    let mut bot = Bot::new(id);
    let mut play =
        |game: &mut Game, steps| (0..steps).for_each(|_| _ = game.step(&[(id, bot.input(game))]));
    play(&mut game, PLAYED);
    let moment = |game: &Game| (game.checkpoint(), game.snapshot(), game.state_hash());
    let (before, feet) = (moment(&game), game.players()[0].feet());
    let crater = game.world_mut().crater(feet, 2.6, 40).expect("it is a kamikaze's");
    assert!(crater.volume() > 20, "the crater has missed");
    play(&mut game, ROLLED_BACK);
    let moments = [before, moment(&game)];

    let restore = |snapshot| Game::restore(snapshot, Rules::default()).expect("it was just taken");
    for (checkpoint, snapshot, hash) in &moments {
        game.rewind(checkpoint).expect("it is the game's own");
        let loaded = restore(snapshot.clone());
        assert!(
            [game.state_hash(), loaded.state_hash()] == [*hash; 2]
                && game.graph() == loaded.graph()
        );
    }
    let (checkpoints, snapshots) = (moments.clone().map(|it| it.0), moments.map(|it| it.1));
    let mut turn = 0;
    Sides::new(
        move || {
            let other = usize::from(game.steps() == checkpoints[0].steps());
            game.rewind(&checkpoints[other]).expect("it is the game's own");

            game.steps() as usize
        },
        move || {
            turn ^= 1;
            restore(snapshots[turn].clone()).steps() as usize
        },
    )
}
