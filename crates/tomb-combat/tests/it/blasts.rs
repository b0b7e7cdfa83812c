//! Contract: blasts fall off with distance and do not pass through walls.

use proptest::prelude::*;
use tomb_combat::*;

use crate::{exact::distance_to, scenes::*};

/// The damage to a standard body.
fn harm(feet: [f32; 3], centre: impl Into<Vec3>, walls: &Blocks) -> u32 {
    let mut combat = Combat::new();
    let body = combat.add_body(feet, &BodySettings::default(), ()).unwrap();
    combat.blast(centre, &BlastSettings::new(40, 4.0), None, walls).unwrap();
    100 - combat.body(body).unwrap().hit_points
}

proptest! {
    #![proptest_config(cases(8))]

    /// Contract: the broad phase finds each body in range once, and they are hurt oldest first.
    #[test]
    fn a_blast_hurts_whom_brute_force_finds(seed: u64) {
        let mut dice = Dice(seed);
        let mut combat = dice.crowd(800);
        for radius in [0.5, 2.0, 4.0, 9.0, 30.0, 1000.0].repeat(5) {
            dice.stir(&mut combat, u32::MAX, 200);
            let (centre, mut blast) = (dice.point(), BlastSettings::new(1000, radius));
            blast.hurts = dice.pick(&[1, 6, u32::MAX]);
            let count = combat.blast(centre, &blast, None, &NoWalls).unwrap();
            let wounds = wounds(combat.step(FRAME, &NoWalls).unwrap());
            assert!(wounds.len() == count && wounds.is_sorted_by(|a, b| a.0 < b.0));
            for body in combat.bodies() {
                let share = 1.0 - distance_to(centre, body.position, body.settings.shape) / f64::from(radius);
                let exact = if body.settings.teams & blast.hurts == 0 { 0.0 } else { 1000.0 * share.max(0.0) };
                let amount = wounds.iter().find(|wound| wound.0 == body.id).map_or(0, |wound| wound.1);
                let allowed = if exact == 0.0 { 0.0..0.01 } else { exact - 0.01..exact + 1.01 };
                assert!(allowed.contains(&amount.into()), "{amount}, not {exact}");
            }
        }
    }
}

/// Contract: only cover for the whole body is cover.
#[test]
fn a_wall_shelters_and_a_parapet_does_not() {
    let (feet, centre) = ([2.35, 0.0, 0.0], Vec3::Y);
    assert_eq!(harm(feet, centre, &Blocks::default()), 20);
    assert_eq!(harm(feet, centre, &Blocks::across_x(&[(2.05, 2.05)])), 0);
    assert_eq!(harm(feet, centre, &Blocks::across_x(&[(2.65, 3.0), (-1.0, -0.1)])), 20);
    let screen = |low, high| Blocks(vec![(Vec3::new(1.5, low, -9.0), Vec3::new(1.6, high, 9.0))]);
    assert_eq!(harm(feet, centre, &screen(0.0, 1.3)), 20, "the head shows");
    assert_eq!(harm(feet, centre, &screen(0.97, 9.0)), 20, "the belly shows");
}

/// Contract: a blast that lies on a floor hurts those on it, and no one on the storey below.
#[test]
fn a_blast_on_the_floor_goes_up() {
    let floor = Blocks(vec![(Vec3::new(-9.0, -0.1, -9.0), Vec3::new(9.0, 0.0, 9.0))]);
    assert_eq!(harm([2.35, 0.0, 0.0], Vec3::ZERO, &floor), 20);
    assert_eq!(harm([0.0, -1.9, 0.0], Vec3::ZERO, &floor), 0);
}

/// Contract: a bolt that bursts where it stopped does so on its own side of the wall.
#[test]
fn a_blast_where_a_bolt_ended_stays_on_that_side() {
    let (mut combat, walls) = (Combat::<()>::new(), Blocks::across_x(&[(3.0, 3.0)]));
    combat.fire(Vec3::Y, Vec3::X, &BoltSettings::default(), None).unwrap();
    let &[CombatEvent::BoltEnded { position, .. }] = combat.step(ms(500), &walls).unwrap() else {
        panic!()
    };
    assert_eq!([2.0, 4.0].map(|x| harm([x, 0.0, 0.0], position, &walls)), [34, 0]);
}
