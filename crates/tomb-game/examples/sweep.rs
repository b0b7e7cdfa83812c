//! Lets the bot play a range of seeds, and says how it fared.
//!
//! `cargo run -p tomb-game --example sweep -- FIRST END [OPTIONS]`
//!
//! The options are `peaceful`, `story`, `base=N`, `floors=N`, `width=N`, `tribute=N`,
//! `river=false`, `sealed=false`, `gates=false`, and a rule with a number, such as `player.walk_speed=3`.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
};

use tomb_game::{
    tomb_combat::CombatEvent,
    tomb_plan::{Plan, Settings, Square, Value},
    *,
};

/// The squares of the maze that a player has come into, each with its floor.
#[derive(Default)]
struct Walk(Vec<(usize, Square)>);

impl Walk {
    fn follow(&mut self, game: &Game) {
        let cell = game.world().cell_at(game.players()[0].feet());
        let mut floors = game.plan().floors().iter().enumerate();
        let floor = floors.find(|(_, floor)| (cell.y - floor.grid().level()).abs() <= 1);
        let place = floor.and_then(|(number, floor)| Some((number, floor.grid().square_at(cell)?)));
        // To and fro over one border, as in a fight, is no walk.
        let place = place.filter(|place| self.0.iter().rev().take(2).all(|last| last != place));
        self.0.extend(place);
    }

    /// In percent: the rooms that it enters, and its steps into a square that it has been in.
    fn shares(&self, plan: &Plan) -> [usize; 2] {
        let floors = plan.floors().iter().enumerate();
        let rooms = Vec::from_iter(floors.flat_map(|(number, floor)| {
            floor.rooms().iter().map(move |room| (number, room.squares))
        }));
        let entered = rooms
            .iter()
            .filter(|room| self.0.iter().any(|it| it.0 == room.0 && room.1.contains(it.1)));
        let again = self.0.len() - BTreeSet::from_iter(&self.0).len();
        [100 * entered.count() / rooms.len(), 100 * again / self.0.len().max(1)]
    }
}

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
            ("gates", value) => settings.gates.enabled = value.parse()?,
            ("sealed", value) => settings.vault.sealed = value.parse()?,
            (key, value) if key.contains('.') => rules.set(key, Value::Number(value.parse()?))?,
            _ => return Err(format!("`{word}` is no option of this sweep").into()),
        }
    }

    let (mut times, mut losses, mut harm) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let (mut unguarded, mut unsolved, mut walks) = (0, Vec::new(), Vec::new());
    let seeds = first.parse::<u64>()?..end.parse()?;
    for seed in seeds.clone() {
        let mut game = Game::new(Plan::new(seed, &settings)?, rules.clone())?;
        let id = game.join();
        let (mut bot, mut last_cause) = (Bot::new(id), String::new());
        let mut walk = Walk::default();
        while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
            let before = bot.doing();
            let input = bot.input(&game);
            game.step(&[(id, input)]);
            let (step, feet) = (game.steps(), game.players()[0].feet());
            walk.follow(&game);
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
        unsolved.extend(game.gates().any(|it| it.gate.required && !it.is_open).then_some(seed));
        walks.push(walk.shares(game.plan()));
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
    println!("games that ended with a required gate shut: {unsolved:?}");
    for (index, name) in ["rooms entered", "squares walked again"].into_iter().enumerate() {
        walks.sort_by_key(|shares| shares[index]);
        let [least, median, most] = [0, 1, 2].map(|half| {
            walks.get(half * walks.len().saturating_sub(1) / 2).map_or(0, |it| it[index])
        });
        println!("{name}: least {least}%, median {median}%, most {most}%");
    }
    println!("hit points lost in all: {harm:?}");
    Ok(())
}
