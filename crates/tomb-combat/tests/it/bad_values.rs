//! Contract: bad input gets an error that names it, and changes nothing. Nothing panics or hangs.

use std::{cell::Cell, time::Duration};

use tomb_combat::*;

use crate::scenes::*;

const NOT_POINTS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.1e6];
const NOT_LENGTHS: [f32; 7] = [f32::NAN, f32::INFINITY, f32::MAX, 1e5, 1e-30, 0.0, -1.0];

/// The error of a call that must change nothing.
fn refusal<V>(call: impl FnOnce(&mut Combat, BodyId) -> Result<V, CombatError>) -> CombatError {
    let mut combat = Combat::new();
    let id = combat.add_body(Vec3::ZERO, &hero(), ()).unwrap();
    combat.damage(id, 1, Cause::Fall, None).unwrap();
    combat.step(FRAME, &NoWalls).unwrap();
    let before = combat.snapshot();
    let error = call(&mut combat, id).err().expect("it should be refused");
    assert_eq!((combat.snapshot(), combat.events().len()), (before, 1));
    error
}

#[track_caller]
fn assert_names(name: &str, errors: impl IntoIterator<Item = CombatError>) {
    for error in errors {
        assert!(matches!(error, CombatError::OutOfRange { field, .. } if field == name), "{error}");
    }
}

fn of_body(settings: BodySettings) -> [CombatError; 2] {
    [
        refusal(|combat, _| combat.add_body(Vec3::ZERO, &settings, ())),
        refusal(|combat, id| combat.configure_body(id, &settings)),
    ]
}

fn of_melee(change: impl FnOnce(&mut MeleeSettings)) -> [CombatError; 2] {
    let settings = with(change);
    [
        refusal(|combat, id| combat.strike(id, Vec3::Y, Vec3::X, &settings, &NoWalls)),
        refusal(|combat, id| combat.target(id, Vec3::Y, Vec3::X, &settings, &NoWalls)),
    ]
}

fn of_blast(change: impl FnOnce(&mut BlastSettings)) -> [CombatError; 1] {
    [refusal(|combat, _| combat.blast(Vec3::Y, &with(change), None, &NoWalls))]
}

fn of_trap(change: impl FnOnce(&mut TrapSettings)) -> [CombatError; 1] {
    [refusal(|combat, _| combat.add_trap(Vec3::Y, Vec3::X, &with(change)))]
}

fn of_bolt(change: impl FnOnce(&mut BoltSettings)) -> [CombatError; 2] {
    let settings = with(change);
    [
        refusal(|combat, _| combat.fire(Vec3::Y, Vec3::X, &settings, None)),
        of_trap(|it| it.bolt = settings)[0],
    ]
}

/// Contract: every length, speed, amount and time has a range.
#[test]
fn settings_out_of_range_are_refused() {
    for bad in NOT_LENGTHS {
        let shaped = |shape| of_body(BodySettings::new(shape, 1));
        assert_names("shape.radius", shaped(BodyShape::capsule(bad, 1.8)));
        assert_names("shape.height", shaped(BodyShape::capsule(0.3, bad)));
        assert_names("shape.size", shaped(BodyShape::cuboid([1.0, 1.0, bad])));
        assert_names("reach", of_melee(|it| it.reach = bad));
        assert_names("radius", of_blast(|it| it.radius = bad));
        assert_names("trigger_range", of_trap(|it| it.trigger_range = bad));
        assert_names("bolt.speed", of_bolt(|it| it.speed = bad));
        assert_names("bolt.range", of_bolt(|it| it.range = bad));
        assert_names("bolt.hit_radius", of_bolt(|it| it.hit_radius = bad));
    }
    for bad in [f32::NAN, -0.1, 1.1] {
        assert_names("phase", of_trap(|it| it.phase = Some(bad)));
    }
    for bad in [Duration::ZERO, Duration::from_nanos(1), Duration::MAX] {
        assert_names("interval", of_trap(|it| it.interval = bad));
        assert_names("tell", of_trap(|it| it.tell = bad));
    }
    assert_names("cooldown", of_melee(|it| it.cooldown = Duration::MAX));
    assert_names("delta", [refusal(|combat, _| combat.step(Duration::MAX, &NoWalls).map(drop))]);

    assert_names(
        "max_hit_points",
        of_body(with(|settings: &mut BodySettings| settings.max_hit_points = 0)),
    );
    assert_names("damage", of_melee(|it| it.damage = 0));
    assert_names("damage", of_blast(|it| it.damage = 0));
    assert_names("bolt.damage", of_bolt(|it| it.damage = 0));
    assert_names("amount", [refusal(|combat, id| combat.damage(id, 0, Cause::Fall, None))]);
    assert_names("amount", [refusal(|combat, id| combat.heal(id, 0))]);
}

