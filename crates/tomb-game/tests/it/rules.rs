//! Contract: players join, mine and leave, and each of these is an event once.

use tomb_core::*;
use tomb_game::*;
use tomb_plan::Plan;
use tomb_voxel::WorldEvent;

use crate::rig::*;

#[test]
fn the_pickaxe_wears_a_block_down_swing_by_swing() {
    let mut rig = Rig::in_yard(&["...#", "@..#"]);
    let (cell, sandstone) =
        (YARD + IVec3::new(3, 1, 0), rig.game.world().materials().id("sandstone"));
    rig.hold(15, |input| input.mine = true);
    assert!(matches!(
        rig.events[..],
        [Event::Swung { .. }, Event::World(WorldEvent::Damaged { remaining: Some(10), .. })]
    ));
    rig.hold(1, |input| input.mine = true);
    assert!(
        matches!(rig.events[3], Event::Mined { player, cell: at, material, .. } if (player, at, Some(material)) == (rig.id, cell, sandstone))
    );
    assert!(matches!(
        rig.events[4..],
        [Event::World(WorldEvent::Destroyed { .. }), Event::World(WorldEvent::ChunkChanged { .. })]
    ));
    assert_eq!(rig.game.world().block_at(cell), MaterialId::AIR);
}

#[test]
fn the_pickaxe_reaches_five_metres() {
    let near = Rig::in_yard(&[".....#", "@....."]);
    assert!(near.player().target(near.game.world()).is_some());
    let mut rig = Rig::in_yard(&["......#", "@......"]);
    rig.hold(60, |input| input.mine = true);
    let is_swing = |event: &Event| matches!(*event, Event::Swung { player, item: Some(Item::Pickaxe), .. } if player == rig.id);
    assert!(rig.events.len() == 4 && rig.events.iter().all(is_swing), "{:?}", rig.events);
}

#[test]
fn a_torch_falls_with_its_wall() {
    let mut rig = Rig::in_yard(&["...#", "@..."]);
    let torch = YARD + IVec3::new(4, 1, 0);
    rig.place(torch, "torch");
    rig.hold(16, |input| input.mine = true);
    assert_eq!(rig.game.world().block_at(torch), MaterialId::AIR);
}

#[test]
fn no_one_digs_out_of_the_world() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.hold(5000, |input| (input.mine, input.gaze) = (true, Some(Gaze::along(Vec3::NEG_Y))));
    assert_eq!(rig.in_view(), [0, rig.game.plan().bounds().min.y]);
    assert!(rig.player().is_grounded());
}

#[test]
fn a_handle_finds_nothing_once_its_player_has_left() {
    let mut game = Game::new(Plan::new(1, &small()).unwrap(), Rules::peaceful()).unwrap();
    let first = game.join();
    assert!(game.leave(first).is_some());
    let second = game.join();
    assert!(game.player(first).is_none() && game.leave(first).is_none());
    assert!(!game.teleport(first, Vec3::ZERO, Gaze::default()));
    let events = game.step(&[(first, Input::default())]);
    assert_eq!(events[..3], [Event::Joined(first), Event::Left(first), Event::Joined(second)]);
    assert!(events.iter().any(|event| matches!(event, Event::World(WorldEvent::PlanReady { .. }))));
    assert_eq!(game.step(&[]), []);
}

#[test]
fn a_regenerated_game_equals_a_new_one() {
    let mut old = Rig::in_yard(&["..#", "@.#"]);
    old.hold(40, |input| (input.mine, input.forward) = (true, 1.0));
    let mut new = Rig::new(2, &small());
    old.game.regenerate(new.game.plan().clone()).unwrap();
    for rig in [&mut old, &mut new] {
        rig.hold(30, |input| input.forward = 1.0);
    }
    assert_eq!(old.game.state_hash(), new.game.state_hash());
    assert_eq!(old.game.world().block_at(YARD + IVec3::X * 2), MaterialId::UNTOUCHED);
}

#[test]
fn only_the_gold_of_the_rules_is_tribute_to_an_audit() {
    use tomb_core::Role;
    let (mut rules, materials) = (Rules::default(), tomb_plan::materials());
    let roles = |rules: &Rules| {
        ["gold", "lapis", "idol"].map(|name| rules.role_of(&materials[materials.id(name).unwrap()]))
    };
    assert_eq!(roles(&rules), [Role::Tribute, Role::None, Role::Treasure]);
    rules.gold = "lapis".into();
    assert_eq!(roles(&rules), [Role::None, Role::Tribute, Role::Treasure]);
}
