//! Contract: traps keep a rhythm that can be seen coming, learnt and crossed.

use std::time::Duration;

use tomb_combat::*;

use crate::scenes::*;

const WALK_SPEED: f32 = 4.5;
const CHEST: f32 = 1.3;

/// A corridor along z, with a trap every `spacing` cells on one wall or on both in turn.
fn gauntlet(width: u32, spacing: u32, count: u32, both_walls: bool) -> (Combat, Blocks) {
    let (mut combat, width) = (Combat::new(), width as f32);
    for index in 0..count {
        let is_far = both_walls && index % 2 == 1;
        let (x, direction) = if is_far { (width, Vec3::NEG_X) } else { (0.0, Vec3::X) };
        let slit = [x, CHEST, (index * spacing) as f32 + 0.5];
        combat.add_trap(slit, direction, &TrapSettings::default()).unwrap();
    }
    (combat, Blocks::across_x(&[(-1.0, 0.0), (width, width + 1.0)]))
}

/// The milliseconds in which traps warned, and those in which they fired.
fn watch(combat: &mut Combat, milliseconds: u32, walls: &impl Walls) -> [Vec<u128>; 2] {
    let [mut tells, mut shots] = [Vec::new(), Vec::new()];
    for _ in 0..milliseconds {
        for event in run(combat, 1, ms(1), walls) {
            match event {
                CombatEvent::TrapWarned { .. } => tells.push(combat.time().as_millis()),
                CombatEvent::TrapFired { .. } => shots.push(combat.time().as_millis()),
                _ => {}
            }
        }
    }
    [tells, shots]
}

/// Contract: beats belong to the clock, and each shot has its whole tell, whenever the player
/// comes.
#[test]
fn a_full_tell_comes_before_every_shot() {
    let settings = with(|settings: &mut TrapSettings| settings.phase = Some(0.5));
    for (added, arrives, first_tell) in [
        (0, 0, 400),
        (0, 399, 400),
        (0, 401, 2400),
        (0, 999, 2400),
        (700, 700, 2400),
        (4321, 4321, 4400),
    ] {
        let mut combat = Combat::new();
        let player = combat.add_body([0.0, 0.0, 12.31], &hero(), ()).unwrap();
        combat.step(ms(added), &NoWalls).unwrap();
        combat.add_trap(Vec3::Y, Vec3::X, &settings).unwrap();
        assert_eq!(combat.step(ms(arrives - added), &NoWalls).unwrap(), []);
        combat.move_body(player, [0.0, 0.0, 12.29]).unwrap();
        let [tells, shots] = watch(&mut combat, (first_tell + 3000 - arrives) as u32, &NoWalls);
        assert_eq!(tells, [0, 2000].map(|it| u128::from(first_tell) + it));
        assert_eq!(shots, [600, 2600].map(|it| u128::from(first_tell) + it));
    }
}

/// Contract: a viewer can read the tell as it grows, and a tell once begun ends in a shot.
#[test]
fn a_tell_runs_from_zero_to_one_and_keeps_its_word() {
    let mut combat = Combat::new();
    let player = combat.add_body(Vec3::Z, &hero(), ()).unwrap();
    combat.add_body(Vec3::Z, &BodySettings::default(), ()).unwrap();
    let settings = with(|settings: &mut TrapSettings| {
        (settings.phase, settings.tell, settings.sound, settings.bolt.kind) =
            (Some(0.25), ms(400), Some(9), BoltKind(2));
    });
    let id = combat.add_trap(Vec3::Y, Vec3::X, &settings).unwrap();
    for (tell, until_beat) in [(None, 500), (Some(0.0), 400), (Some(0.25), 300), (Some(0.5), 200)] {
        let trap = combat.trap(id).unwrap();
        assert_eq!((trap.tell, trap.until_beat), (tell, ms(until_beat)));
        combat.step(ms(100), &NoWalls).unwrap();
    }
    combat.remove_body(player);
    let events = combat.step(ms(100), &NoWalls).unwrap();
    assert!(matches!(events, [CombatEvent::TrapFired { sound: Some(9), kind: BoltKind(2), .. }]));
    assert_eq!(combat.trap(id).map(|it| (it.tell, it.until_beat)), Some((None, ms(2000))));
    assert_eq!(watch(&mut combat, 5000, &NoWalls), [[]; 2], "only players trigger it");
}

/// Contract: a trap skips beats rather than have five bolts in flight, and stays on its rhythm.
#[test]
fn a_trap_skips_a_beat_rather_than_fire_a_fifth() {
    let mut combat = Combat::new();
    combat.add_body(Vec3::Z, &hero(), ()).unwrap();
    let settings = with(|settings: &mut TrapSettings| {
        (settings.interval, settings.phase) = (ms(250), Some(0.0))
    });
    let id = combat.add_trap(Vec3::Y, Vec3::X, &settings).unwrap();
    // A bolt flies for 2 s.
    assert_eq!(
        watch(&mut combat, 3500, &NoWalls)[1],
        [250, 500, 750, 1000, 2250, 2500, 2750, 3000]
    );
    assert_eq!((combat.remove_trap(id).unwrap().bolts_in_flight, combat.bolts().count()), (4, 4));

    let events = combat.step(MAX_STEP, &NoWalls).unwrap();
    let is_its_bolt = |event: &CombatEvent| matches!(*event, CombatEvent::BoltEnded { attacker, .. } if attacker == Some(Attacker::Trap(id)));
    assert!(events.len() == 4 && events.iter().all(is_its_bolt));
    assert_eq!((combat.trap(id), combat.remove_trap(id)), (None, None));
}

