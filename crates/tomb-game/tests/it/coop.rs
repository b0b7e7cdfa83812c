//! Contract: all that is in the game heeds every player, on whatever floor and however late.

use tomb_combat::{Cause, CombatEvent};
use tomb_core::*;
use tomb_game::{pieces::*, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

fn is_hit(rig: &Rig, id: PlayerId, by: fn(Cause) -> bool) -> bool {
    rig.events.iter().any(|event| {
        matches!(*event, Event::Combat(CombatEvent::Damaged { tag, cause, .. }) if tag == Actor::Player(id) && by(cause))
    })
}

#[test]
fn four_players_on_four_floors_each_meet_what_is_there() {
    let plan = Plan::new(7, &Settings::default()).unwrap();
    let mut rig = Rig::with_rules(plan.clone(), Rules::default());
    let [trapped, falling, nesting] = [rig.id, rig.game.join(), rig.game.join()];
    let put =
        |rig: &mut Rig, id, cell| rig.game.teleport(id, soles(&rig.game, cell), Gaze::default());

    let trap = plan.markers_of(MarkerKind::Trap).find(|marker| marker.floor == Floor(0)).unwrap();
    put(&mut rig, trapped, trap.at + trap.facing.step() - IVec3::Y);
    let layer = plan.floors()[1].grid().level() - 1;
    let mut cells = plan.bounds().layers(layer, layer + 1).cells();
    let slab = cells.find(|&cell| plan.material_at(cell).kind == MaterialKind::Crumbling).unwrap();
    put(&mut rig, falling, slab + IVec3::ONE);
    // The spawner places a nest once someone is near, but not too near.
    let all_nests = nests(&plan, &Rules::default()).unwrap();
    let nest = all_nests.iter().find(|nest| nest.floor == Floor(4)).unwrap().at;
    let cells = rig.game.graph().walkable_cells().filter(|cell| cell.y == nest.y);
    let lookout = cells.min_by_key(|cell| (cell.distance_squared(nest) - 400).abs()).unwrap();
    put(&mut rig, nesting, lookout);
    rig.hold(120, |_| {});
    put(&mut rig, nesting, nest + IVec3::X);

    let late = rig.game.join();
    rig.stand_at(late, MarkerKind::VaultDoor);
    rig.give(late, "gold", 13);
    rig.give(trapped, "gold", 20);
    let mut strike = Input::default();
    strike.mine = true;
    rig.events.extend(rig.game.step(&[(late, strike)]));
    assert_eq!([late, trapped].map(|id| rig.carried(id, "gold")), [1, 20]);
    let floors = rig.game.players().iter().map(|player| player.floor().unwrap().0);
    assert_eq!(floors.collect::<Vec<_>>(), [0, 2, 4, 5]);
    rig.stand_at(late, MarkerKind::StoneBridge);
    let door = plan.markers_of(MarkerKind::VaultDoor).next().unwrap().at;
    rig.game.spawn("stalker", soles(&rig.game, door)).unwrap();

    rig.hold(600, |_| {});
    assert!(is_hit(&rig, trapped, |cause| matches!(cause, Cause::Bolt(_))));
    assert!(is_hit(&rig, falling, |cause| cause == Cause::Fall));
    assert!(is_hit(&rig, nesting, |cause| cause == Cause::Blast));
    assert!(is_hit(&rig, late, |cause| cause == Cause::Blast));
    assert!(rig.events.contains(&Event::DoorOpened));

    // The game is lost only when all who are still in it have fallen.
    let body = rig.game.player(late).unwrap().body();
    rig.game.combat_mut().damage(body, 100, Cause::Custom(0), None).unwrap();
    rig.hold(1, |_| {});
    assert_eq!(rig.game.outcome(), None);
    assert!([trapped, falling, nesting].iter().all(|&id| rig.game.leave(id).is_some()));
    assert_eq!(rig.game.outcome(), Some(Outcome::Died));
}

#[test]
fn players_can_pool_their_gold() {
    let mut rig = Rig::in_yard(&["@"]);
    let friend = rig.game.join();
    rig.game.teleport(friend, rig.player().feet() + Vec3::X * 3.0, Gaze::default());
    rig.give(rig.id, "gold", 7);
    rig.hold(1, |input| input.toss = Some(Slot(2)));
    rig.hold(130, |_| {});
    assert_eq!([rig.id, friend].map(|id| rig.carried(id, "gold")), [0, 7]);
}
