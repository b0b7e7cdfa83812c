//! Contract: traps, falls, lava and blows hurt by one mechanism, and a defeated player can try again.

use tomb_core::*;
use tomb_game::{
    tomb_combat::{BodySettings, Cause, CombatEvent},
    *,
};
use tomb_plan::Settings;

use crate::rig::*;

/// The amount and the cause of each hit so far.
fn hits(rig: &Rig) -> Vec<(u32, Cause)> {
    let hit = |event: &Event| match *event {
        Event::Combat(CombatEvent::Damaged { amount, cause, .. }) => Some((amount, cause)),
        _ => None,
    };
    rig.events.iter().filter_map(hit).collect()
}

/// A player who stands before the first trap, facing it.
fn before_a_trap(settings: &Settings) -> (Rig, Marker) {
    let mut rig = Rig::new(7, settings);
    let trap = *rig.game.plan().markers_of(MarkerKind::Trap).next().unwrap();
    let feet = rig.game.world().centre_of(trap.at + trap.facing.step()) - Vec3::Y * 1.5;
    rig.game.teleport(rig.id, feet, trap.facing.opposite().into());
    (rig, trap)
}

#[test]
fn the_plans_traps_fire_with_its_damage_and_interval_until_the_player_falls() {
    let mut settings = small();
    (settings.traps.damage, settings.traps.interval, settings.traps.share) = (30, 1.5, 0.01);
    let (mut rig, trap) = before_a_trap(&settings);
    let mut hurt_on = Vec::new();
    for step in 0..600 {
        let before = rig.player().hit_points();
        rig.hold(1, |_| {});
        hurt_on.extend((rig.player().hit_points() < before).then_some(step));
    }
    assert_eq!(hits(&rig).iter().map(|hit| hit.0).collect::<Vec<_>>(), [30, 30, 30, 10]);
    assert!(hurt_on.windows(2).all(|pair| pair[1] - pair[0] == 90), "{hurt_on:?}");

    let fell_at = rig.player().feet();
    rig.hold(30, |input| (input.forward, input.mine) = (-1.0, true));
    assert!(rig.player().is_defeated() && rig.player().feet() == fell_at);
    rig.hold(1, |input| input.retry = true);
    assert_eq!(rig.player().floor(), Some(trap.floor));
    assert_eq!(rig.player().hit_points(), Player::HIT_POINTS);
}

#[test]
fn mining_a_slit_ends_its_trap() {
    let (mut rig, trap) = before_a_trap(&small());
    let before = rig.game.combat().traps().len();
    assert_eq!(before, rig.game.plan().markers_of(MarkerKind::Trap).count());
    rig.hold(80, |input| input.mine = true);
    assert_eq!(rig.game.world().block_at(trap.at - trap.facing.step()), MaterialId::AIR);
    assert_eq!(rig.game.combat().traps().len(), before - 1);
}

#[test]
fn a_swing_hurts_a_body_before_a_block_and_mines_a_block_before_a_body() {
    // The pickaxe is in slot 0.
    for (slot, body_at, hurt, worn) in
        [(0, 1.5, 25, 0), (8, 1.5, 5, 0), (0, 4.5, 0, 10), (8, 4.5, 0, 1)]
    {
        let mut rig = Rig::in_yard(&["...#", "@..#"]);
        let mut dummy = BodySettings::default();
        dummy.teams = Actor::FOES;
        let feet = YARD.as_vec3() + Vec3::new(body_at, 0.0, 0.5);
        let dummy = rig.game.combat_mut().add_body(feet, &dummy, Actor::Custom(1)).unwrap();
        let slot = pieces::Slot(slot);
        rig.hold(10, |input| (input.mine, input.select) = (true, Some(slot)));
        let lost = 100 - rig.game.combat().body(dummy).unwrap().hit_points;
        assert_eq!((lost, rig.game.world().damage_at(YARD + IVec3::new(3, 1, 0))), (hurt, worn));
    }
}

#[test]
fn a_fall_of_three_is_safe_and_one_of_eight_hurts_but_does_not_kill() {
    for (height, left) in [(3.0, 100..=100), (4.0, 80..=99), (8.0, 1..=40), (12.0, 0..=0)] {
        let mut rig = Rig::in_yard(&["@"]);
        rig.game.teleport(rig.id, rig.player().feet() + Vec3::Y * height, Gaze::default());
        rig.hold(90, |_| {});
        assert!(left.contains(&rig.player().hit_points()), "{height}: {:?}", hits(&rig));
        assert!(hits(&rig).iter().all(|hit| hit.1 == Cause::Fall));
    }
}

#[test]
fn lava_burns_four_times_a_second() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.place(YARD, "lava");
    rig.hold(60, |_| {});
    assert_eq!(hits(&rig), [(10, Cause::Lava); 4]);
}

#[test]
fn a_new_try_starts_beside_whatever_has_filled_its_place() {
    let mut rig = Rig::new(1, &small());
    let start = rig.game.world().cell_at(rig.player().feet());
    let body = rig.player().body();
    rig.game.combat_mut().damage(body, 100, Cause::Custom(0), None).unwrap();
    rig.hold(1, |_| {});
    [0, 1].into_iter().for_each(|up| rig.place(start + IVec3::Y * up, "rock"));
    rig.hold(3, |input| input.retry = true);
    assert!(rig.player().is_grounded() && !rig.player().is_flying() && !rig.player().is_defeated());
    assert_eq!(rig.game.world().cell_at(rig.player().feet()).distance_squared(start), 1);
}
