//! Lets the bot play a range of seeds, and says how it fared.
//!
//! `cargo run -p tomb-game --example sweep -- FIRST END [OPTIONS]`
//!
//! The options are `peaceful`, `story`, `base=N`, `floors=N`, `width=N`, `tribute=N`,
//! `river=false`, `sealed=false`, and a rule with a number, such as `player.walk_speed=3`.

use std::{collections::BTreeMap, error::Error};

use tomb_game::{
    tomb_combat::CombatEvent,
    tomb_plan::{Plan, Settings, Value},
    *,
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [first, end, words @ ..] = &arguments[..] else {
        return Err("give the first seed and the one after the last".into());
    };
    let (mut settings, mut rules, mut tells) = (Settings::default(), Rules::default(), false);
    for word in words {
        match word.split_once('=').unwrap_or((word, "")) {
            ("peaceful", "") => rules.peaceful = true,
            ("story", "") => tells = true,
            ("base", value) => settings.monument.base_size = value.parse()?,
            ("floors", value) => settings.maze.floors = value.parse()?,
            ("width", value) => settings.maze.corridor_width = value.parse()?,
            ("tribute", value) => settings.vault.tribute = value.parse()?,
            ("river", value) => settings.river.enabled = value.parse()?,
            ("sealed", value) => settings.vault.sealed = value.parse()?,
            (key, value) if key.contains('.') => rules.set(key, Value::Number(value.parse()?))?,
            _ => return Err(format!("`{word}` is no option of this sweep").into()),
        }
    }

    let (mut times, mut losses, mut harm) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let mut unguarded = 0;
    let seeds = first.parse::<u64>()?..end.parse()?;
    for seed in seeds.clone() {
        let mut game = Game::new(Plan::new(seed, &settings)?, rules.clone())?;
        let id = game.join();
        let (mut bot, mut last_cause) = (Bot::new(id), String::new());
        while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
            let before = bot.doing();
            let input = bot.input(&game);
            game.step(&[(id, input)]);
            let (step, feet) = (game.steps(), game.players()[0].feet());
            for event in game.events() {
                if let Event::Combat(CombatEvent::Damaged {
                    tag: Actor::Player(_),
                    cause,
                    amount,
                    ..
                }) = event
                {
                    last_cause = format!("{cause:?}");
                    *harm.entry(last_cause.clone()).or_insert(0) += amount;
                    if tells {
                        println!("{step:6} {feet:.2} loses {amount} to {cause:?}");
                    }
                }
            }
            if tells && bot.doing() != before {
                println!("{step:6} {feet:.2} {}", bot.doing());
            }
        }
        unguarded += u32::from(game.creatures().all(|it| !it.is_boss));
        let ending = match game.outcome() {
            Some(Outcome::Won(_)) => {
                times.push((game.steps() / u64::from(Game::STEPS_PER_SECOND), seed));
                continue;
            }
            Some(_) => format!("died of {last_cause}"),
            None => "stuck".into(),
        };
        losses.entry(ending).or_insert_with(Vec::new).push(seed);
    }

    times.sort_unstable();
    println!("won {} of {}", times.len(), seeds.count());
    if let Some(((median, _), (longest, seed))) = times.get(times.len() / 2).zip(times.last()) {
        println!("game time of a win: median {median} s, longest {longest} s (seed {seed})");
    }
    losses.iter().for_each(|(ending, seeds)| println!("{ending}: {seeds:?}"));
    println!("games that ended with no boss alive: {unguarded}");
    println!("hit points lost in all: {harm:?}");
    Ok(())
}
