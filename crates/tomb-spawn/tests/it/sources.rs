//! Nests and portals.

use std::time::Duration;

use tomb_spawn::{
    tomb_core::{MaterialKind::*, *},
    *,
};

use crate::worlds::*;

const NEAR: [Vec3; 2] = [Vec3::splat(900.0), Vec3::new(8.0, 0.0, 0.0)];

fn tick(
    nest: &mut Nest,
    delta: Duration,
    players: &[Vec3],
    alive: u32,
) -> Vec<Release<&'static str>> {
    let seed = Seed::from(1);
    let scene = Scene::new(&seed, [0; 3], &plain, players);
    nest.tick(delta, &NestSettings::new("rat"), &scene, alive, |_| false)
}

fn swell(nest: &Nest) -> f32 {
    nest.swell(&NestSettings::new("rat"))
}

#[test]
fn a_nest_swells_before_each_release() {
    // Contract: the swell runs from 0 to 1 over the last 1.2 s of each 6.
    let mut nest = Nest::new([0; 3], 0);
    for frame in 1..=900 {
        let released = tick(&mut nest, FRAME, &NEAR, 0);
        assert_eq!(released.len(), usize::from(frame % 300 == 0));
        let expected = (frame % 300 - 240).max(0) as f32 / 60.0;
        assert!((swell(&nest) - expected).abs() < 1e-5, "at frame {frame}");
    }
}

#[test]
fn one_long_tick_does_what_many_short_ones_do() {
    // Contract: a far nest's timer does not run slow.
    let (mut near, mut far) = (Nest::new([0; 3], 0), Nest::new([0; 3], 0));
    let count: usize = (0..850).map(|_| tick(&mut near, FRAME, &NEAR, 0).len()).sum();
    let released = tick(&mut far, FRAME * 850, &NEAR, 0);
    assert_eq!((count, released.len(), near), (2, 2, far));
    assert_ne!(released[0].at, released[1].at);
}

#[test]
fn time_is_still_owed_when_a_long_tick_fills_all_four_sides() {
    // Contract: what is due but has no cell comes with the next tick.
    let (seed, mut settings) = (Seed::from(1), NestSettings::new(0));
    settings.cap = 10;
    let (scene, mut nest) = (Scene::new(&seed, [0; 3], &plain, &NEAR), Nest::new([0; 3], 0));
    let counts =
        [37_000, 0, 0].map(|n| nest.tick(millis(n), &settings, &scene, 0, |_| false).len());
    assert_eq!((counts, nest.timer), ([4, 2, 0], millis(1000)));
}

#[test]
fn a_nest_at_its_cap_or_out_of_range_rests_and_then_gives_a_whole_swell() {
    // Contract: no release comes without its warning.
    for (players, alive) in [(&NEAR[..], 3), (&NEAR[..1], 0), (&[], 0)] {
        let mut nest = Nest::new([0; 3], 0);
        assert_eq!((tick(&mut nest, millis(60_000), players, alive), swell(&nest)), (vec![], 0.0));
        assert_eq!(tick(&mut nest, millis(1199), &NEAR, 0), []);
        assert_eq!(tick(&mut nest, millis(60_000), &[], 0).len(), 1, "a swell is carried through");
    }
    assert_eq!(tick(&mut Nest::new([0; 3], 0), Duration::MAX, &NEAR, 1).len(), 2);
}

