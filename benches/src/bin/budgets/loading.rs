//! A load on two threads, and the bake of the game's whole land.

use std::time::Instant;

use tomb_benches::{
    default_plan, graph_of,
    loading::{Loaded, on_one_thread, on_two_threads},
    timing::{median, medians, readable},
};
use tomb_core::Body;
use tomb_game::Game;
use tomb_nav::NavGraph;

use crate::Effort;

const ROUNDS: usize = 101;

pub(crate) fn threads(effort: Effort) {
    assert!(on_one_thread() == on_two_threads(), "threads change the result");
    if effort == Effort::Full {
        // Each result is dropped after the clock is read: a game keeps what it has loaded.
        let time_of = |load: fn() -> Loaded| {
            let (start, _loaded) = (Instant::now(), load());
            start.elapsed()
        };
        let (mut ones, mut twos): (Vec<_>, Vec<_>) =
            (0..ROUNDS).map(|_| (time_of(on_one_thread), time_of(on_two_threads))).unzip();
        let [one, two] = [&mut ones, &mut twos].map(|times| median(times).as_nanos() as f64);
        let (speedup, [one, two]) = (one / two, [one, two].map(readable));
        println!("  a load takes {one} on one thread and {two} on two: {speedup:.2} times as fast");
    }
}

pub(crate) fn desert(effort: Effort) {
    let game = Game::new(default_plan(), tomb_game::Rules::default()).unwrap();
    let (world, bounds) = (game.world(), game.graph().bounds());
    let mut with_paths = || graph_of(world, bounds).progress().done as usize;
    let mut without = || {
        let graph = NavGraph::without_paths(Body::STANDARD, world.origin(), bounds);
        graph.expect("the game has such a graph").bake(world, u32::MAX).done as usize
    };
    assert!(graph_of(world, bounds).walkable_cells().eq(game.graph().walkable_cells()));
    if effort == Effort::Full {
        let [full, lean] = medians([&mut with_paths, &mut without])
            .map(|median| readable(median.as_nanos() as f64));
        let (size, cells) = (bounds.size(), game.graph().walkable_cells().count());
        println!("  {size} cells, {cells} of them walkable: {full}, or {lean} without paths");
    }
}
