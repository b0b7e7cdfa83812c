//! Contract: the door takes exactly the tribute, once, and whoever then takes the treasure wins.

use tomb_core::*;
use tomb_game::{pieces::*, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

fn at_the_door(settings: &Settings, rules: Rules) -> Rig {
    let mut rig = Rig::with_rules(Plan::new(7, settings).unwrap(), rules);
    rig.stand_at(rig.id, MarkerKind::VaultDoor);
    rig
}

fn answers(rig: &mut Rig) -> Vec<Offering> {
    let answer =
        |event| if let Event::Offered { answer, .. } = event { Some(answer) } else { None };
    rig.events.drain(..).filter_map(answer).collect()
}

fn door_blocks(rig: &Rig) -> u64 {
    let cells = rig.game.plan().vault_door().unwrap().cells();
    cells.filter(|&cell| rig.game.world().kind_at(cell) == MaterialKind::Door).count() as u64
}

#[test]
fn the_door_says_what_is_missing_and_then_takes_the_tribute_once() {
    let mut rig = at_the_door(&small(), Rules::peaceful());
    let (id, whole) = (rig.id, rig.game.plan().vault_door().unwrap().volume());
    assert!(matches!(rig.game.objective(id), Some(Objective::MineGold { missing: 12, .. })));
    rig.give(id, "gold", 11);
    rig.hold(90, |input| input.mine = true);
    assert_eq!(answers(&mut rig), [Offering::Refused { missing: 1 }; 6]);
    assert_eq!((rig.carried(id, "gold"), door_blocks(&rig)), (11, whole));

    rig.give(id, "gold", 70);
    assert_eq!(rig.game.objective(id), Some(Objective::PayTribute));
    rig.hold(40, |input| input.mine = true);
    assert_eq!(answers(&mut rig), [Offering::Accepted { paid: 12 }]);
    assert!((1..whole).contains(&door_blocks(&rig)), "it dissolves a course at a time");
    rig.hold(60, |_| {});
    assert_eq!(rig.events.iter().filter(|&&event| event == Event::DoorOpened).count(), 1);
    assert_eq!((rig.carried(id, "gold"), door_blocks(&rig)), (69, 0));
    assert_eq!((rig.game.objective(id), rig.game.outcome()), (Some(Objective::TakeTreasure), None));

    let treasure = rig.game.treasure().unwrap();
    assert_eq!(rig.game.world().material_at(treasure).name, "idol");
    rig.hold(300, |input| input.forward = 1.0);
    assert_eq!(rig.events.iter().filter(|&&event| event == Event::Won(id)).count(), 1);
    assert_eq!((rig.game.outcome(), rig.carried(id, "idol")), (Some(Outcome::Won(id)), 1));
    assert_eq!(rig.game.world().block_at(treasure), MaterialId::AIR);
}

#[test]
fn neither_a_blast_nor_a_flight_gets_round_the_door() {
    let mut rig = at_the_door(&small(), Rules::peaceful());
    let (door, feet) = (rig.game.plan().vault_door().unwrap(), rig.player().feet());
    rig.give(rig.id, "gold", 12);
    rig.game.world_mut().crater(feet + Vec3::Y * 3.0, 2.9, u16::MAX).unwrap();
    rig.game.world_mut().damage(door.min, 10);
    rig.game.teleport(rig.id, soles(&rig.game, rig.game.treasure().unwrap()), Gaze::default());
    rig.hold(30, |input| input.fly = true);
    assert_eq!((door_blocks(&rig), rig.game.outcome()), (door.volume(), None));

    // An idol that is mined too early counts once the door is paid.
    rig.game.teleport(rig.id, rig.player().feet() + Vec3::new(0.0, -1.0, 3.0), Gaze::default());
    rig.hold(200, |input| (input.fly, input.mine) = (true, true));
    assert_eq!((rig.carried(rig.id, "idol"), rig.game.outcome()), (1, None));
    rig.stand_at(rig.id, MarkerKind::VaultDoor);
    rig.hold(20, |input| (input.fly, input.mine) = (true, true));
    assert_eq!(rig.game.outcome(), Some(Outcome::Won(rig.id)));
}

#[test]
fn a_tomb_with_no_door_or_no_vault_can_be_won_too() {
    for (has_river, treasure) in [(true, "idol"), (false, "effigy")] {
        let mut settings = small();
        (settings.river.enabled, settings.vault.sealed) = (has_river, false);
        let mut rig = Rig::with_rules(Plan::new(7, &settings).unwrap(), Rules::peaceful());
        assert_eq!(rig.game.objective(rig.id), Some(Objective::TakeTreasure));
        rig.stand_at(rig.id, if has_river { MarkerKind::Vault } else { MarkerKind::BurialChamber });
        let way = soles(&rig.game, rig.game.treasure().unwrap()) - rig.player().feet();
        rig.hold(300, |input| (input.gaze, input.forward) = (Some(Gaze::along(way)), 1.0));
        assert_eq!(rig.game.outcome(), Some(Outcome::Won(rig.id)));
        assert_eq!(rig.carried(rig.id, treasure), 1);
    }
}

#[test]
fn only_the_living_take_the_treasure() {
    let mut settings = small();
    settings.vault.sealed = false;
    for (harm, has_won) in [(1, true), (Player::HIT_POINTS, false)] {
        let mut rig = Rig::with_rules(Plan::new(7, &settings).unwrap(), Rules::peaceful());
        let (body, treasure) = (rig.player().body(), rig.game.treasure().unwrap());
        rig.game.combat_mut().damage(body, harm, tomb_combat::Cause::Fall, None).unwrap();
        rig.hold(1, |_| {});
        rig.game.teleport(rig.id, soles(&rig.game, treasure), Gaze::default());
        rig.hold(5, |_| {});
        assert_eq!(rig.events.contains(&Event::Won(rig.id)), has_won);
    }
}

#[test]
fn a_host_can_take_over_the_door_and_the_treasure() {
    let mut rules = Rules::peaceful();
    (rules.door_takes_tribute, rules.treasure_wins) = (false, false);
    let mut rig = at_the_door(&small(), rules);
    rig.give(rig.id, "gold", 12);
    rig.hold(120, |input| input.mine = true);
    let is_blow =
        |event: &Event| matches!(event, Event::World(tomb_voxel::WorldEvent::Damaged { .. }));
    assert!(rig.events.iter().any(is_blow));
    assert_eq!((answers(&mut rig), rig.carried(rig.id, "gold")), (vec![], 12));
    assert_eq!(rig.game.objective(rig.id), Some(Objective::Roam));
}

#[test]
fn a_door_that_takes_no_tribute_is_the_objective_until_a_player_fits_through() {
    let mut rules = Rules::peaceful();
    rules.door_takes_tribute = false;
    let mut rig = at_the_door(&small(), rules.clone());
    let door = rig.game.plan().vault_door().unwrap();
    let take_away = |rig: &mut Rig, height: i32| {
        let course = door.layers(door.min.y + height, door.min.y + height + 1);
        course.cells().for_each(|cell| rig.place(cell, "air"));
        rig.game = Game::restore(rig.game.snapshot(), rules.clone()).unwrap();
        rig.hold(2, |_| {});
        let opened = rig.events.iter().filter(|&&event| event == Event::DoorOpened).count();
        (rig.game.objective(rig.id).unwrap(), opened)
    };
    assert_eq!(take_away(&mut rig, 0), (Objective::OpenDoor, 0));
    assert_eq!(take_away(&mut rig, 1), (Objective::TakeTreasure, 1));
    assert_eq!(take_away(&mut rig, 2), (Objective::TakeTreasure, 1));
}

#[test]
fn gold_is_mined_into_the_inventory_and_blasted_onto_the_ground() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.place(YARD + IVec3::new(2, 1, 0), "gold");
    rig.hold(31, |input| input.mine = true);
    assert_eq!(rig.carried(rig.id, "gold"), 1);

    (3..6).for_each(|up| rig.place(YARD + IVec3::new(8, up, 0), "gold"));
    rig.place(YARD + IVec3::new(8, 4, 1), "sandstone");
    rig.game.world_mut().crater(YARD.as_vec3() + Vec3::new(8.5, 4.5, 0.5), 2.0, 40).unwrap();
    rig.hold(90, |_| {});
    let (piles, gold) = (rig.game.piles(), rig.game.gold());
    assert!(piles.iter().all(|pile| pile.point.y == 0.0 && pile.stack.item == gold));
    rig.hold(120, |input| input.forward = 1.0);
    assert_eq!((rig.carried(rig.id, "gold"), rig.game.piles().iter().len()), (4, 0));
}

