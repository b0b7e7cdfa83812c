//! Contract: a new try starts where the player has been, on the floor that they last stood on alive.

use tomb_core::*;
use tomb_game::{tomb_combat::Cause, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

/// With no gate, and so no grate in the shaft.
fn peaceful() -> Rig {
    let mut settings = Settings::default();
    settings.gates.enabled = false;
    Rig::with_rules(Plan::new(7, &settings).unwrap(), Rules::peaceful())
}

fn visit(rig: &mut Rig, cell: IVec3) {
    rig.game.teleport(rig.id, soles(&rig.game, cell), Gaze::default());
    rig.hold(5, |_| {});
}

fn stair_foot(rig: &Rig, floor: usize) -> IVec3 {
    let floor = &rig.game.plan().floors()[floor];
    floor.grid().cells(floor.stairs_up().foot()).centre()
}

fn room(rig: &Rig, floor: u16, nth: usize) -> IVec3 {
    let rooms = rig.game.plan().markers_of(MarkerKind::Room);
    rooms.filter(|marker| marker.floor.0 == floor).nth(nth).unwrap().at
}

/// Where a new try starts, after a save and a load.
fn retried(rig: &mut Rig) -> IVec3 {
    let body = rig.player().body();
    rig.game.combat_mut().damage(body, 100, Cause::Custom(0), None).ok();
    rig.hold(1, |_| {});
    rig.game = Game::restore(rig.game.snapshot(), Rules::peaceful()).unwrap();
    rig.hold(1, |input| input.retry = true);
    assert_eq!(rig.player().hit_points(), Player::HIT_POINTS);
    rig.game.world().cell_at(rig.player().feet())
}

/// From the top floor's level, down the middle of the monument.
fn fall_down_the_shaft(rig: &mut Rig) {
    let top = IVec3::Y * stair_foot(rig, 0).y;
    rig.game.teleport(rig.id, soles(&rig.game, top), Gaze::default());
    rig.hold(240, |_| {});
    assert!(rig.player().is_defeated() && rig.player().floor() == Some(Floor(5)));
    assert!(!rig.events.contains(&Event::ReachedBurialChamber(rig.id)));
}

#[test]
fn a_deadly_fall_down_the_shaft_skips_no_floor() {
    let mut rig = peaceful();
    let start = rig.game.world().cell_at(rig.player().feet());
    rig.hold(5, |_| {});
    fall_down_the_shaft(&mut rig);
    assert_eq!(retried(&mut rig), start);

    let foot = stair_foot(&rig, 0);
    for cell in [foot, room(&rig, 0, 3)] {
        visit(&mut rig, cell);
    }
    fall_down_the_shaft(&mut rig);
    assert_eq!(retried(&mut rig), foot);
}

#[test]
fn on_a_floor_whose_stairs_the_player_has_not_seen_it_is_where_they_came_onto_it() {
    let mut rig = peaceful();
    let (first, second, foot) = (room(&rig, 2, 0), room(&rig, 2, 5), stair_foot(&rig, 2));
    [first, second].into_iter().for_each(|cell| visit(&mut rig, cell));
    assert_eq!(retried(&mut rig), first);
    [foot, second].into_iter().for_each(|cell| visit(&mut rig, cell));
    assert_eq!(retried(&mut rig), foot);

    let above = room(&rig, 1, 0);
    visit(&mut rig, above);
    assert_eq!(retried(&mut rig), above);
}
