//! Contract: a game loads in stages, and its tomb and desert come alive as their plans say.

use std::collections::HashSet;

use tomb_core::*;
use tomb_game::{tomb_spawn::*, *};
use tomb_plan::{FeatureKind, Plan, Settings};

use crate::rig::*;

fn default_plan(seed: u64) -> Plan {
    Plan::new(seed, &Settings::default()).unwrap()
}

#[test]
fn loading_goes_through_each_stage_in_slices_and_leaves_the_graph_current() {
    let mut loader = Loader::new(default_plan(7), Rules::default()).unwrap();
    let mut seen = vec![loader.progress()];
    while loader.progress().stage != Stage::Done {
        seen.push(loader.advance());
    }
    assert!(seen.is_sorted_by_key(|it| it.share) && seen[seen.len() - 1].share == 1.0);
    let runs = seen.chunk_by(|a, b| a.stage == b.stage);
    let stages: Vec<_> = runs.map(|run| (run[0].stage.name(), run.len() > 10)).collect();
    assert_eq!(
        stages,
        [
            ("map", true),
            ("navigation", true),
            ("player", false),
            ("portals", false),
            ("props", true),
            ("done", false)
        ]
    );

    let game = loader.finish();
    assert_eq!(game.creatures().filter(|creature| creature.kind == "portal").count(), 5);
    assert!((112..=120).contains(&game.props().len()), "{}", game.props().len());
    assert_eq!(game.props().iter().map(|prop| prop.kind).collect::<HashSet<_>>().len(), 4);
    let mut fresh =
        tomb_nav::NavGraph::new(Body::STANDARD, IVec3::ZERO, game.graph().bounds()).unwrap();
    fresh.bake(game.world(), u32::MAX);
    assert!(&fresh == game.graph());
}

#[test]
fn the_listed_nests_are_the_ones_that_land_once_each_and_never_near_a_player() {
    let mut rules = Rules::default();
    (rules.nests.cap, rules.spawns.cap) = (0, u32::MAX);
    // The blobs keep their spots, but do no harm.
    let mut harmless = kinds::Portal::kind();
    (harmless.name, harmless.size, harmless.active_range) = ("blob".into(), [0.7; 2], 0.0);
    rules.kinds.push(harmless);
    rules.portals.cap = 0;
    let mut rig = Rig::with_rules(default_plan(7), rules.clone());
    let listed = nests(rig.game.plan(), &rules).unwrap();
    assert!(listed.len() > 25 && listed.iter().any(|it| it.floor == Floor(0)));
    let vault = rig.game.plan().feature(FeatureKind::Vault).unwrap().bounds;
    assert!(listed.iter().all(|it| !vault.contains(it.at)));

    let mut landed = Vec::new();
    // Right on each, where it has to wait, and then well above it.
    let over =
        |nest: &Marker| [0, 20].map(|up| rig.game.world().centre_of(nest.at + IVec3::Y * up));
    let stops: Vec<_> = listed.iter().flat_map(over).collect();
    for stop in stops {
        rig.game.teleport(rig.id, stop, Gaze::default());
        rig.game.world_mut().retain_loaded(|_| false);
        rig.hold(70, |input| input.fly = true);
        for event in rig.events.drain(..) {
            if let Event::Spawned { kind, feet, .. } = event
                && ["nest", "blob"].contains(&&*kind)
            {
                // The first nest is there before any player.
                assert!(
                    feet.distance(stop) >= 12.0 || rig.game.world().cell_at(feet) == listed[0].at
                );
                landed.extend((kind == "nest").then(|| rig.game.world().cell_at(feet).to_array()));
            }
        }
    }
    let mut listed: Vec<_> = listed.iter().map(|it| it.at.to_array()).collect();
    listed.sort_unstable();
    landed.sort_unstable();
    assert_eq!(landed, listed);
}

#[test]
fn no_nest_is_beside_another_on_a_marker_or_where_a_new_try_starts() {
    // Each of these once had one.
    for plan in [0, 7, 38, 40, 64, 149].map(default_plan) {
        let nests = nests(&plan, &Rules::default()).unwrap();
        for nest in &nests {
            let floor = &plan.floors()[usize::from(nest.floor.0)];
            assert!(!floor.grid().cells(floor.stairs_up().foot()).contains(nest.at));
            assert!(plan.markers().iter().all(|marker| marker.at != nest.at));
            assert_eq!(nests.iter().filter(|it| it.at.distance_squared(nest.at) < 4).count(), 1);
        }
    }
}

