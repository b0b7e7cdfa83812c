//! Contract: once its buffers have grown, a steady fight allocates nothing.

use std::time::Duration;

use tomb_combat::*;

/// Contract: moving, stepping, firing, striking, blasting and reading for a viewer all reuse
/// memory.
#[test]
fn steady_firing_allocates_nothing() {
    let corridor = |from: Vec3, direction: Vec3, _: f32| {
        let wall = if direction.x > 0.0 { 4.0 } else { 0.0 };
        (direction.x != 0.0).then(|| ((wall - from.x) / direction.x, ()))
    };
    let (mut combat, mut body, mut trap) =
        (Combat::new(), BodySettings::default(), TrapSettings::default());
    (body.triggers_traps, body.max_hit_points) = (true, u32::MAX);
    for index in 0..200 {
        trap.bolt.kind = BoltKind(index % 3);
        combat.add_trap([0.0, 1.3, f32::from(index) * 3.0], Vec3::X, &trap).unwrap();
    }
    let bodies = [(); 100].map(|()| combat.add_body(Vec3::ZERO, &body, ()).unwrap());

    let mut play = |frames: u32| {
        let mut seen = 0;
        let step = |frame: u32| {
            for (index, &id) in bodies.iter().enumerate() {
                let z = (index as f32 * 6.0 + (frame % 500) as f32 * 0.1) % 600.0;
                combat.move_body(id, [2.0, 0.0, z]).unwrap();
            }
            let eye = combat.body(bodies[0]).unwrap().position + Vec3::Y;
            combat.fire(eye, Vec3::Z, &trap.bolt, Some(bodies[0])).unwrap();
            combat.strike(bodies[0], eye, Vec3::Z, &MeleeSettings::new(1, 9.0), &corridor).unwrap();
            combat.blast(eye, &BlastSettings::new(9, 20.0), None, &corridor).unwrap();
            combat.heal(bodies[0], 1).unwrap();
            let events = combat.step(Duration::from_millis(20), &corridor).unwrap();
            seen += events
                .iter()
                .filter(|event| matches!(event, CombatEvent::TrapFired { .. }))
                .count();
            assert!(combat.bolts().count() > 0 && combat.traps().count() == 200);
        };
        (allocation_counter::measure(|| (0..frames).for_each(step)).count_total, seen)
    };
    assert!(play(1000).0 > 0, "the counter counts");
    let (allocations, shots) = play(3000);
    assert_eq!(allocations, 0);
    assert!(shots > 5000);
}
