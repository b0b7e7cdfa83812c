//! Contract: each of our creatures does what its page says.

use std::time::Duration;

use tomb_core::*;
use tomb_game::{
    tomb_combat::{Cause, CombatEvent},
    *,
};
use tomb_plan::Plan;
use tomb_voxel::{Light, WorldEvent};

use crate::rig::*;

const U_BEND: [&str; 10] = [
    "#############",
    "#...........#",
    "#@..........#",
    "#...........#",
    "########....#",
    "########....#",
    "#...........#",
    "#...*.......#",
    "#...........#",
    "#############",
];

const HALL: [&str; 5] = [
    "########################",
    "#......................#",
    "#@...*.................#",
    "#......................#",
    "########################",
];

fn craters(rig: &Rig) -> Vec<Vec3> {
    let centre = |event: &Event| match *event {
        Event::World(WorldEvent::Cratered { centre, .. }) => Some(centre),
        _ => None,
    };
    rig.events.iter().filter_map(centre).collect()
}

fn swing_at(rig: &mut Rig, point: Vec3, steps: u32) {
    let gaze = Gaze::along(point - rig.player().eye());
    rig.hold(steps, |input| (input.gaze, input.mine) = (Some(gaze), true));
}

#[test]
fn a_blob_hops_round_a_bend_and_detonates_on_contact_and_the_graph_follows() {
    let (mut rig, place) = walled(&U_BEND, Rules::default());
    let (blob, stood_in) =
        (rig.game.spawn("blob", place).unwrap(), rig.game.graph().cell_at(rig.player().feet()));
    let mut highest: f32 = 0.0;
    while let Some(state) = rig.game.creature(blob) {
        highest = highest.max(state.feet.y);
        assert!(rig.game.steps() < 20 * 60, "stuck at {}", state.feet);
        rig.hold(1, |_| {});
    }
    assert!((0.4..1.0).contains(&highest), "{highest}");
    assert!(matches!(craters(&rig)[..], [centre] if centre.distance(rig.player().feet()) < 1.5));
    assert!((70..80).contains(&rig.player().hit_points()));
    rig.hold(5, |_| {});
    assert!(
        !rig.game.graph().is_walkable(stood_in)
            && rig.game.graph().is_walkable(stood_in - IVec3::Y)
    );
}

#[test]
fn a_defeated_blob_detonates_where_it_is_and_sets_off_the_next() {
    let (mut rig, place) = walled(&HALL, Rules::default());
    let blobs = [0.0, 1.0].map(|behind| rig.game.spawn("blob", place + Vec3::X * behind).unwrap());
    swing_at(&mut rig, place + Vec3::Y * 0.3, 4);
    assert!(blobs.iter().all(|&blob| rig.game.creature(blob).is_none()));
    assert_eq!((craters(&rig).len(), rig.player().hit_points()), (2, 100));
}

#[test]
fn water_dissolves_a_blob() {
    let (mut rig, place) = walled(&HALL, Rules::default());
    rig.place(rig.game.world().cell_at(place), "water");
    let blob = rig.game.spawn("blob", place).unwrap();
    rig.hold(2, |_| {});
    assert!(rig.game.creature(blob).is_none() && craters(&rig).is_empty());
}

#[test]
fn light_is_sampled_only_for_creatures_that_are_near() {
    let (mut rig, place) = walled(&HALL, Rules::default());
    let blobs = [0.0, 60.0].map(|beyond| rig.game.spawn("blob", place + Vec3::X * beyond).unwrap());
    rig.hold(1, |_| {});
    assert_eq!(blobs.map(|blob| rig.game.creature(blob).unwrap().samples_light), [true, false]);
}

#[test]
fn a_kamikaze_waits_until_it_sees_or_senses_a_player() {
    let gives_chase = |rows: &[&str], beyond: f32| {
        let (mut rig, place) = walled(rows, Rules::default());
        let kamikaze = rig.game.spawn("kamikaze", place + Vec3::X * beyond).unwrap();
        rig.hold(60, |_| {});
        rig.game.creature(kamikaze).unwrap().feet.distance(place + Vec3::X * beyond) > 2.0
    };
    assert!(gives_chase(&HALL, 15.0), "in sight");
    assert!(gives_chase(&U_BEND, 0.0), "near, behind a wall");
    let screened = [
        "########################",
        "#...#..................#",
        "#@..#*.................#",
        "#...#..................#",
        "#...#..................#",
        "#......................#",
        "########################",
    ];
    assert!(!gives_chase(&screened, 15.0), "far, behind a wall");
}

#[test]
fn a_kamikaze_falls_chases_round_a_bend_and_blinks_ever_faster_for_its_fuse() {
    let (mut rig, place) = walled(&U_BEND, Rules::default());
    let kamikaze = rig.game.spawn("kamikaze", place + Vec3::Y * 7.0).unwrap();
    let mut flashes = Vec::new();
    let mut was_lit = false;
    while let Some(state) = rig.game.creature(kamikaze) {
        assert!(state.feet.y == 0.0 || state.feet.with_y(0.0) == place, "it steers in the air");
        assert!(!rig.game.world().kind_at(rig.game.world().cell_at(state.feet)).blocks_bodies());
        if !std::mem::replace(&mut was_lit, state.appearance.glow == 1.0) && was_lit {
            flashes.push(rig.game.steps());
        }
        assert!(rig.game.steps() < 10 * 60, "stuck at {}", state.feet);
        rig.hold(1, |_| {});
    }
    assert_eq!(rig.game.steps() - flashes[0], 72);
    let gaps: Vec<_> = flashes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        gaps.len() >= 6 && gaps.is_sorted_by(|a, b| a >= b) && gaps[0] > 2 * gaps[gaps.len() - 1],
        "{gaps:?}"
    );
    assert!(craters(&rig).len() == 1 && rig.player().hit_points() < 80);
}