#[test]
fn a_peaceful_game_has_nothing_that_attacks() {
    let mut rig = Rig::with_rules(default_plan(7), Rules::peaceful());
    let room = rig.game.plan().markers_of(MarkerKind::Room).nth(20).unwrap().at;
    rig.game.teleport(rig.id, rig.game.world().centre_of(room), Gaze::default());
    rig.hold(200, |_| {});
    assert_eq!((rig.game.creatures().count(), rig.game.combat().traps().len()), (0, 0));
    assert_eq!(nests(rig.game.plan(), rig.game.rules()), Ok(Vec::new()));
}

#[test]
fn a_portals_kamikaze_lands_and_runs_down_a_player_over_the_desert() {
    for seed in 0..3 {
        let mut rig = Rig::with_rules(default_plan(seed), Rules::default());
        let portal = rig.game.creatures().find(|creature| creature.kind == "portal").unwrap().feet;
        let graph = rig.game.graph();
        let feet =
            graph.point_of(graph.nearest_walkable(portal - Vec3::new(5.0, 7.0, 0.0), 8.0).unwrap());
        rig.game.teleport(rig.id, feet, Gaze::default());
        rig.hold(13 * 60, |_| {});
        assert!(rig.player().hit_points() < 90, "seed {seed}");
    }
}

#[test]
fn of_1000_drops_over_the_desert_and_its_props_98_percent_navigate_within_five_seconds() {
    let game = Game::new(default_plan(7), Rules::default()).unwrap();
    let (desert, stream) = (game.desert().unwrap(), &mut Seed::from(1).stream("drops"));
    let (mut dropped, mut navigating) = (0, 0);
    while dropped < 1000 {
        // Every other one comes down on a prop or right beside it.
        let prop = stream.pick(game.props()).unwrap().footprint();
        let area = if dropped % 2 == 0 { desert.bounds() } else { prop.grown([2, 0, 2]) };
        let [x, z] = [0, 2].map(|axis| stream.between(area.min[axis], area.max[axis] - 1));
        if game.plan().bounds().contains([x, 0, z]) {
            continue;
        }
        let mut landing =
            Landing::new(game.world().centre_of([x, desert.ground_at([x, 0, z]) + 14, z]));
        let mut tick =
            || landing.tick(Game::STEP, &game.rules().landing, game.world(), game.graph());
        navigating += u32::from((0..300).any(|_| matches!(tick(), LandingState::Navigating(_))));
        (0..61).for_each(|_| _ = tick());
        assert!(matches!(landing.state, LandingState::Navigating(_) | LandingState::Recycled(_)));
        dropped += 1;
    }
    println!("{navigating} of {dropped} navigate");
    assert!(navigating >= 980, "{navigating}");
}

#[test]
fn in_our_level_players_take_the_spawns_in_turn_and_the_portals_enemies_find_them() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/temple-court.toml");
    let plan = Plan::from_level(7, &Settings::default(), &tomb_io::read_level(level).unwrap());
    let mut rig = Rig::with_rules(plan.unwrap(), Rules::default());
    let second = rig.game.join();
    for (id, spawn) in [rig.id, second].into_iter().zip(rig.game.plan().player_spawns()) {
        assert_eq!(rig.game.world().cell_at(rig.game.player(id).unwrap().feet()), spawn.at);
    }
    rig.game.leave(second);
    assert!(rig.game.desert().is_none());
    rig.hold(20 * 60, |_| {});
    assert!(rig.player().hit_points() < 90);
}

#[test]
fn a_plan_that_marks_nests_has_those_and_no_others() {
    let rooms: Vec<_> = default_plan(7).markers_of(MarkerKind::Room).copied().collect();
    let marked =
        [rooms[0], rooms[25]].map(|it| Marker::new(MarkerKind::Nest, it.at, it.facing, it.floor));
    let plan = default_plan(7).with_markers(marked);
    assert_eq!(nests(&plan, &Rules::default()).unwrap(), marked);
    assert_eq!(nests(&plan, &Rules::peaceful()).unwrap(), []);

    let mut rig = Rig::with_rules(plan, Rules::default());
    for unmarked in &nests(&default_plan(7), &Rules::default()).unwrap()[..12] {
        rig.game.teleport(rig.id, soles(&rig.game, unmarked.at + IVec3::Y * 20), Gaze::default());
        rig.hold(70, |input| input.fly = true);
        rig.game = Game::restore(rig.game.snapshot(), Rules::default()).unwrap();
    }
    let standing = rig.game.creatures().filter(|creature| creature.kind == "nest");
    let cells: HashSet<_> = standing.map(|it| rig.game.world().cell_at(it.feet)).collect();
    assert_eq!(cells, marked.map(|it| it.at).into());
    assert!(
        rig.events
            .iter()
            .any(|event| matches!(*event, Event::Spawned { kind, .. } if kind == "blob"))
    );
}
