//! `Game::step` in a [`Siege`], as a share of a frame.

use std::time::{Duration, Instant};

use tomb_benches::timing::{median, readable};
use tomb_core::Vec3;
use tomb_game::{Event, Game, tomb_combat};
use tomb_voxel::WorldEvent;

use crate::{
    Effort,
    siege::{CREATURES, NEAR, Siege, TRAPS},
};

/// Steps in which every nest places its block, and the spawner searches all around the player.
const ARRIVAL: usize = 30;
const BLOBS: usize = 10;
/// Steps from one volley of blobs to the next.
const VOLLEY_EVERY: usize = 30;

/// What one step took, and what went on in it.
#[derive(Clone, Copy)]
struct Step {
    time: Duration,
    alive: usize,
    near: usize,
    moving: usize,
    bolts: usize,
    shots: usize,
    craters: usize,
    blocks: usize,
    has_edits: bool,
}

pub(crate) fn measure(effort: Effort) {
    let (length, runs) = if effort == Effort::Trial { (80, 1) } else { (1800, 5) };
    let (steps, worst) = least_of(runs, || play(length, false));
    let mean = |count: fn(&Step) -> usize| steps.iter().map(count).sum::<usize>() / length;
    let [shots, craters] = [|step: &Step| step.shots, |step: &Step| step.craters]
        .map(|count| steps.iter().map(count).sum::<usize>());
    println!("  {CREATURES} creatures and {TRAPS} traps, {length} steps, the least of {runs} runs");
    println!(
        "  on average {} alive, {} within {NEAR} m, {} on the move, and {} bolts in the air",
        mean(|it| it.alive),
        mean(|it| it.near),
        mean(|it| it.moving),
        mean(|it| it.bolts),
    );
    println!("  {shots} shots and {craters} craters in all");
    assert!(shots > length / 10 && mean(|it| it.moving) > 20, "the tomb is too quiet");
    let (first, later) = steps.split_at(ARRIVAL);
    report("the first half second, as all arrive", first.iter());
    report("later steps", later.iter());
    report("later steps that change no block", later.iter().filter(|it| !it.has_edits));
    println!("  the worst of any run: {}", share(worst));

    let (steps, worst) = least_of(runs, || play(length / 2, true));
    let volleys = || steps.iter().skip(ARRIVAL + 1).step_by(VOLLEY_EVERY);
    assert!(volleys().all(|volley| volley.craters >= BLOBS), "a blob did not explode");
    let blocks = volleys().map(|volley| volley.blocks).sum::<usize>() / volleys().count();
    println!(
        "  the same with {} volleys of {BLOBS} blobs, {blocks} blocks each",
        volleys().count()
    );
    report("a step with a volley", volleys());
    report("the step after it", steps.iter().skip(ARRIVAL + 2).step_by(VOLLEY_EVERY));
    println!("  the worst of any run: {}", share(worst));
}

/// The game is the same each time, so each step's least time is the one that the machine disturbed
/// least. Also returns the longest time seen.
fn least_of(runs: u32, play: impl Fn() -> (Vec<Step>, u64)) -> (Vec<Step>, Duration) {
    let longest = |steps: &[Step]| steps.iter().map(|step| step.time).max().unwrap_or_default();
    let (mut least, hash) = play();
    let mut worst = longest(&least);
    for _ in 1..runs {
        let (steps, again) = play();
        assert_eq!(again, hash, "the runs differ");
        worst = worst.max(longest(&steps));
        least.iter_mut().zip(steps).for_each(|(least, it)| least.time = least.time.min(it.time));
    }
    (least, worst)
}

/// Returns every step from the first, and the game's final hash.
fn play(length: usize, has_volleys: bool) -> (Vec<Step>, u64) {
    let mut siege = Siege::new();
    let steps = (0..length).map(|number| {
        if has_volleys && number.checked_sub(ARRIVAL).is_some_and(|it| it % VOLLEY_EVERY == 1) {
            siege.doom_blobs(BLOBS);
        }
        let inputs = siege.prepare();
        assert!(siege.creatures().count() >= CREATURES && !siege.game.players()[0].is_defeated());
        let armed = siege.game.combat().traps().filter(|trap| {
            trap.until_beat <= trap.settings.interval + trap.settings.tell
                && trap.settings.bolt.damage > 0
        });
        assert!(armed.count() >= TRAPS);

        let start = Instant::now();
        siege.game.step(&inputs);
        look_back(&siege, start.elapsed())
    });
    (steps.collect(), siege.game.state_hash())
}

fn look_back(siege: &Siege, time: Duration) -> Step {
    let count = |is_one: fn(&&Event) -> bool| siege.game.events().iter().filter(is_one).count();
    Step {
        time,
        alive: siege.creatures().count(),
        near: siege
            .creatures()
            .filter(|creature| creature.feet.distance(siege.feet()) <= NEAR)
            .count(),
        moving: siege
            .creatures()
            .filter(|creature| creature.velocity.with_y(0.0) != Vec3::ZERO)
            .count(),
        bolts: siege.game.combat().bolts().count(),
        shots: count(|it| matches!(it, Event::Combat(tomb_combat::CombatEvent::TrapFired { .. }))),
        craters: count(|it| matches!(it, Event::World(WorldEvent::Cratered { .. }))),
        has_edits: count(|it| matches!(it, Event::World(WorldEvent::ChunkChanged { .. }))) > 0,
        blocks: count(|it| matches!(it, Event::World(WorldEvent::Destroyed { .. }))),
    }
}

fn report<'a>(what: &str, steps: impl Iterator<Item = &'a Step>) {
    let mut times: Vec<_> = steps.map(|step| step.time).collect();
    let worst = *times.iter().max().expect("there are such steps");
    println!("  {what}: median {}, worst {}", share(median(&mut times)), share(worst));
}

fn share(time: Duration) -> String {
    let percent = 100.0 * time.div_duration_f64(Game::STEP);
    format!("{} ({percent:.1}% of a frame)", readable(time.as_nanos() as f64))
}
