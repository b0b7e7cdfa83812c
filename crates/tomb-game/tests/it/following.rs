//! Contract: the walk graph has paths, and is there wherever the players are, in a tomb of any size.

use tomb_core::*;
use tomb_game::{tomb_nav::*, *};
use tomb_plan::{Form, Plan, Settings};

use crate::{chasing::with_hounds, rig::*};

/// Past the size that is baked whole.
fn large(seed: u64, base_size: u32) -> Plan {
    let mut settings = Settings::default();
    (settings.monument.base_size, settings.monument.form) = (base_size, Some(Form::Stepped));
    settings.monument.slope = 133;
    let plan = Plan::new(seed, &settings).unwrap();
    assert!(plan.bounds().volume() > 1 << 25);
    plan
}

#[test]
fn the_games_graph_has_paths_where_the_player_is() {
    for plan in [Plan::new(7, &Settings::default()).unwrap(), large(7, 336)] {
        let mut rig = Rig::with_rules(plan, Rules::peaceful());
        rig.open_gates();
        let here = rig.game.graph().cell_at(rig.player().feet());
        let floor = rig.game.plan().floors()[3].clone();
        let [foot, onward] = [0, 8].map(|nth| floor.grid().cells(floor.route()[nth]).centre());
        for (from, to) in [(here, here - IVec3::Z * 6), (foot, onward)] {
            let path = Pathfinder::new().find(rig.game.graph(), from, to, u32::MAX);
            assert_eq!(
                (path.outcome, path.waypoints.last().unwrap().cell),
                (PathOutcome::Reached, to)
            );
            rig.game.teleport(rig.id, soles(&rig.game, foot), Gaze::default());
            rig.hold(1, |_| {});
        }
    }
}

#[test]
fn in_a_large_tomb_a_stalker_comes_for_each_player_who_lingers() {
    let mut rules = Rules::default();
    rules.spawns.bands.clear();
    let mut rig = Rig::with_rules(large(7, 336), rules);
    let players = [rig.id, rig.game.join()];
    let deep = rig.game.plan().markers_of(MarkerKind::Room).filter(|marker| marker.floor.0 == 4);
    let mut rooms: Vec<_> = deep.map(|it| it.at).collect();
    rooms.sort_by_key(|room| room.x + room.z);
    for (id, room) in players.into_iter().zip([rooms[0], rooms[rooms.len() - 1]]) {
        rig.game.teleport(id, soles(&rig.game, room), Gaze::default());
    }
    rig.hold(38 * 60, |_| {});
    assert!(rig.game.players().iter().all(|player| player.hit_points() < 90));
}

#[test]
fn a_chaser_follows_far_out_over_the_sand_the_same_after_a_load_at_any_step() {
    for size in [[0.6, 1.8], [2.0, 2.8]] {
        let mut rig = Rig::with_rules(Plan::new(1, &small()).unwrap(), with_hounds(size));
        let start = rig.player().feet();
        let hound = rig.game.spawn("hound", start - Vec3::X * 8.0).unwrap();
        let mut input = Input::default();
        (input.gaze, input.forward) = (Some(Facing::East.into()), 1.0);
        let mut copy = Game::restore(rig.game.snapshot(), with_hounds(size)).unwrap();
        for step in 0..3000 {
            if step % 350 == 0 {
                copy = Game::restore(rig.game.snapshot(), with_hounds(size)).unwrap();
            }
            for game in [&mut rig.game, &mut copy] {
                let behind = game.world().cell_at(game.players()[0].feet()) - IVec3::X * 2;
                let rock = game.world().materials().id("rock").unwrap();
                if step % 45 == 0 {
                    (0..2).for_each(|up| {
                        game.world_mut().place(behind + IVec3::Y * up, rock).unwrap()
                    });
                }
                game.step(&[(rig.id, input)]);
            }
            assert!(step % 10 > 0 || copy.state_hash() == rig.game.state_hash(), "at step {step}");
        }
        let feet = rig.game.creature(hound).unwrap().feet;
        assert!(feet.x - start.x > 160.0, "{size:?} got to {feet}");
    }
}

fn the_bot_wins(plan: Plan) {
    let mut game = Game::new(plan, Rules::peaceful()).unwrap();
    let id = game.join();
    let mut bot = Bot::new(id);
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let input = bot.input(&game);
        game.step(&[(id, input)]);
    }
    assert_eq!(game.outcome(), Some(Outcome::Won(id)), "at {}", game.players()[0].feet());
}

#[test]
fn the_bot_wins_a_large_tomb() {
    the_bot_wins(large(2, 340));
}

#[test]
#[ignore = "takes minutes"]
fn the_bot_wins_the_largest_tombs() {
    [576, 760].into_iter().for_each(|size| (0..3).for_each(|seed| the_bot_wins(large(seed, size))));
}
