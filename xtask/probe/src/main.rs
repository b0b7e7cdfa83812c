//! Prints what must be the same on every platform, for `cargo xtask cross` to compare.
//!
//! `tomb-probe record` writes a replay to stdout. `tomb-probe` reads one from stdin, and prints the
//! seed catalogue and then a line for each other thing.

mod catalogue;
mod games;
mod host;
mod navigation;
mod report;
mod voxels;

use std::{env, error::Error};

use report::Report;
use tomb_game::Game;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// The tombs that are also lit, meshed, walked and populated: a seed and its settings.
const TOMBS: [(&str, &str); 2] = [
    ("7", ""),
    ("far", "monument.base_position=[-999997,500,999990] monument.facing=east maze.floors=4"),
];

fn main() {
    host::show_panics();
    run().unwrap_or_else(|cause| panic!("{cause}"));
}

fn run() -> Fallible {
    if env::args().nth(1).is_some_and(|word| word == "record") {
        return host::write(&games::record()?);
    }
    let replay = host::read()?;
    catalogue::print()?;
    for (seed, settings) in TOMBS {
        let report = Report::about(format!("tomb {seed}"));
        let plan = catalogue::plan(seed, settings)?;
        // A game's world, because it has the desert and the props too.
        let mut game = Game::new(plan.clone(), tomb_game::Rules::default()).unwrap();
        game.world_mut().load(plan.bounds());
        navigation::report(&report, &plan, game.world())?;
        voxels::report(&report, &plan, game.world_mut())?;
    }
    games::report(&replay)
}
