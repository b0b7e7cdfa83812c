//! Contract: a game shows its dangers early, and does not grow without bound however long it runs.

use tomb_core::*;
use tomb_game::*;
use tomb_plan::{Plan, Settings};

use crate::rig::*;

const MINUTE: u64 = 60 * Game::STEPS_PER_SECOND as u64;

/// The steps until someone who walks the way down has seen a trap at work, and a nest, from near by.
fn first_meetings(seed: u64) -> [Option<u64>; 2] {
    let mut rig = Rig::with_rules(Plan::new(seed, &Settings::default()).unwrap(), Rules::default());
    let (mut bot, mut met) = (Bot::new(rig.id), [None; 2]);
    while met.contains(&None) && rig.game.steps() < 2 * MINUTE {
        let mut input = bot.input(&rig.game);
        input.run = false;
        rig.game.step(&[(rig.id, input)]);
        let (game, eye) = (&rig.game, rig.player().eye());
        let sees = |point: Vec3| {
            let (way, opaque) = (point - eye, Material::is_opaque);
            way.length() < 12.0
                && game.world().raycast_where(eye, way, way.length(), opaque).is_none()
        };
        let sees_trap = game.events().iter().any(|event| {
            matches!(*event, Event::Combat(tomb_combat::CombatEvent::TrapFired { position, direction, .. }) if sees(position + direction))
        });
        let sees_nest = game
            .creatures()
            .any(|creature| creature.kind == "nest" && sees(creature.feet + Vec3::Y));
        for (met, now) in met.iter_mut().zip([sees_trap, sees_nest]) {
            *met = met.or(now.then_some(game.steps()));
        }
    }
    met
}

#[test]
fn a_new_player_meets_a_trap_and_a_nest_within_two_minutes() {
    let seeds = std::env::var("TOMB_CASES").map_or(8, |it| it.parse().unwrap());
    let meetings: Vec<_> = (0..seeds).map(|seed| (seed, first_meetings(seed))).collect();
    let late: Vec<_> = meetings.iter().filter(|meeting| meeting.1.contains(&None)).collect();
    assert!(late.is_empty(), "{late:?}");
}

/// The creatures, the bodies, the bytes of loaded chunks, and the bytes of state.
fn sizes(game: &Game) -> [usize; 4] {
    let (bodies, state) = (game.combat().bodies().len(), game.snapshot().state.len());
    [game.creatures().count(), bodies, game.world().memory(), state]
}

#[test]
fn an_hour_leaves_the_population_and_the_memory_bounded() {
    let mut rig = Rig::with_rules(Plan::new(7, &Settings::default()).unwrap(), Rules::default());
    let [besieged, stalked, runner] = [rig.id, rig.game.join(), rig.game.join()];
    let start = rig.player().feet();
    rig.game.spawn("portal", start + Vec3::new(0.0, 7.0, 9.0)).unwrap();
    rig.stand_at(stalked, MarkerKind::BurialChamber);
    rig.game.teleport(runner, [400.0, 0.0, 0.0], Gaze::default());

    let (mut waits, mut runs) = (Input::default(), Input::default());
    (waits.retry, runs.run, runs.forward) = (true, true, 1.0);
    let (mut peaks, mut born) = ([[0; 4]; 2], 0);
    for step in 0..60 * MINUTE {
        // A circle 8 km across, so always on new ground.
        runs.gaze = Some(Gaze { yaw: step as f32 / 35_000.0, pitch: 0.0 });
        let events = rig.game.step(&[(besieged, waits), (stalked, waits), (runner, runs)]);
        born += events.iter().filter(|event| matches!(event, Event::Spawned { .. })).count();
        if step % MINUTE == 0 {
            let peak = &mut peaks[usize::from(step >= 30 * MINUTE)];
            *peak = std::array::from_fn(|n| peak[n].max(sizes(&rig.game)[n]));
        }
    }
    let [early, late] = peaks;
    println!("{born} born; peaks in each half: {peaks:?}");
    assert!(born > 300 && late[0] < 100 && late[1] < 100, "{born}, {peaks:?}");
    assert!(late[2] < early[2] * 5 / 4, "{peaks:?}");
    // Craters and the map are what is left to grow.
    assert!(late[3] < 500_000, "{peaks:?}");
}