#[test]
fn over_open_ground_a_kamikaze_runs_straight_at_a_player() {
    let (mut rig, _) = walled(&["#.", "@*"], Rules::default());
    let (prey, way) = (rig.player().feet(), Vec3::new(0.6, 0.0, 0.8));
    let kamikaze = rig.game.spawn("kamikaze", prey + way * 20.0).unwrap();
    for _ in 0..4 {
        rig.hold(60, |_| {});
        let offset = rig.game.creature(kamikaze).unwrap().feet - prey;
        assert!(offset.reject_from(way).length() < 2.0, "{offset}");
    }
    assert!(rig.game.creature(kamikaze).unwrap().feet.distance(prey) < 6.0);
}

#[test]
fn a_nest_glows_swells_keeps_to_its_cap_and_stops_for_good_when_broken() {
    let mut rules = Rules::default();
    // Portals stay where they are put, and never drop anything here.
    (rules.nests.offspring, rules.portals.cap) = ("portal".into(), 0);
    let portals = rules.kinds.iter_mut().filter(|kind| kind.name == "portal");
    portals.for_each(|kind| kind.size = [0.2; 2]);
    (rules.nests.interval, rules.nests.cap, rules.nests.hit_points) =
        (Duration::from_secs(2), 2, 75);
    let (mut rig, place) = walled(&HALL, rules);
    let nest = rig.game.spawn("nest", place).unwrap();
    let glow = |rig: &Rig| {
        let (mut light, cell) = (Light::new(), rig.game.world().cell_at(place + Vec3::X));
        light.build(rig.game.world(), CellBox::cell(cell));
        light.at(rig.game.world(), cell).unwrap().colour
    };
    let young = |rig: &Rig| {
        let brood = rig.game.creatures().filter(|creature| creature.parent == Some(nest));
        brood.map(|creature| creature.feet).collect::<Vec<_>>()
    };

    rig.hold(119, |_| {});
    assert!(rig.game.creature(nest).unwrap().appearance.stretch[0] > 1.4 && young(&rig).is_empty());
    assert_eq!(glow(&rig), [11, 13, 9]);
    rig.hold(900, |_| {});
    let brood = young(&rig);
    assert!(brood.len() == 2 && brood[0] != brood[1]);
    assert!(brood.iter().all(|feet| feet.distance(place) == 1.0));

    swing_at(&mut rig, place + Vec3::Y * 0.8, 30);
    assert!(rig.game.creature(nest).is_some(), "two blows leave 25");
    swing_at(&mut rig, place + Vec3::Y * 0.8, 3);
    rig.hold(600, |_| {});
    assert!(rig.game.creature(nest).is_none() && young(&rig).len() == 2);
    assert_eq!(glow(&rig), [0; 3]);
    let broke = |event: &&Event| matches!(event, Event::Combat(CombatEvent::Defeated { tag, cause: Cause::Melee, .. }) if *tag == Actor::Creature(nest));
    assert_eq!(rig.events.iter().filter(broke).count(), 1);
}

#[test]
fn a_nest_replaces_the_young_that_die() {
    let (mut rig, place) = walled(&HALL, Rules::default());
    rig.game.spawn("nest", place + Vec3::X * 8.0).unwrap();
    for _ in 0..40 {
        rig.hold(60, |_| {});
        let body = rig.player().body();
        rig.game.combat_mut().revive(body).unwrap();
    }
    assert!(craters(&rig).len() >= 5, "{}", craters(&rig).len());
}

#[test]
fn a_hidden_creature_keeps_hunting() {
    let play = |hide: bool| {
        let (mut rig, place) = walled(&U_BEND, Rules::default());
        let blob = rig.game.spawn("blob", place).unwrap();
        for chunk in rig.game.world().chunks_in(rig.game.plan().bounds().grown([4; 3])) {
            rig.game.set_occluded(chunk, hide);
        }
        rig.hold(120, |_| {});
        let state = rig.game.creature(blob).unwrap();
        assert!(state.is_shown != hide && state.feet.distance(place) > 2.0);
        rig.game.state_hash()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn bad_rules_and_bad_spawns_are_refused_by_name() {
    let refusal = |change: fn(&mut Rules)| {
        let mut rules = Rules::default();
        change(&mut rules);
        Loader::new(Plan::new(1, &small()).unwrap(), rules).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(|it| it.nests.offspring = "bolb".into()),
        "there is no kind of creature named `bolb` in the rules"
    );
    assert!(refusal(|it| it.kinds[2].size[0] = f32::NAN).contains("`blob`"));
    assert!(refusal(|it| it.kinds[2].active_range = -1.0).contains("`blob`"));
    assert_eq!(
        refusal(|it| it.kinds[2].size = [2.5, 3.5]),
        "`blob` is [2.5, 3.5] m wide and high, but its entry in a band finds room of only [1, 2] cells"
    );
    assert!(refusal(|it| it.kinds[3].size[1] = 2.1).contains("a portal"));
    assert!(refusal(|it| it.nests.interval = Duration::ZERO).contains("interval"));
    assert!(refusal(|it| it.crowd.far_stride = 0).contains("far_stride"));

    let (mut rig, _) = walled(&HALL, Rules::default());
    let before = rig.game.creatures().count();
    assert!(rig.game.spawn("dragon", Vec3::ZERO).is_err());
    for place in [Vec3::NAN, Vec3::INFINITY, Vec3::splat(1e8)] {
        assert!(rig.game.spawn("blob", place).is_err());
    }
    assert_eq!(rig.game.creatures().count(), before);
}
