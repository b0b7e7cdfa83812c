//! `tomb play`: the bot plays, or a recording does.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use tomb_game::{Bot, Doing, Game, Loader, Outcome, Rules, Snapshot};
use tomb_io::command::signals;
use tomb_plan::tomb_core::Theme;

use crate::{
    args::{Args, Play},
    output::{Failure, note, print},
    source::Source,
    story::Story,
};

/// A bot that has not won in this long never will: a day of game time.
const MOST_STEPS: u64 = 24 * 3600 * Game::STEPS_PER_SECOND as u64;

impl Play {
    pub(crate) fn run(&self, args: &Args, source: &Source) -> Result<(), Failure> {
        let replay = self.replay.as_ref().map(tomb_io::read_replay).transpose()?;
        let mut game = match (&self.load, self.replay.as_ref().zip(replay.as_ref())) {
            (Some(file), _) => {
                let theme = args.theme.as_ref().map(|_| source.settings.theme.clone());
                resume(file, tomb_io::read_save(file)?, theme)?
            }
            (None, Some((file, replay))) => resume(file, replay.start().clone(), None)?,
            (None, None) => {
                let mut rules = source.rules.clone();
                rules.peaceful |= self.peaceful;
                Game::new(source.plan(&args.seed)?, rules)?
            }
        };
        if self.load.is_some() && args.options().has_any() {
            game.retune(args.options().read_rules(game.plan(), game.rules().clone(), "--load")?)?;
        }
        if replay.as_ref().is_some_and(|replay| replay.start().plan != *game.plan()) {
            return Err(Failure::OtherTomb);
        }
        if replay.is_none() && game.players().is_empty() {
            game.join();
        }
        if self.record.is_some() {
            game.record();
        }

        let mut story = Story::of(&game);
        let mut tell = |game: &Game| if self.json { Ok(()) } else { print(&story.tell(game)) };
        let stop = self.stop_at.unwrap_or(u64::MAX);
        match &replay {
            // At the last step there is still a hash to check.
            Some(replay) => {
                while (game.steps() < stop || game.steps() >= replay.last_step())
                    && !signals::is_interrupted()
                    && replay.advance(&mut game)?
                {
                    tell(&game)?;
                }
            }
            None => play_by_bots(&mut game, stop, tell)?,
        }

        // Ctrl-C only stops the game, so what was played is written.
        if let Some(file) = &self.save {
            write(file, |out| tomb_io::write_save(&game.snapshot(), out))?;
        }
        if let Some((file, replay)) = self.record.as_ref().zip(game.replay()) {
            write(file, |out| tomb_io::write_replay(&replay, out))?;
        }
        print(&self.ending(&game))
    }

    fn ending(&self, game: &Game) -> String {
        let outcome = match game.outcome() {
            Some(Outcome::Won(_)) => "won",
            Some(Outcome::Died) => "died",
            _ => "stopped",
        };
        let (steps, hash) = (game.steps(), format!("{:016x}", game.state_hash()));
        match self.json {
            true => format!(
                "{}\n",
                serde_json::json!({ "outcome": outcome, "steps": steps, "hash": hash })
            ),
            false => format!("Outcome: {outcome}, after {steps} steps. State hash: {hash}\n"),
        }
    }
}

fn resume(file: &Path, snapshot: Snapshot, theme: Option<Arc<Theme>>) -> Result<Game, Failure> {
    let loader = match theme {
        Some(theme) => Loader::resume_in(snapshot, Rules::default(), theme),
        None => Loader::resume(snapshot, Rules::default()),
    };
    loader
        .map(Loader::finish)
        .map_err(|cause| Failure::Load { file: file.display().to_string(), cause })
}

fn write(
    file: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    tomb_io::write_atomically(file, content).map_err(|cause| Failure::unwritten(file, cause))
}

fn play_by_bots(
    game: &mut Game,
    stop: u64,
    mut tell: impl FnMut(&Game) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut bots: Vec<_> =
        game.players().iter().map(|player| (player.id(), Bot::new(player.id()))).collect();
    let stop = stop.min(game.steps() + MOST_STEPS);
    while game.steps() < stop && game.outcome().is_none() && !signals::is_interrupted() {
        let inputs: Vec<_> = bots.iter_mut().map(|(id, bot)| (*id, bot.input(game))).collect();
        if bots.iter().all(|(_, bot)| matches!(bot.doing(), Doing::Done | Doing::Stuck)) {
            let why = if game.treasure().is_some() {
                "found no way on"
            } else {
                "has no treasure to look for"
            };
            note(format_args!("tomb: the bot {why}"));
            break;
        }
        game.step(&inputs);
        tell(game)?;
    }
    Ok(())
}
