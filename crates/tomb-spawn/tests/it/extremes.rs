//! Contract: no call panics or hangs, whatever cell, box, point, time or count it is given.

use std::time::Duration;

use tomb_spawn::{tomb_core::*, tomb_nav::NavGraph, *};

use crate::worlds::*;

const YARD: CellBox = CellBox { min: IVec3::splat(-9), max: IVec3::splat(9) };
const ALL: CellBox = CellBox { min: IVec3::MIN, max: IVec3::MAX };
const FAR_CELLS: [IVec3; 3] = [IVec3::MIN, IVec3::MAX, IVec3::new(i32::MIN, 0, i32::MAX)];
const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const HUGE: [f32; 4] = [f32::MAX, f32::MIN, 1e30, -3e9];
const EMPTY_BOXES: [CellBox; 3] = [
    CellBox::EMPTY,
    CellBox { min: IVec3::MAX, max: IVec3::MIN },
    CellBox { min: IVec3::MIN, max: IVec3::new(9, i32::MIN, 9) },
];

fn reals() -> impl Iterator<Item = f32> {
    NOT_FINITE.into_iter().chain(HUGE)
}

fn graph() -> NavGraph {
    let mut graph = NavGraph::new(Body::STANDARD, [0; 3], YARD).unwrap();
    graph.bake(&plain, u32::MAX);
    graph
}

fn dense() -> SpawnSettings<u8> {
    one_band(Entry::new(0, 1), 10_000, 256)
}

#[test]
fn an_empty_box_has_no_spots_or_props_and_a_vast_one_is_refused() {
    let finder = SpotFinder::new(1, [0; 3], &dense()).unwrap();
    let props = ScatterSettings::new([PropEntry::new(0, 1, [32; 2]).with_slope_limit()], 9);
    for cells in EMPTY_BOXES {
        assert_eq!(finder.in_box(&plain, top_floor, cells), Ok(Vec::new()));
        let mut spawner = Spawner::new(1, [0; 3], cells, dense()).unwrap();
        spawner.request(ALL);
        assert_eq!(spawner.search(&plain, top_floor, &[Vec3::ZERO]).total, 0);
        assert_eq!(spawner.restore(&spawner.snapshot()), Ok(()));
        let mut scatter = Scatter::new(1, cells, props.clone()).unwrap();
        assert!(scatter.run(&plain, |_| true, u32::MAX).is_done() && scatter.placed().is_empty());
    }
    for cells in [ALL, CellBox::SPACE] {
        assert!(finder.in_box(&plain, top_floor, cells).is_err());
        assert!(Spawner::new(1, [0; 3], cells, dense()).is_err());
        assert!(Scatter::new(1, cells, props.clone()).is_err());
    }
    assert!(FAR_CELLS.iter().all(|&far| finder.in_chunk(&plain, top_floor, far).is_empty()));
}

#[test]
fn spots_and_props_are_found_in_each_corner_of_space() {
    for corner in [CellBox::SPACE.min, CellBox::SPACE.max - 18] {
        let cells = CellBox::sized(corner, [18; 3]);
        let ground = |cell: IVec3| plain(cell - corner - 4);
        let mut spawner = Spawner::new(1, !corner, cells, dense()).unwrap();
        spawner.request(ALL);
        while !spawner.search(&ground, |_| Some(Floor(u16::MAX)), &[]).is_done() {}
        assert!(spawner.waiting().len() > 9 && spawner.waiting().all(|it| cells.contains(it.at)));
        assert_eq!(spawner.restore(&spawner.snapshot()), Ok(()));

        let mut props = ScatterSettings::new([PropEntry::new(0, 1, [18; 2]).with_slope_limit()], 1);
        props.keep_clear = EMPTY_BOXES.into();
        let mut scatter = Scatter::new(1, cells, props).unwrap();
        scatter.run(&ground, |_| true, u32::MAX);
        assert_eq!(scatter.placed().len(), 1);
    }
}