/// Contract: every point and direction is checked.
#[test]
fn bad_vectors_are_refused() {
    let (weapon, bolt, trap) = Default::default();
    for at in NOT_POINTS.map(|bad| [0.0, bad, 0.0]) {
        assert_names("position", [refusal(|combat, _| combat.add_body(at, &hero(), ()))]);
        assert_names("position", [refusal(|combat, id| combat.move_body(id, at))]);
        assert_names("position", [refusal(|combat, _| combat.add_trap(at, Vec3::X, &trap))]);
        assert_names("origin", [refusal(|combat, _| combat.fire(at, Vec3::X, &bolt, None))]);
        assert_names(
            "eye",
            [refusal(|combat, id| combat.strike(id, at, Vec3::X, &weapon, &NoWalls))],
        );
        assert_names(
            "centre",
            [refusal(|combat, _| combat.blast(at, &Default::default(), None, &NoWalls))],
        );
    }
    for way in [[0.0; 3], [1.0, f32::NAN, 0.0], [f32::NAN, 1.0, 0.0], [1.0, 0.0, f32::INFINITY]] {
        let errors = [
            refusal(|combat, _| combat.add_trap(Vec3::Y, way, &trap)),
            refusal(|combat, _| combat.fire(Vec3::Y, way, &bolt, None)),
            refusal(|combat, id| combat.strike(id, Vec3::Y, way, &weapon, &NoWalls)),
        ];
        assert!(errors.iter().all(|error| matches!(error, CombatError::NoDirection(_))));
    }
}

/// Contract: a message gives the field, the value and the range.
#[test]
fn errors_say_what_to_mend() {
    let messages = [of_bolt(|it| it.speed = -1.5)[0], of_trap(|it| it.interval = ms(5))[0]];
    assert_eq!(
        messages.map(|message| message.to_string()),
        [
            "`bolt.speed` is -1.5, but must be from 0.1 to 10000",
            "`interval` is 5ms, but must be from 100ms to 3600s"
        ]
    );
}

/// Contract: the most extreme values that are accepted work, and take a bounded number of casts.
#[test]
fn extreme_values_take_bounded_work() {
    let casts = Cell::new(0);
    let walls = |_: Vec3, _: Vec3, _: f32| {
        casts.set(casts.get() + 1);
        None::<(f32, ())>
    };
    for (corner, length) in [(0.0, 1e-40), (MAX_COORDINATE, f32::MAX), (-MAX_COORDINATE, 1.0)] {
        let (mut combat, corner) = (Combat::new(), Vec3::splat(corner));
        let needle = with(|settings: &mut BoltSettings| {
            (settings.speed, settings.range, settings.hit_radius) = (1e4, 1e3, 0.01)
        });
        combat.fire(corner, [length; 3], &needle, None).unwrap();
        let events = combat.step(MAX_STEP, &walls).unwrap();
        assert!(matches!(events, [CombatEvent::BoltEnded { end: BoltEnd::Range, .. }]));
        assert!(casts.replace(0) < 115_000);

        for side in [0.01, 256.0] {
            combat
                .add_body(corner, &BodySettings::new(BodyShape::cuboid([side; 3]), u32::MAX), ())
                .unwrap();
        }
        assert_eq!(
            combat.blast(corner, &BlastSettings::new(u32::MAX, 1000.0), None, &walls),
            Ok(2)
        );
    }
}

/// Contract: a cast that answers nonsense counts as a wall at zero, or as none if it is out of
/// reach.
#[test]
fn a_cast_that_talks_nonsense_does_no_harm() {
    let outcome = |answer: f32| {
        let walls = |_: Vec3, _: Vec3, _: f32| Some((answer, ()));
        let (mut combat, _) = Dice(1).battle();
        let id = combat.bodies().next().unwrap().id;
        let swung = combat.strike(id, Vec3::ZERO, Vec3::X, &Default::default(), &walls).unwrap();
        combat.blast(Vec3::ZERO, &BlastSettings::new(5, 9.0), None, &walls).unwrap();
        (swung, run(&mut combat, 20, ms(50), &walls))
    };
    let (blocked, open) = (outcome(0.0), outcome(1e4));
    assert_ne!(blocked, open);
    for answer in [f32::NAN, -1.0, f32::NEG_INFINITY] {
        assert_eq!(outcome(answer), blocked);
    }
    assert_eq!(outcome(f32::INFINITY), open);
}
