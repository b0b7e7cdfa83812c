//! Whole games: one that is recorded, and one that goes on from the first release's save.

use tomb_core::{Seed, Stream};
use tomb_game::{Bot, Game, Gaze, Input, Rules};

use crate::{
    Fallible, catalogue, host,
    report::{Report, fields},
};

const SECOND: u64 = Game::STEPS_PER_SECOND as u64;
const OLD_SAVE: &[u8] = include_bytes!("../../../fixtures/save-v1.save");

/// A replay file of the bot's game. A second player keeps near it and flails, as the bot never does.
pub(crate) fn record() -> Fallible<Vec<u8>> {
    let mut game = Game::new(catalogue::plan("7", "")?, Rules::default())?;
    game.record();
    let (hero, fool) = (game.join(), game.join());
    let mut bot = Bot::new(hero);
    while game.outcome().is_none() && game.steps() < 360 * SECOND {
        if game.steps().is_multiple_of(10 * SECOND) {
            let feet = game.player(hero).ok_or("the bot has left")?.feet();
            game.teleport(fool, feet, Gaze::default());
        }
        let dice = Seed::from(7).numbered_stream("flail", game.steps() / 20);
        let inputs = [(hero, bot.input(&game)), (fool, flail(dice))];
        game.step(&inputs);
    }
    let mut file = Vec::new();
    tomb_io::write_replay(&game.replay().ok_or("nothing was recorded")?, &mut file)?;
    Ok(file)
}

fn flail(mut dice: Stream) -> Input {
    let [yaw, pitch, forward, right] = [(); 4].map(|()| dice.between(-999, 999) as f32 / 999.0);
    let mut input = Input::default();
    input.gaze = Some(Gaze { yaw: 7.0 * yaw, pitch });
    [input.forward, input.right] = [forward, right];
    [input.run, input.jump, input.mine, input.retry] = [(); 4].map(|()| dice.chance(1, 2));
    input
}

pub(crate) fn report(replay: &[u8]) -> Fallible {
    let replay = tomb_io::replay_from_bytes("the recording", replay)?;
    let mut game = Game::restore(replay.start().clone(), Rules::default())?;
    let mut events = Vec::new();
    while replay.advance(&mut game)? {
        events.extend(game.events().iter().map(|event| fields((game.steps(), event))));
    }
    report_end("replay", &game, events)?;

    let save = tomb_io::save_from_bytes("save-v1.save", OLD_SAVE)?;
    let mut game = Game::restore(save, Rules::default())?;
    let player = game.players().first().ok_or("the save has no player")?.id();
    let (mut bot, mut events) = (Bot::new(player), Vec::new());
    for step in 0..60 * SECOND {
        let input = bot.input(&game);
        events.extend(game.step(&[(player, input)]).iter().map(|event| fields((step, event))));
    }
    report_end("old save", &game, events)
}

fn report_end(subject: &str, game: &Game, events: Vec<u64>) -> Fallible {
    let (outcome, steps, hash) = (game.outcome(), game.steps(), game.state_hash());
    host::write(format!("{subject}: {outcome:?} at step {steps}, hash {hash:016x}\n").as_bytes())?;
    let report = Report::about(subject);
    report.list("events", events)?;
    let mut save = Vec::new();
    tomb_io::write_save(&game.snapshot(), &mut save)?;
    report.list("bytes of a save", save.into_iter().map(u64::from))
}