#[test]
fn rules_that_name_a_missing_material_are_refused() {
    let (mut kit, mut gold) = (Rules::peaceful(), Rules::peaceful());
    kit.kit.push(("silver".into(), 1));
    gold.gold = "silver".into();
    for rules in [kit, gold] {
        let error = Game::new(Plan::new(7, &small()).unwrap(), rules).unwrap_err();
        assert_eq!(error, GameError::UnknownMaterial("silver".into()));
    }
}

#[test]
fn a_rest_heals_and_a_hit_ends_it() {
    let mut rig = Rig::in_yard(&["@"]);
    let hurt = |rig: &mut Rig| {
        let body = rig.player().body();
        rig.game.combat_mut().damage(body, 10, tomb_combat::Cause::Custom(0), None).unwrap();
    };
    for (seconds, left) in [(6, 90), (6, 80), (10, 74)] {
        hurt(&mut rig);
        rig.hold(seconds * 60 + 5, |_| {});
        assert_eq!(rig.player().hit_points(), left);
    }
}

#[test]
fn whoever_stands_still_on_a_deep_floor_dies_and_can_try_again() {
    for seed in 0..6 {
        let mut settings = Settings::default();
        settings.desert.enabled = false;
        let mut rig = Rig::with_rules(Plan::new(seed, &settings).unwrap(), Rules::default());
        let deep = rig.game.plan().markers().iter().filter(|marker| marker.kind.is_destination());
        let deep: Vec<_> =
            deep.filter(|it| it.floor.0 >= 3 && it.kind != MarkerKind::Vault).collect();
        let place = *deep[seed as usize * 7 % deep.len()];
        rig.game.teleport(rig.id, soles(&rig.game, place.at), Gaze::default());
        rig.give(rig.id, "gold", 5);
        // A blast may throw them to the floor below.
        let mut floor = None;
        while rig.game.outcome().is_none() && rig.game.steps() < 2 * 60 * 60 {
            floor = if rig.player().is_grounded() { rig.player().floor() } else { floor };
            rig.hold(1, |_| {});
        }
        assert_eq!(rig.game.outcome(), Some(Outcome::Died), "seed {seed}, {place:?}");
        rig.hold(1, |input| input.retry = true);
        assert!(rig.events.contains(&Event::Retried(rig.id)));
        assert_eq!((rig.game.outcome(), rig.player().floor()), (None, floor));
        assert!(rig.carried(rig.id, "gold") >= 5);
    }
}

#[test]
fn the_map_shows_where_a_player_has_been_and_nothing_behind_walls() {
    let mut rig = Rig::with_rules(Plan::new(7, &small()).unwrap(), Rules::peaceful());
    rig.stand_at(rig.id, MarkerKind::VaultDoor);
    rig.hold(30, |_| {});
    let (game, world) = (&rig.game, rig.game.world());
    let seen: Vec<_> = game.exploration().cells_in(CellBox::SPACE).collect();
    let vault = game.plan().feature(tomb_plan::FeatureKind::Vault).unwrap().bounds;
    assert!(seen.len() > 30 && seen.contains(&world.cell_at(rig.player().feet())));
    assert!(seen.iter().all(|&it| !vault.contains(it) && !world.kind_at(it).blocks_bodies()));
    let part = CellBox::cell(seen[seen.len() / 2]).grown([2, 1, 3]);
    let slow: Vec<_> = part.cells().filter(|&cell| game.exploration().contains(cell)).collect();
    let mut fast: Vec<_> = game.exploration().cells_in(part).collect();
    fast.sort_by_key(|&it| part.index_of(it));
    assert_eq!(fast, slow);
}
