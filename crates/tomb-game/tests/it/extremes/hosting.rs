//! What a host can do to a game.

use std::time::Duration;

use tomb_game::pieces::*;
use tomb_plan::{Desert, Level, PlayerSpawn, Settings};

use super::*;
use crate::rig::Rig;

#[test]
fn any_input_and_teleport_can_be_played_saved_and_replayed() {
    let Rig { mut game, id, .. } = Rig::with_rules(plan(), Rules::default());
    let (gone, mut bot) = (game.join(), Bot::new(id));
    game.leave(gone);
    game.record();
    for (index, real) in reals().enumerate() {
        let (gaze, beyond) = (Gaze { yaw: real, pitch: real }, Slot(u16::MAX));
        assert_eq!(game.teleport(id, Vec3::splat(real), gaze), real.is_finite());
        let mut input = bot.input(&game);
        (input.gaze, input.forward, input.right, input.up) = (Some(gaze), real, real, real);
        (input.select, input.toss) = (Some(beyond), Some(beyond));
        input.transfer = Some(Transfer::all(beyond, beyond));
        (input.fly, input.mine, input.place) = (index % 2 == 0, index % 3 == 0, true);
        game.step(&[(gone, input), (id, input), (id, input)]);
        let player = game.player(id).unwrap();
        assert!(player.eye().is_finite() && player.velocity().is_finite());
    }
    let replay = game.replay().unwrap();
    let replay = Replay::from_bytes(replay.start().clone(), &replay.to_bytes()).unwrap();
    let mut again = Game::restore(replay.start().clone(), Rules::default()).unwrap();
    while replay.advance(&mut again).unwrap() {}
    assert_loads(&game);
}

#[test]
fn handles_from_another_game_find_nothing() {
    let mut other = Game::new(plan(), Rules::peaceful()).unwrap();
    let player = (0..9).map(|_| other.join()).last().unwrap();
    let creature = (0..9).map(|_| other.spawn("blob", Vec3::ZERO).unwrap()).last().unwrap();
    let Rig { mut game, .. } = Rig::with_rules(plan(), Rules::peaceful());
    assert!(game.player(player).is_none() && game.objective(player).is_none());
    assert!(game.inventory_mut(player).is_none() && game.leave(player).is_none());
    assert!(game.creature(creature).is_none());
    assert!(!game.teleport(player, Vec3::ZERO, Gaze::default()));
    assert_eq!(Bot::new(player).input(&game), Input::default());
    other.record();
    assert!(other.replay().unwrap().advance(&mut game).is_err());

    let tag = Actor::Creature(creature);
    let body = game.combat_mut().add_body(Vec3::ZERO, &Default::default(), tag).unwrap();
    game.combat_mut().damage(body, u32::MAX, tomb_combat::Cause::Fall, None).unwrap();
    game.step(&[(player, Input::default())]);
    assert_loads(&game);
}

#[test]
fn a_game_goes_on_when_its_parts_are_replaced() {
    let Rig { mut game, id, .. } = Rig::with_rules(plan(), Rules::default());
    *game.inventory_mut(id).unwrap() = Inventory::new(0, 0);
    *game.combat_mut() = Default::default();
    for corner in [CellBox::SPACE.min, CellBox::SPACE.max - 1] {
        game.world_mut().place(corner, MaterialId::AIR).unwrap();
    }
    let mut input = Input::default();
    (input.retry, input.mine) = (true, true);
    (0..3).for_each(|_| _ = game.step(&[(id, input)]));
    assert!(game.player(id).unwrap().is_defeated());
    assert_loads(&game);

    *game.world_mut() = tomb_voxel::World::new(IVec3::MIN);
    let late = game.join();
    game.step(&[(id, input), (late, Bot::new(late).input(&game))]);
    assert!(game.players().iter().all(|player| player.feet().is_finite()));
}

