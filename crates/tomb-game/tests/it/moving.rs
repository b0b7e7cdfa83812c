//! Contract: the controller makes the standard body's moves, and no others.

use tomb_core::*;
use tomb_game::*;

use crate::rig::*;

fn walk(rows: &[&str], jump: bool) -> [i32; 2] {
    let mut rig = Rig::in_yard(rows);
    rig.hold(200, |input| (input.forward, input.jump) = (1.0, jump));
    rig.hold(60, |_| {});
    rig.in_view()
}

#[test]
fn the_body_fits_under_two_cells_and_not_under_one() {
    assert_eq!(walk(&[".####", "....#", "@...#"], false), [3, 0]);
    assert_eq!(walk(&[".####", "..###", "@...#"], false), [1, 0]);
}

#[test]
fn a_step_needs_no_key_but_three_free_cells_over_its_start() {
    assert_eq!(walk(&["#####", "....#", "....#", "@.###"], false), [3, 1]);
    assert_eq!(walk(&["#####", "##..#", "....#", "@.###"], false), [1, 0]);
}

#[test]
fn two_cells_are_too_high_even_with_a_jump() {
    assert_eq!(walk(&["..##", "@.##"], true), [1, 0]);
}

#[test]
fn the_eye_rises_smoothly_up_a_flight() {
    let mut rig = Rig::in_yard(&["......#", "......#", "....###", "...####", "@.#####"]);
    for _ in 0..150 {
        let before = rig.player().eye().y;
        rig.hold(1, |input| input.forward = 1.0);
        assert!((-1e-4..0.2).contains(&(rig.player().eye().y - before)));
    }
    assert_eq!(rig.in_view(), [5, 3]);
    assert!((rig.player().eye().y - 4.62).abs() < 0.01);
}

#[test]
fn walking_along_a_wall_does_not_climb_it() {
    let mut rig = Rig::in_yard(&["..##", "@.##"]);
    for _ in 0..25 {
        rig.hold(1, |input| (input.forward, input.right) = (1.0, 0.3));
        assert!(rig.player().feet().y < 0.01);
    }
}

#[test]
fn the_slowest_walk_takes_a_step() {
    let mut rig = Rig::in_yard(&["..#", "..#", "@##"]);
    rig.hold(400, |input| input.forward = 0.05);
    assert_eq!(rig.in_view(), [1, 1]);
}

#[test]
fn a_leap_crosses_a_gap_of_two_and_no_run_up_crosses_three() {
    speeds().iter().for_each(|speeds| leap(speeds));
}

fn leap(speeds: &[(&str, f64)]) {
    let crosses = |gap: usize, run: bool, takeoff: f32| {
        let (ground, air) =
            (&*format!("####{}###", ".".repeat(gap)), &*format!("....{}..#", ".".repeat(gap)));
        let mut rig = Rig::in_yard(&[
            "###########",
            air,
            air,
            &air.replacen('.', "@", 1),
            ground,
            ground,
            ground,
        ]);
        rig.retune(speeds);
        while rig.player().feet().x < YARD.x as f32 + takeoff {
            rig.hold(1, |input| (input.forward, input.run) = (1.0, run));
        }
        rig.hold(1, |input| (input.forward, input.run, input.jump) = (1.0, run, true));
        rig.hold(90, |input| (input.forward, input.run) = (1.0, run));
        rig.in_view()[1] == 3
    };
    assert!(
        crosses(2, false, 3.6) && crosses(2, false, 4.2) && crosses(2, true, 3.9),
        "{speeds:?}"
    );
    for takeoff in (380..440).map(|centimetres| centimetres as f32 / 100.0) {
        assert!(
            !crosses(3, false, takeoff) && !crosses(3, true, takeoff),
            "from {takeoff} at {speeds:?}"
        );
    }
}

#[test]
fn a_landing_says_how_far_the_fall_was() {
    let mut rig = Rig::in_yard(&["@", "#", "#", "#", "#", "#"]);
    rig.hold(90, |input| input.forward = 1.0);
    rig.events.retain(|event| !matches!(event, Event::Stepped { .. }));
    assert!(
        matches!(rig.events[..], [Event::Landed { fall, .. }, Event::Combat(_)] if (fall - 5.0).abs() < 0.01),
        "{:?}",
        rig.events
    );
}

#[test]
fn water_breaks_any_fall_and_a_swimmer_cannot_rise_out_of_it() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.place(YARD, "water");
    rig.game.teleport(rig.id, YARD.as_vec3() + Vec3::new(0.5, 300.0, 0.5), Gaze::default());
    rig.hold(600, |_| {});
    rig.events.retain(|event| !matches!(event, Event::Stepped { .. }));
    assert!(rig.player().is_swimming() && rig.longest_fall() == 0.0);
    rig.hold(60, |input| (input.up, input.jump) = (1.0, true));
    assert!(rig.player().is_swimming() && rig.in_view() == [0, 0]);
}

#[test]
fn a_flight_passes_through_rock_and_does_not_end_inside_it() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.hold(30, |input| (input.fly, input.up) = (true, -1.0));
    rig.hold(60, |_| {});
    assert!(rig.player().is_flying() && rig.player().feet().y < -3.0);
    rig.hold(60, |input| input.up = 1.0);
    rig.hold(120, |_| {});
    assert!(rig.player().is_grounded() && rig.in_view() == [0, 0]);
}

#[test]
fn absurd_input_moves_no_one_far() {
    let mut rig = Rig::in_yard(&["@"]);
    for bad in [f32::NAN, f32::INFINITY, f32::MIN] {
        for fly in [false, true] {
            let before = rig.player().feet();
            rig.hold(10, |input| {
                (input.forward, input.right, input.up, input.fly) = (bad, bad, bad, fly);
                input.gaze = Some(Gaze { yaw: bad, pitch: bad });
            });
            assert!(
                rig.player().feet().distance(before) < 3.0
                    && rig.player().gaze().direction().is_normalized()
            );
        }
    }
    assert!(!rig.game.teleport(rig.id, Vec3::NAN, Gaze::default()));
    assert!(rig.game.teleport(rig.id, Vec3::MAX, Gaze::default()));
    rig.hold(2000, |_| {});
    assert!(rig.player().is_grounded());
}

#[test]
fn the_highest_jump_does_not_reach_a_second_block() {
    let mut rig = Rig::in_yard(&["..#", "@.#"]);
    rig.retune(&speeds()[2]);
    rig.hold(200, |input| (input.forward, input.run, input.jump) = (1.0, true, true));
    assert_eq!(rig.in_view()[0], 1);
}
