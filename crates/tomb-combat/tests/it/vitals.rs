//! Contract: hit points, and events that tell all of it exactly once.

use std::time::Duration;

use tomb_combat::*;

use crate::scenes::*;

/// Contract: a defeat is reported once, with all that loot needs, though the body is gone.
#[test]
fn damage_and_healing_lead_to_one_defeat() {
    let mut combat = Combat::new();
    let rat = combat.add_body([1.0, 2.0, 3.0], &BodySettings::default(), "rat").unwrap();
    let by = Some(Attacker::Body(combat.add_body(Vec3::ZERO, &hero(), "hero").unwrap()));
    assert_eq!(combat.damage(rat, 30, Cause::Fall, None), Ok(70));
    assert_eq!([10, 500, 1].map(|amount| combat.heal(rat, amount)), [Ok(80), Ok(100), Ok(100)]);
    assert_eq!(combat.damage(rat, u32::MAX, Cause::Custom(7), by), Ok(0));
    assert_eq!(combat.body(rat), None);

    let events = combat.step(FRAME, &NoWalls).unwrap();
    let &[
        CombatEvent::Damaged {
            amount: 30, remaining: 70, cause: Cause::Fall, attacker: None, ..
        },
        CombatEvent::Healed { amount: 10, remaining: 80, tag: "rat", .. },
        CombatEvent::Healed { amount: 20, remaining: 100, .. },
        CombatEvent::Damaged { amount: 100, remaining: 0, tag: "rat", .. },
        CombatEvent::Defeated {
            body, tag: "rat", position, attacker, cause: Cause::Custom(7), ..
        },
    ] = events
    else {
        panic!("{events:?}");
    };
    assert_eq!((body, position, attacker), (rat, Vec3::new(1.0, 2.0, 3.0), by));
}

/// Contract: a body that is kept takes no part until it is revived.
#[test]
fn a_kept_body_lies_out_of_the_way() {
    let mut combat = Combat::new();
    let kept = with(|settings: &mut BodySettings| {
        (settings.remove_on_defeat, settings.triggers_traps) = (false, true)
    });
    let id = combat.add_body(Vec3::ZERO, &kept, ()).unwrap();
    combat.add_trap([-2.0, 1.0, 0.0], Vec3::X, &TrapSettings::default()).unwrap();
    combat.damage(id, 100, Cause::Lava, None).unwrap();
    assert_eq!(combat.step(FRAME, &NoWalls).unwrap().len(), 2);

    let refused = Some(CombatError::Defeated(id));
    assert_eq!(
        [combat.damage(id, 1, Cause::Lava, None).err(), combat.heal(id, 1).err()],
        [refused; 2]
    );
    assert_eq!(combat.strike(id, Vec3::Y, Vec3::X, &Default::default(), &NoWalls).err(), refused);
    assert_eq!(combat.blast(Vec3::Y, &BlastSettings::default(), None, &NoWalls), Ok(0));
    combat.fire(Vec3::Y, Vec3::X, &BoltSettings::default(), None).unwrap();
    let events = combat.step(MAX_STEP, &NoWalls).unwrap();
    assert!(matches!(events, [CombatEvent::BoltEnded { end: BoltEnd::Range, .. }]));

    combat.revive(id).unwrap();
    assert_eq!(combat.body(id).unwrap().hit_points, 100);
    assert!(!wounds(combat.step(MAX_STEP, &NoWalls).unwrap()).is_empty());
}

/// Contract: new settings take effect, and never heal.
#[test]
fn a_body_can_be_configured_again() {
    let mut combat = Combat::new();
    let id = combat.add_body(Vec3::ZERO, &BodySettings::default(), ()).unwrap();
    combat.add_trap(Vec3::X, Vec3::X, &TrapSettings::default()).unwrap();
    for (max_hit_points, is_player, left) in [(40, true, 40), (90, false, 40)] {
        let settings = with(|settings: &mut BodySettings| {
            (settings.max_hit_points, settings.triggers_traps) = (max_hit_points, is_player);
        });
        combat.configure_body(id, &settings).unwrap();
        assert_eq!(combat.body(id).unwrap().hit_points, left);
        let events = combat.step(MAX_STEP, &NoWalls).unwrap();
        assert_eq!(
            events.iter().any(|event| matches!(event, CombatEvent::TrapWarned { .. })),
            is_player
        );
    }
}

/// Contract: a stale handle never finds the body that came after it.
#[test]
fn a_stale_handle_finds_nothing() {
    let (mut combat, settings) = (Combat::new(), BodySettings::default());
    let old = combat.add_body(Vec3::ZERO, &settings, 1).unwrap();
    assert_eq!(combat.remove_body(old).map(|body| body.tag), Some(1));
    combat.add_body(Vec3::ZERO, &settings, 2).unwrap();
    assert!(combat.body(old).is_none() && combat.remove_body(old).is_none());
    let errors = [
        combat.move_body(old, Vec3::X).err(),
        combat.configure_body(old, &settings).err(),
        combat.damage(old, 1, Cause::Fall, None).err(),
        combat.heal(old, 1).err(),
        combat.revive(old).err(),
        combat.strike(old, Vec3::Y, Vec3::X, &Default::default(), &NoWalls).err(),
        combat.target(old, Vec3::Y, Vec3::X, &Default::default(), &NoWalls).err(),
    ];
    assert_eq!(errors, [Some(CombatError::NoSuchBody(old)); 7]);
}

/// Contract: what is done in answer to an event leaves the step's events alone and comes with the
/// next.
#[test]
fn a_chain_of_blasts_loses_no_event() {
    let mut combat = Combat::new();
    let kegs = [0.0, 3.0, 6.0, 9.0].map(|x| {
        combat
            .add_body([x, 0.0, 0.0], &BodySettings::new(BodyShape::cuboid([1.0; 3]), 1), ())
            .unwrap()
    });
    combat.damage(kegs[0], 1, Cause::Lava, None).unwrap();
    for keg in kegs {
        assert_eq!(wounds(combat.step(Duration::ZERO, &NoWalls).unwrap()), [(keg, 1)]);
        let CombatEvent::Defeated { position, attacker, .. } = combat.events()[1] else { panic!() };
        combat.blast(position, &BlastSettings::default(), attacker, &NoWalls).unwrap();
        assert_eq!(wounds(combat.events()), [(keg, 1)]);
    }
    assert_eq!(combat.step(FRAME, &NoWalls).unwrap(), []);
}

#[test]
fn a_body_takes_a_new_tag_until_it_is_removed() {
    let mut combat = Combat::new();
    let body = combat.add_body([0.0; 3], &BodySettings::default(), "old").unwrap();
    combat.set_tag(body, "new").unwrap();
    assert_eq!(combat.remove_body(body).map(|body| body.tag), Some("new"));
    assert!(combat.set_tag(body, "late").is_err());
}