#[test]
fn rules_may_wait_for_ever() {
    let mut rules = Rules::default();
    let stalkers = rules.stalkers.as_mut().unwrap();
    (stalkers.patience, stalkers.interval) = (Duration::MAX, Duration::ZERO);
    (rules.slab_warning, rules.vitals.rest_after) = (Some(Duration::MAX), Duration::MAX);
    (rules.spawns.cap, rules.kit) = (u32::MAX, vec![("air".into(), u16::MAX); 9]);
    let mut rig = Rig::with_rules(plan(), rules);
    rig.stand_at(rig.id, MarkerKind::BurialChamber);
    rig.hold(20, |_| {});
    assert_loads(&rig.game);
}

#[test]
fn markers_may_be_added_anywhere() {
    let mut materials = Materials::new();
    let stone = materials.add(Material::solid("stone")).unwrap();
    let floor = Stroke::cuboid(CellBox::sized([0; 3], [20, 1, 20]), stone);
    let mut level = Level::new(Blueprint::new([0; 3], materials, vec![floor]).unwrap());
    level.player_spawns.push(PlayerSpawn::new([9, 1, 9]));
    let cells = FAR_CELLS.into_iter().chain([IVec3::splat(9000), IVec3::X * 3_000_000]);
    let marker = |at| move |&kind| Marker::new(kind, at, Facing::West, Floor(u16::MAX));
    let markers = cells.flat_map(|at| MarkerKind::ALL.iter().map(marker(at)));
    for plan in [Plan::from_level(1, &small(), &level).unwrap(), plan()] {
        let navigated = Game::new(plan.clone(), Rules::default()).unwrap().graph().bounds();
        let plan = plan.with_markers(markers.clone());
        assert!(nests(&plan, &Rules::default()).is_ok());
        let mut game = Game::new(plan, Rules::default()).unwrap();
        assert_eq!(game.graph().bounds(), navigated);
        let bots: Vec<_> = (0..12).map(|_| game.join()).map(|id| (id, Bot::new(id))).collect();
        let inputs: Vec<_> = bots.into_iter().map(|(id, mut it)| (id, it.input(&game))).collect();
        game.step(&inputs);
        assert_loads(&game);
    }
}

#[test]
fn a_snapshot_with_a_far_desert_or_an_endless_gaze_is_refused() {
    let Rig { mut game, id, .. } = Rig::with_rules(plan(), Rules::peaceful());
    game.teleport(id, Vec3::ZERO, Gaze { yaw: 1.234, pitch: 0.0 });
    let [mut moved, mut dizzy] = [game.snapshot(), game.snapshot()];
    let mut settings = Settings::default();
    settings.monument.base_position.x = 20_000;
    moved.desert = Desert::around(&Plan::new(1, &settings).unwrap());
    let yaw = dizzy.state.windows(4).position(|window| window == 1.234_f32.to_le_bytes()).unwrap();
    dizzy.state[yaw..][..4].copy_from_slice(&f32::INFINITY.to_le_bytes());
    let loads = [moved, dizzy].map(|it| Loader::resume(it, Rules::default()).is_ok());
    assert_eq!(loads, [false; 2]);
}

#[test]
fn a_bot_far_from_its_door_seeks_it() {
    let mut rig = Rig::with_rules(plan(), Rules::peaceful());
    let mut bot = Bot::new(rig.id);
    rig.give(rig.id, "gold", 60);
    rig.stand_at(rig.id, MarkerKind::BurialChamber);
    let island = IVec3::new(60_000, 0, 0);
    rig.place(island - IVec3::Y, "sandstone");
    for step in 0..40 {
        if step == 20 {
            assert_eq!(bot.doing(), Doing::SeekingDoor);
            rig.game.teleport(rig.id, crate::rig::soles(&rig.game, island), Gaze::default());
        }
        let input = bot.input(&rig.game);
        rig.game.step(&[(rig.id, input)]);
    }
    assert!(matches!(bot.doing(), Doing::SeekingDoor | Doing::Digging | Doing::Stuck));
}