/// Contract: by default, two traps near each other in a corridor are an eighth of a round apart or
/// more.
#[test]
fn neighbours_are_out_of_phase() {
    let gap = |traps: [(Vec3, Vec3); 2]| {
        let mut combat = Combat::<()>::new();
        let [a, b] = traps.map(|(position, direction)| {
            let id = combat.add_trap(position, direction, &TrapSettings::default()).unwrap();
            combat.trap(id).unwrap().until_beat
        });
        a.abs_diff(b).min(ms(2000) - a.abs_diff(b))
    };
    for (along, out) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X), (Vec3::X, Vec3::Y)] {
        for start in -30..30 {
            let slit = Vec3::new(start as f32, -40.0, 3.0 * start as f32) + 0.5;
            for cells in 3..=20 {
                assert!(gap([(slit, out), (slit + along * cells as f32, out)]) >= ms(250));
            }
            for (cells, width) in
                (-8..=8).flat_map(|cells| (1..=4).map(move |width| (cells, width)))
            {
                let opposite = slit + along * cells as f32 + out * width as f32;
                assert!(gap([(slit, out), (opposite, -out)]) >= ms(250));
            }
        }
    }
}

/// Contract: a walker who heeds only what is drawn, tells and bolts, gets through unhurt.
#[test]
fn a_run_of_traps_can_be_crossed_at_a_walk() {
    let mut hurt_if_heedless = 0;
    for (width, spacing) in (2..=4).flat_map(|width| (3..=7).map(move |spacing| (width, spacing))) {
        for (both_walls, heading, heeds) in
            (0..8).map(|it| (it & 1 == 0, [1.0, -1.0][it >> 1 & 1], it < 4))
        {
            let (mut combat, walls) = gauntlet(width, spacing, 10, both_walls);
            let length = (9 * spacing) as f32 + 20.0;
            let mut feet =
                Vec3::new(width as f32 / 2.0, 0.0, (1.0 - heading) * length / 2.0 - 10.0);
            let player = combat.add_body(feet, &hero(), ()).unwrap();
            let mut steps_left = (length / WALK_SPEED * 60.0) as u32;
            let patience = 2 * steps_left * FRAME;
            while steps_left > 0 {
                let must_wait = combat.traps().any(|trap| {
                    let is_next = (0.55..0.7).contains(&((trap.position.z - feet.z) * heading));
                    is_next && (trap.tell.is_some() || trap.bolts_in_flight > 0)
                });
                if !(heeds && must_wait) {
                    feet.z += heading * WALK_SPEED / 60.0;
                    steps_left -= 1;
                }
                combat.move_body(player, feet).unwrap();
                let wounds = wounds(combat.step(FRAME, &walls).unwrap()).len();
                assert!(!heeds || wounds == 0, "hurt at {feet} with a spacing of {spacing}");
                assert!(combat.time() < patience);
                hurt_if_heedless += wounds;
            }
        }
    }
    assert!(hurt_if_heedless > 30, "it is no puzzle: {hurt_if_heedless} hits");
}

/// Contract: whoever stands in the line is hurt on every beat, and between two lines no one is.
#[test]
fn standing_in_the_line_hurts() {
    let (mut combat, walls) = gauntlet(3, 3, 2, true);
    let [in_line, _] = [0.5, 2.0].map(|z| combat.add_body([1.5, 0.0, z], &hero(), ()).unwrap());
    let events = run(&mut combat, 660, FRAME, &walls);
    assert_eq!(wounds(&events), [(in_line, 15); 5]);
}

/// Contract: the bolts alive follow the traps near a player, not all traps.
#[test]
fn hundreds_of_traps_keep_a_handful_of_bolts_alive() {
    let (mut combat, walls) = gauntlet(4, 3, 500, true);
    let player = combat.add_body(Vec3::ZERO, &hero(), ()).unwrap();
    let (mut most, mut shots) = (0, 0);
    while combat.time() < Duration::from_secs(120) {
        combat.move_body(player, [2.0, 0.0, combat.time().as_secs_f32() * WALK_SPEED]).unwrap();
        let events = combat.step(FRAME, &walls).unwrap();
        shots +=
            events.iter().filter(|event| matches!(event, CombatEvent::TrapFired { .. })).count();
        most = most.max(combat.bolts().count());
    }
    assert!(shots > 400 && (1..=3).contains(&most), "{shots} shots, {most} at once");
}

#[test]
fn the_narrower_lists_are_parts_of_the_whole_ones() {
    let ((mut combat, walls), mut tells) = (gauntlet(3, 2, 9, true), 0);
    for z in (0..20).rev() {
        combat.add_body([1.5, 2.0, z as f32], &hero(), ()).unwrap();
    }
    let near = combat.bodies().filter(|body| (5.0..10.0).contains(&body.position.z));
    assert!(near.map(|it| it.id).eq(combat.bodies_within(3.0, [1.5, 2.0, 7.0]).map(|it| it.id)));
    for _ in 0..40 {
        run(&mut combat, 1, ms(70), &walls);
        assert!(combat.traps().filter(|trap| trap.tell.is_some()).eq(combat.telling_traps()));
        tells += combat.telling_traps().count();
    }
    assert!((40..200).contains(&tells), "{tells}");
}