#[test]
fn a_nest_releases_only_into_a_free_cell_and_never_on_a_player() {
    // Contract: a wall, lava, a creature, and any part of a player each rule out a side.
    let (seed, settings, origin) = (Seed::from(1), NestSettings::new(0), IVec3::new(50, 0, 0));
    let blocks = [(CellBox::cell([0, 1, -1]), Solid), (CellBox::cell([0, -1, 1]), Lava)];
    let terrain = plain_with(&blocks);
    for serial in 0..20 {
        let mut nest = Nest::new([0; 3], serial);
        let mut tick = |delta, x: f32| {
            let players = [NEAR[0], Vec3::new(x - 50.0, 0.0, 0.5)];
            let scene = Scene::new(&seed, origin, &terrain, &players);
            (nest.tick(delta, &settings, &scene, 0, |cell| cell.x < 0), nest.swell(&settings))
        };
        assert_eq!(tick(millis(60_000), 2.25), (vec![], 1.0));
        let (released, swell) = tick(Duration::ZERO, 2.35);
        let [Release { at, point, facing, .. }] = released[..] else { panic!("{released:?}") };
        assert_eq!((at, point, facing), (IVec3::X, Vec3::new(-48.5, 0.0, 0.5), Facing::East));
        assert_eq!(swell, 0.0, "no time was banked");
    }
}

#[test]
fn a_crater_does_not_stop_a_nest_but_an_abyss_does() {
    // Contract: offspring may drop as far as is safe.
    let count = |depth: i32| {
        let (seed, hole) = (Seed::from(1), [(CellBox::new([-2, -depth, -2], [3, 0, 3]), Air)]);
        let terrain = plain_with(&hole);
        let scene = Scene::new(&seed, [0; 3], &terrain, &NEAR);
        Nest::new([0; 3], 0).tick(millis(6000), &NestSettings::new(0), &scene, 0, |_| false).len()
    };
    assert_eq!([count(3), count(4)], [1, 0]);
}

#[test]
fn the_side_comes_from_the_serial_and_the_count() {
    // Contract: choices vary, with no generator to save.
    let sides = |serial| {
        let mut nest = Nest::new([0; 3], serial);
        [(); 24].map(|()| tick(&mut nest, millis(6000), &NEAR, 0)[0].facing)
    };
    assert!(Facing::ALL.iter().all(|side| sides(1).contains(side)));
    assert_ne!(sides(1), sides(2));
}

#[test]
fn a_broken_nest_stops_for_good_and_goes_dark() {
    // Contract: not even a swell that has begun is finished.
    let mut nest = Nest::new([0; 3], 0);
    tick(&mut nest, millis(5900), &NEAR, 0);
    let whole = nest;
    nest.shatter();
    assert_eq!((tick(&mut nest, millis(60_000), &NEAR, 0), swell(&nest)), (vec![], 0.0));
    assert!(whole.is_lit() && !nest.is_lit());
    assert_ne!(whole, nest);
}

#[test]
fn a_portal_charges_and_drops_within_its_range_and_cap() {
    // Contract: interval, charge time, trigger range and cap each hold.
    let (seed, settings) = (Seed::from(1), PortalSettings::new("rat"));
    let mut portal = Portal::new([0, 9, 0], 0);
    let mut tick = |delta, distance: f32, alive| {
        let players = [Vec3::new(0.5 + distance, 9.0, 0.5)];
        let scene = Scene::new(&seed, [0; 3], &plain, &players);
        let drops = portal.tick(millis(delta), &settings, &scene, alive);
        (drops.iter().map(|drop| drop.at).collect::<Vec<_>>(), portal.charge(&settings))
    };
    let middle = IVec3::Y * 9;
    assert_eq!(tick(60_000, 40.1, 0), (vec![], 0.0));
    assert_eq!(tick(1000, 39.9, 0), (vec![], 0.5));
    assert_eq!(tick(1000, 39.9, 0), (vec![middle], 0.0));
    assert_eq!(tick(7500, 39.9, 1), (vec![], 0.75));
    let beside = tick(60_000, 0.0, 1).0;
    assert!(beside.len() == 1 && beside[0].distance_squared(middle) == 1, "not on the player");
    assert_eq!(tick(60_000, 5.0, 2), (vec![], 0.0));
    let both = tick(60_000, 5.0, 0).0;
    assert!(both.len() == 2 && both[0] != both[1]);
}