#[test]
fn a_player_beyond_space_wakes_nothing() {
    let seed = Seed::from(1);
    let mut spawner = Spawner::new(1, [0; 3], YARD, dense()).unwrap();
    spawner.request(ALL);
    while !spawner.search(&plain, top_floor, &[]).is_done() {}
    let waiting = spawner.waiting().len();
    for real in reals() {
        let players = [Vec3::splat(real), Vec3::new(20.0, real, 0.0)];
        assert!(spawner.search(&plain, top_floor, &players).is_done());
        assert_eq!(spawner.land(&plain, &players, 0), []);
        let scene = Scene::new(&seed, [0; 3], &plain, &players);
        let (nest, portal) = (NestSettings::new(0), PortalSettings::new(0));
        assert_eq!(Nest::new([0; 3], 0).tick(Duration::MAX, &nest, &scene, 0, |_| false), []);
        assert_eq!(Portal::new([0; 3], 0).tick(Duration::MAX, &portal, &scene, 0), []);
    }
    assert_eq!(spawner.land(&plain, &[Vec3::X * 25.0], u32::MAX), []);
    assert!(waiting > 0 && spawner.waiting().len() == waiting);
}

#[test]
fn nests_and_portals_keep_to_their_cells_with_any_settings_and_state() {
    let (seed, players) = (Seed::from(1), [Vec3::X * 5.0]);
    let mut scene = Scene::new(&seed, [0; 3], &plain, &players);
    scene.player_body.width = f32::NAN;
    let times = [Duration::ZERO, Duration::from_nanos(1), Duration::MAX];
    for (interval, warning) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
        let (mut urn, mut gate) = (NestSettings::new(0), PortalSettings::new(0));
        (urn.interval, urn.swell_time, urn.cap) = (interval, warning, u32::MAX);
        (gate.interval, gate.charge_time, gate.cap) = (interval, warning, u32::MAX);
        (urn.offspring_height, gate.offspring_height) = (0, u8::MAX);
        for at in FAR_CELLS.into_iter().chain([IVec3::ZERO]) {
            let (mut nest, mut portal) = (Nest::new(at, u64::MAX), Portal::new(at, u64::MAX));
            (nest.timer, nest.released) = (Duration::MAX, u64::MAX);
            (portal.timer, portal.released) = (Duration::MAX, u64::MAX);
            for share in [nest.swell(&urn), portal.charge(&gate)] {
                assert!((0.0..=1.0).contains(&share));
            }
            let young = nest.tick(Duration::MAX, &urn, &scene, 0, |_| false);
            let drops = portal.tick(Duration::MAX, &gate, &scene, 0);
            let most = if at == IVec3::ZERO { 1..=5 } else { 0..=0 };
            assert!(most.contains(&young.len()) && most.contains(&drops.len()));
        }
    }
}

#[test]
fn a_landing_that_is_not_finite_is_recycled_at_once() {
    let (graph, settings) = (graph(), LandingSettings::default());
    for real in NOT_FINITE {
        let mut fast = Landing::new(Vec3::Y);
        fast.speed = real;
        let lost = [Vec3::splat(real), Vec3::ZERO.with_y(real)].map(Landing::new);
        for mut landing in lost.into_iter().chain([fast]) {
            let state = landing.tick(FRAME, &settings, &plain, &graph);
            assert_eq!(state, LandingState::Recycled(Hindrance::NoGround), "{landing:?}");
        }
    }
    for real in HUGE {
        let state = Landing::new(Vec3::splat(real)).tick(Duration::MAX, &settings, &plain, &graph);
        assert_eq!(state, LandingState::Recycled(Hindrance::NoGround));
    }
}

#[test]
fn unchecked_settings_leave_a_landing_finite() {
    let (graph, void) = (graph(), |_| MaterialKind::Air);
    for real in reals().chain([0.0, 1e-40, -1.0]) {
        let mut rules = LandingSettings::default();
        (rules.gravity, rules.search_radius, rules.clearance) = (real, real, real);
        (rules.min_area, rules.patience) = (u32::MAX, Duration::MAX);
        let [mut falling, mut down] = [Landing::new([0.5, 3.0, 0.5]); 2];
        for delta in [Duration::ZERO, FRAME, Duration::MAX] {
            falling.tick(delta, &rules, &void, &graph);
            down.tick(delta, &rules, &plain, &graph);
            assert!(falling.feet.is_finite() && falling.speed.is_finite(), "{real}");
        }
        assert!(down.feet.y == 0.0 && matches!(down.state, LandingState::Recycled(_)), "{real}");
    }
}

#[test]
fn words_that_are_no_snapshot_are_refused() {
    let mut spawner = Spawner::new(1, [0; 3], YARD, dense()).unwrap();
    let most = u64::MAX;
    for words in [&[][..], &[most], &[1, most], &[1, 1, most, 0, 0], &[1, 0, 0, 1, 0, most]] {
        assert!(spawner.restore(words).is_err(), "{words:?}");
    }
}
