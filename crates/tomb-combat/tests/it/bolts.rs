//! Contract: a bolt hits what an exact sweep hits, whatever the frame time.

use std::{cell::Cell, collections::BTreeMap, time::Duration};

use proptest::prelude::*;
use tomb_combat::*;

use crate::{exact::Ray, scenes::*};

fn endings<T>(events: &[CombatEvent<T>]) -> BTreeMap<BoltId, (BoltEnd, Vec3)> {
    let ending = |event: &CombatEvent<T>| match *event {
        CombatEvent::BoltEnded { bolt, end, position, .. } => Some((bolt, (end, position))),
        _ => None,
    };
    events.iter().filter_map(ending).collect()
}

/// How one bolt ends, which must be the same for short and long frames.
fn shoot(combat: &Combat, from: Vec3, direction: Vec3, radius: f32, walls: &Blocks) -> BoltEnd {
    let [short, long] = [(3000, ms(1)), (2, ms(2000))].map(|(steps, frame)| {
        let mut combat = combat.clone();
        let settings = with(|settings: &mut BoltSettings| settings.hit_radius = radius);
        let bolt = combat.fire(from, direction, &settings, None).unwrap();
        endings(&run(&mut combat, steps, frame, walls))[&bolt]
    });
    assert_eq!(short, long);
    short.0
}

proptest! {
    #![proptest_config(cases(4))]

    /// Contract: in each frame, among bodies that come, go and move, the nearer of body and wall is
    /// hit.
    #[test]
    fn each_frame_agrees_with_an_exact_sweep_of_all_bodies(seed: u64) {
        let mut dice = Dice(seed);
        let (mut combat, walls) = (dice.crowd(400), dice.blocks(8));
        let mut flying = Vec::new();
        let (mut bodies_hit, mut walls_hit, mut spent) = (0, 0, 0);
        for _ in 0..40 {
            dice.stir(&mut combat, u32::MAX, 150);
            for _ in 0..8 {
                let (origin, direction, settings) = (dice.point(), dice.direction(), dice.bolt());
                let id = combat.fire(origin, direction, &settings, None).unwrap();
                flying.push((id, Ray::new(origin, direction), settings, 0.0));
            }
            let frame = dice.frame();
            let ended = endings(combat.step(frame, &walls).unwrap());
            let bodies: Vec<_> = combat.bodies().collect();
            flying.retain_mut(|(id, path, settings, flown)| {
                let (ray, radius) = (path.advanced(*flown), f64::from(settings.hit_radius));
                let left = f64::from(settings.range) - *flown;
                let travel = left.min(frame.as_secs_f64() * f64::from(settings.speed));
                *flown += travel;
                let wall = walls.first_on(ray).map(|it| it.0).filter(|&it| it <= travel);
                let open = bodies.iter().copied().filter(|body| body.settings.teams & settings.hurts != 0);
                let got = ended.get(id).map(|&(end, at)| (end, f64::from(at.distance(ray.start()))));
                let is_by_a_wall = |at: Vec3| {
                    walls.0.iter().any(|it| at.distance(at.clamp(it.0, it.1)) <= settings.hit_radius + 0.01)
                };
                match (first_body(open, ray, radius, wall.unwrap_or(travel)), wall) {
                    (Err(()), _) => {}
                    // It starts flush with a wall.
                    (_, Some(..0.002)) => {}
                    // Whether a wall shields the body has a test of its own.
                    (Ok(Some((_, early, _))), _) if is_by_a_wall(ray.advanced(early).start()) => {}
                    (Ok(Some((body, early, late))), _) => {
                        let is_right = |(end, at)| end == BoltEnd::Body(body) && (early..=late).contains(&at);
                        assert!(got.is_some_and(is_right), "{got:?}, not {body:?} at {early}");
                        bodies_hit += 1;
                    }
                    (Ok(None), Some(wall)) => {
                        let is_right = |(end, at): (_, f64)| end == BoltEnd::Wall && (at - wall).abs() < 0.011;
                        assert!(got.is_some_and(is_right), "{got:?}, not a wall at {wall}");
                        walls_hit += 1;
                    }
                    (Ok(None), None) => {
                        assert_eq!(got.map(|it| it.0), (travel == left).then_some(BoltEnd::Range));
                        spent += usize::from(got.is_some());
                    }
                }
                got.is_none()
            });
            assert_eq!(combat.bolts().count(), flying.len());
            for (id, path, settings, flown) in &flying {
                let bolt = combat.bolts().find(|bolt| bolt.id == *id).unwrap();
                assert!(bolt.position.distance(path.advanced(*flown).start()) < 0.001);
                assert_eq!(bolt.kind, settings.kind);
            }
        }
        assert!(bodies_hit > 40 && walls_hit > 5 && spent > 40, "{bodies_hit} {walls_hit} {spent}");
    }

    /// Contract: when nothing moves, frame time changes no event, no order and no bit of the state.
    #[test]
    fn long_frames_give_what_short_ones_give(seed: u64) {
        let mut dice = Dice(seed);
        let (start, walls) = dice.battle();
        let (mut long, mut short, mut uneven) = (start.clone(), start.clone(), start);
        let expected = run(&mut long, 2, ms(2000), &walls);
        assert!(expected.iter().filter(|it| matches!(it, CombatEvent::Defeated { .. })).count() > 10);
        assert_eq!(run(&mut short, 4000, ms(1), &walls), expected);
        let mut events = Vec::new();
        while uneven.time() < long.time() {
            let frame = dice.frame().min(long.time() - uneven.time());
            events.extend(run(&mut uneven, 1, frame, &walls));
        }
        assert_eq!(events, expected);
        assert_eq!([short.snapshot(), uneven.snapshot()], [long.snapshot(), long.snapshot()]);
    }
}

