//! Contract: occlusion decides who is drawn, and nothing else.

use proptest::prelude::*;
use tomb_agents::*;

use crate::scenes::*;

proptest! {
    #![proptest_config(cases(40))]

    /// A game with a camera has the same turns, and saves the same, as one without.
    #[test]
    fn notices_change_no_turn(seed: u64) {
        let (mut dice, mut headless) = (Dice::new(seed), Scheduler::default());
        for _ in 0..200 {
            headless.add((), Placement::at(dice.point(64.0)).with_half_extent([1.0; 3])).unwrap();
        }
        let (mut watched, mut hidings) = (headless.clone(), 0);
        for _ in 0..40 {
            (0..9).for_each(|_| watched.set_occluded(dice.point(2.0).floor().as_ivec3(), dice.one_in(2)));
            let players = [dice.point(64.0)];
            assert_eq!(frame(&mut watched, &players), frame(&mut headless, &players));
            hidings += watched.events().iter().filter(|event| event.change == Change::Hidden).count();
        }
        assert!(hidings > 0);
        assert_eq!(watched.snapshot(), headless.snapshot());
    }

    /// A body that creeps over a border changes chunks at the very step at which `floor` says so.
    #[test]
    fn the_smallest_step_over_a_border_counts(seed: u64) {
        let mut dice = Dice::new(seed);
        for _ in 0..50 {
            let (size, reach) = (1.0 + dice.point(40.0).x.abs(), dice.point(0.4).x.abs());
            let (chunk, way) = (dice.point(50.0).x.round(), dice.pick(&[-1.0, 1.0]));
            let mut scheduler = Scheduler::new(settings(|it| it.bucket_size = size)).unwrap();
            scheduler.set_occluded([chunk as i32, 0, 0], true);
            let middle = Vec3::X * (chunk + 0.5) * size;
            let id = scheduler.add((), Placement::at(middle).with_half_extent(Vec3::X * reach)).unwrap();
            let mut x = middle.x + way * (size / 2.0 - reach);
            (0..8).for_each(|_| x = if way > 0.0 { x.next_down() } else { x.next_up() });
            for _ in 0..16 {
                x = if way > 0.0 { x.next_up() } else { x.next_down() };
                scheduler.set_position(id, Vec3::X * x).unwrap();
                let sticks_out = ((x + way * reach) / size).floor() != chunk;
                assert_eq!(scheduler.status(id).unwrap().is_shown, sticks_out);
            }
        }
    }
}

/// A body on the corner of eight chunks is drawn while any of them is visible.
#[test]
fn a_straddling_body_is_drawn_if_any_chunk_is_visible() {
    let mut scheduler = Scheduler::default();
    let id = scheduler.add((), Placement::at([0.2; 3]).with_half_extent([0.5; 3])).unwrap();
    let chunks = (0..8).map(|it| -IVec3::new(it & 1, it >> 1 & 1, it >> 2));
    chunks.clone().for_each(|chunk| scheduler.set_occluded(chunk, true));
    for chunk in chunks {
        assert!(!scheduler.status(id).unwrap().is_shown);
        scheduler.set_occluded(chunk, false);
        assert!(scheduler.status(id).unwrap().is_shown);
        scheduler.set_occluded(chunk, true);
    }
}

/// A camera that roams while the game is paused leaves one event for each agent, not one for each notice.
#[test]
fn events_do_not_pile_up() {
    let mut scheduler = Scheduler::default();
    let id = scheduler.add((), Placement::default()).unwrap();
    (0..1001).for_each(|notice| scheduler.set_occluded([0; 3], notice % 2 == 0));
    frame(&mut scheduler, NOBODY);
    assert_eq!(changes(&scheduler), [(id, Change::Hidden)]);
    frame(&mut scheduler, NOBODY);
    assert_eq!(changes(&scheduler), []);
}
