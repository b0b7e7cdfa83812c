//! Contract: a restored game goes on as if it had never stopped, and a bad snapshot does no harm.

use proptest::prelude::*;
use tomb_combat::*;

use crate::scenes::*;

/// A frame in which the host does a little of everything, before the step and after it.
fn play(combat: &mut Combat<usize>, dice: &mut Dice, walls: &Blocks) -> Vec<CombatEvent<usize>> {
    dice.stir(combat, 20, 5);
    let events = run(combat, 1, dice.frame() / 4, walls);
    let ids: Vec<_> = combat.bodies().map(|body| body.id).collect();
    let (id, at, direction) = (dice.pick(&ids[..4]), dice.point() / 2.0, dice.direction());
    combat.fire(at, direction, &dice.bolt(), Some(id)).unwrap();
    combat.blast(at, &BlastSettings::new(3, 4.0), Some(Attacker::Body(id)), walls).unwrap();
    // The body may be defeated.
    let _ = combat.strike(id, at, direction, &MeleeSettings::new(5, 20.0), walls);
    let (id, causes) = (dice.pick(&ids), [Cause::Fall, Cause::Lava, Cause::Custom(5)]);
    let _ = combat.damage(id, 4, dice.pick(&causes), None);
    let _ = combat.revive(dice.pick(&ids));
    if dice.below(10) == 0 {
        let oldest = combat.traps().next().unwrap();
        combat.remove_trap(oldest.id);
        combat.add_trap(at, direction, &oldest.settings).unwrap();
    }
    events
}

/// One of each thing that a snapshot holds.
fn sampler() -> Combat<usize> {
    let mut combat = Combat::new();
    let player = combat.add_body([2.0, 0.0, 0.0], &hero(), 1).unwrap();
    let chest =
        combat.add_body(Vec3::Z, &BodySettings::new(BodyShape::cuboid([1.0; 3]), 9), 2).unwrap();
    combat
        .add_trap(
            Vec3::Y,
            Vec3::NEG_X,
            &with(|settings: &mut TrapSettings| settings.interval = ms(250)),
        )
        .unwrap();
    combat.step(ms(1500), &NoWalls).unwrap();
    combat.fire(Vec3::Y, Vec3::X, &BoltSettings::default(), Some(chest)).unwrap();
    combat.damage(player, 5, Cause::Fall, None).unwrap();
    combat
}

proptest! {
    #![proptest_config(cases(3))]

    /// Contract: restoring before every step changes no handle, event or word of the state.
    #[test]
    fn a_restored_game_goes_on_step_for_step(seed: u64) {
        let mut dice = Dice(seed);
        let (mut unbroken, walls) = dice.battle();
        let (mut restored, mut same_dice) = (unbroken.clone(), dice.clone());
        for _ in 0..80 {
            restored = Combat::restore(&restored.snapshot()).unwrap();
            assert!(restored.bodies().eq(unbroken.bodies()));
            assert!(restored.traps().eq(unbroken.traps()) && restored.bolts().eq(unbroken.bolts()));
            assert_eq!(play(&mut restored, &mut same_dice, &walls), play(&mut unbroken, &mut dice, &walls));
            assert_eq!(restored.snapshot(), unbroken.snapshot());
        }
    }
}

/// Contract: saves last. The file is the sampler as the first release saved it; never rewrite it.
#[test]
fn a_snapshot_of_version_1_opens() {
    let words = include_str!("version_1.txt").split_whitespace();
    let words = words.map(|word| u64::from_str_radix(word, 16).unwrap()).collect();
    let mut combat = Combat::restore(&Snapshot { words, tags: vec![1, 2, 1] }).unwrap();
    let [player, chest] = [0, 1].map(BodyId::from_bits);
    assert_eq!(combat.body(chest).unwrap().settings.shape, BodyShape::cuboid([1.0; 3]));
    assert_eq!((combat.time(), combat.traps().next().unwrap().bolts_in_flight), (ms(1500), 4));
    assert_eq!(wounds(combat.step(ms(200), &NoWalls).unwrap()), [(player, 5), (player, 15)]);
}

/// Contract: a snapshot that is cut, padded or newer is refused.
#[test]
fn a_snapshot_must_be_whole() {
    let whole = sampler().snapshot();
    let error = |change: &dyn Fn(&mut Snapshot<usize>)| {
        let mut snapshot = whole.clone();
        change(&mut snapshot);
        Combat::restore(&snapshot).err()
    };
    let damaged = Some(CombatError::DamagedSnapshot);
    for length in 0..whole.words.len() {
        assert_eq!(error(&|it| it.words.truncate(length)), damaged);
    }
    assert_eq!(error(&|it| it.words.push(0)), damaged);
    assert_eq!([error(&|it| it.tags.push(0)), error(&|it| it.tags.truncate(2))], [damaged; 2]);
    assert_eq!(error(&|it| it.words[0] = 2), Some(CombatError::NewerSnapshot(2)));
}

/// Contract: with any word changed, a snapshot is refused or gives a game that runs.
#[test]
fn a_damaged_snapshot_never_panics_or_hangs() {
    let whole = sampler().snapshot();
    let floats = [f32::NAN, f32::INFINITY, -1.0, 1e-30, 1e30].map(|it| u64::from(it.to_bits()));
    for index in 0..whole.words.len() {
        for word in (0..10).chain(floats).chain([u32::MAX.into(), 1 << 48, u64::MAX]) {
            let mut snapshot = whole.clone();
            snapshot.words[index] = word;
            let Ok(mut combat) = Combat::restore(&snapshot) else { continue };
            assert_eq!(combat.snapshot(), snapshot);
            assert!(
                combat.traps().all(|trap| trap.tell.is_none_or(|trap| (0.0..=1.0).contains(&trap)))
            );
            combat.add_trap(Vec3::Y, Vec3::X, &TrapSettings::default()).unwrap();
            for id in combat.bodies().map(|body| body.id).collect::<Vec<_>>() {
                combat.revive(id).unwrap();
            }
            run(&mut combat, 2, ms(1500), &Blocks::across_x(&[(9.0, 10.0)]));
            assert!(combat.bolts().all(|bolt| bolt.position.is_finite()));
        }
    }
}