/// Contract: feet and head count as much as the chest.
#[test]
fn a_bolt_hits_the_whole_body() {
    let mut combat = Combat::new();
    let body =
        BoltEnd::Body(combat.add_body([5.0, 0.0, 0.0], &BodySettings::default(), ()).unwrap());
    for (height, end) in
        [(-0.11, BoltEnd::Range), (-0.09, body), (1.89, body), (1.91, BoltEnd::Range)]
    {
        assert_eq!(shoot(&combat, Vec3::Y * height, Vec3::X, 0.1, &Blocks::default()), end);
    }
}

/// Contract: no sub-step is longer than the hit radius, and together they leave no gap.
#[test]
fn sub_steps_cover_the_path_one_radius_at_a_time() {
    let covered = Cell::new(0.002);
    let walls = |from: Vec3, _: Vec3, reach: f32| {
        assert!(reach <= 0.150_01 && from.x < covered.get());
        covered.set(from.x + reach);
        None::<(f32, ())>
    };
    let mut combat = Combat::<()>::new();
    combat.fire(Vec3::ZERO, Vec3::X, &BoltSettings::new(1, 10_000.0), None).unwrap();
    combat.step(ms(2000), &walls).unwrap();
    assert_eq!(covered.get(), 32.0);
}

/// Contract: the wall that a bolt starts on neither stops it nor lets it hurt someone behind.
#[test]
fn a_bolt_leaves_a_wall_that_it_is_flush_with() {
    for x in [0.0, -7.0, 50_000.0] {
        let mut combat = Combat::new();
        combat.add_body([x - 0.3, 0.0, 0.0], &BodySettings::default(), ()).unwrap();
        let ahead = combat.add_body([x + 0.3, 0.0, 0.0], &BodySettings::default(), ()).unwrap();
        let (walls, slit) = (Blocks::across_x(&[(x, x)]), Vec3::new(x, 1.0, 0.0));
        assert_eq!(shoot(&combat, slit, Vec3::X, 0.15, &walls), BoltEnd::Body(ahead));
        combat.remove_body(ahead);
        assert_eq!(shoot(&combat, slit, Vec3::X, 0.15, &walls), BoltEnd::Range);
    }
}

