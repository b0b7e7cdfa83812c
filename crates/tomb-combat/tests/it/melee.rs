//! Contract: a swing meets the nearer of body and wall, within reach and once in each cooldown.

use proptest::prelude::*;
use tomb_combat::*;

use crate::{exact::Ray, scenes::*};

proptest! {
    #![proptest_config(cases(8))]

    /// Contract: the broad phase misses no body that an exact ray meets.
    #[test]
    fn a_swing_meets_what_brute_force_meets(seed: u64) {
        let mut dice = Dice(seed);
        let (combat, walls) = (dice.crowd(800), dice.blocks(12));
        let bodies: Vec<_> = combat.bodies().collect();
        let mut met = [0; 3];
        for _ in 0..200 {
            let attacker = dice.pick(&bodies);
            let (eye, direction) = (attacker.position + Vec3::Y * 0.03, dice.direction());
            let mut weapon = MeleeSettings::new(1, dice.pick(&[2.0, 8.0, 100.0]));
            weapon.hurts = dice.pick(&[1, 6, u32::MAX]);
            let (ray, reach) = (Ray::new(eye, direction), f64::from(weapon.reach));
            let wall = walls.first_on(ray).filter(|it| it.0 <= reach);
            let open = bodies.iter().copied();
            let open = open.filter(|it| it.id != attacker.id && it.settings.teams & weapon.hurts != 0);
            let Ok(expected) = first_body(open, ray, 0.0, wall.map_or(reach, |it| it.0)) else { continue };
            match (combat.target(attacker.id, eye, direction, &weapon, &walls).unwrap(), expected, wall) {
                (Target::Body { body, point, .. }, Some((id, early, late)), _) if body == id => {
                    assert!((early..=late).contains(&point.distance(eye).into()));
                    met[0] += 1;
                }
                (Target::Wall { hit, point, .. }, None, Some((distance, index))) if hit == index => {
                    assert!(point.distance(ray.advanced(distance).start()) < 0.001);
                    met[1] += 1;
                }
                // It starts inside both.
                (Target::Wall { .. }, _, Some((0.0, _))) => {}
                (Target::Air, None, None) => met[2] += 1,
                other => panic!("{other:?}"),
            }
        }
        assert!(met.iter().all(|&count| count > 3), "{met:?}");
    }
}

/// Contract: the weapon sets the damage, and any swing starts the attacker's own cooldown.
#[test]
fn a_swing_hurts_and_then_has_to_wait() {
    let mut combat = Combat::new();
    let [hero, foe] =
        [0.0, 2.0].map(|x| combat.add_body([x, 0.0, 0.0], &BodySettings::default(), ()).unwrap());
    let (hands, pickaxe) = (MeleeSettings::new(2, 3.0), MeleeSettings::new(30, 3.0));
    let swing = |combat: &mut Combat, direction, weapon| {
        combat.strike(hero, Vec3::Y, direction, weapon, &NoWalls).unwrap()
    };
    assert_eq!(swing(&mut combat, Vec3::Z, &hands), Some(Target::Air));
    combat.step(ms(249), &NoWalls).unwrap();
    assert_eq!(swing(&mut combat, Vec3::X, &pickaxe), None);
    assert!(combat.strike(foe, Vec3::Y * 9.0, Vec3::Y, &hands, &NoWalls).unwrap().is_some());

    assert_eq!(combat.step(ms(1), &NoWalls).unwrap(), []);
    swing(&mut combat, Vec3::X, &hands);
    assert_eq!(wounds(combat.step(ms(250), &NoWalls).unwrap()), [(foe, 2)]);
    swing(&mut combat, Vec3::X, &pickaxe);
    assert!(matches!(
        combat.step(FRAME, &NoWalls).unwrap(),
        &[CombatEvent::Damaged { remaining: 68, cause: Cause::Melee, attacker: Some(Attacker::Body(by)), .. }]
            if by == hero
    ));
}

/// Contract: a wall that comes first goes to mining, even if a body leans on its far side.
#[test]
fn a_wall_in_front_is_handed_back() {
    let mut combat = Combat::new();
    let hero = combat.add_body(Vec3::ZERO, &BodySettings::default(), ()).unwrap();
    combat
        .add_body([2.5, 0.0, 0.0], &BodySettings::new(BodyShape::cuboid([1.0, 2.0, 1.0]), 9), ())
        .unwrap();
    let walls = Blocks::across_x(&[(-9.0, -8.0), (2.0, 2.0)]);
    let swung = combat.strike(hero, Vec3::Y, Vec3::X, &MeleeSettings::default(), &walls).unwrap();
    assert!(matches!(swung, Some(Target::Wall { hit: 1, .. })));
    assert_eq!(combat.step(FRAME, &walls).unwrap(), []);
}