/// Contract: the hit radius does not reach through a wall, head on or in passing.
#[test]
fn a_thin_wall_shields_a_body_that_leans_on_it() {
    for thickness in [0.0, 0.05] {
        let walls = Blocks::across_x(&[(4.0 - thickness, 4.0)]);
        let mut combat = Combat::new();
        let chest = BodySettings::new(BodyShape::cuboid([1.0; 3]), 100);
        let body = BoltEnd::Body(combat.add_body([4.5, 0.0, 0.0], &chest, ()).unwrap());
        let (head_on, passing) = (Vec3::new(0.0, 0.5, 0.0), Vec3::new(3.8, 0.5, -5.0));
        assert_eq!(shoot(&combat, head_on, Vec3::X, 0.5, &walls), BoltEnd::Wall);
        assert_eq!(shoot(&combat, passing, Vec3::Z, 0.5, &walls), BoltEnd::Range);
        assert_eq!(shoot(&combat, passing, Vec3::Z, 0.5, &Blocks::default()), body);
        assert_eq!(shoot(&combat, head_on.with_x(9.0), Vec3::NEG_X, 0.5, &walls), body);
    }
}

/// Contract: a body that steps in just behind a bolt is not hit.
#[test]
fn a_bolt_hits_nothing_that_it_has_passed() {
    for flown in 100..120 {
        let mut combat = Combat::new();
        combat.fire(Vec3::Y, Vec3::X, &BoltSettings::new(1, 10.0), None).unwrap();
        combat.step(ms(flown), &NoWalls).unwrap();
        let behind = [flown as f32 / 100.0 - 0.46, 0.0, 0.0];
        combat.add_body(behind, &BodySettings::default(), ()).unwrap();
        assert_eq!(wounds(combat.step(FRAME, &NoWalls).unwrap()), []);
    }
}

/// Contract: a bolt passes its shooter, credits them even if they are gone, and gives a tie to the
/// oldest body.
#[test]
fn a_bolt_spares_and_names_its_shooter() {
    let mut combat = Combat::new();
    let [shooter, older, _] = [0.0, 5.0, 5.0]
        .map(|x| combat.add_body([x, 0.0, 0.0], &BodySettings::default(), ()).unwrap());
    let dart = with(|settings: &mut BoltSettings| settings.kind = BoltKind(3));
    combat.fire(Vec3::Y, [2.0, 0.0, 0.0], &dart, Some(shooter)).unwrap();
    assert_eq!(combat.step(FRAME, &NoWalls).unwrap(), []);
    combat.remove_body(shooter);
    let &[_, CombatEvent::Damaged { body, amount: 15, attacker, cause, point, .. }] =
        combat.step(Duration::from_secs(1), &NoWalls).unwrap()
    else {
        panic!("one hit was expected");
    };
    assert_eq!(
        (body, attacker, cause),
        (older, Some(Attacker::Body(shooter)), Cause::Bolt(dart.kind))
    );
    assert!(point.distance(Vec3::new(4.7, 1.0, 0.0)) < 0.001);
}

/// Contract: the list of bolts is by kind and then by age, so each kind is one batch to draw.
#[test]
fn bolts_are_listed_pool_by_pool() {
    let mut combat = Combat::<()>::new();
    let ids = [9, 2, 9, 0, 2].map(|kind| {
        let settings = with(|settings: &mut BoltSettings| settings.kind = BoltKind(kind));
        combat.fire(Vec3::ZERO, Vec3::X, &settings, None).unwrap()
    });
    assert!(combat.bolts().map(|bolt| bolt.id).eq([3, 1, 4, 0, 2].map(|index| ids[index])));
}
