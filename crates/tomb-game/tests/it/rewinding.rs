//! Contract: a game that is rewound goes on as if nothing had happened since its checkpoint.

use proptest::{prelude::*, test_runner::RngSeed};
use tomb_core::*;
use tomb_game::{tomb_voxel::*, *};
use tomb_plan::Plan;

use crate::{
    chasing::with_hounds,
    replay::record,
    rig::*,
    saving::{busy_game, own_rules, play},
};

/// Plays a future that is then given up.
fn stray(game: &mut Game, inputs: &[[Input; 2]], stream: &mut Stream) {
    let start = stream.below(800) as usize;
    for &inputs in &inputs[start..][..stream.between(0, 30) as usize] {
        play(
            game,
            inputs.map(|mut it| {
                it.select = it.select.filter(|_| start.is_multiple_of(2)).or(Some(Slot(2)));
                it
            }),
        );
    }
    let (id, feet) = (game.players()[0].id(), game.players()[0].feet());
    match stream.below(7) {
        0 => _ = game.world_mut().crater(feet, 3.0, 99),
        1 => _ = game.join(),
        2 => _ = game.leave(id),
        3 => _ = game.spawn("kamikaze", feet + Vec3::X),
        4 => {
            let changes = [
                ("player.hit_points", 500.0),
                ("bands.0.density", 900.0),
                ("items.bomb.stack", 1.0),
            ];
            game.retune(tuned(game.rules().clone(), &changes)).unwrap();
        }
        // Above all that is generated, so that the world's bounds grow.
        5 => {
            let (cell, gold) =
                (game.world().cell_at(feet + Vec3::Y * 900.0), game.world().materials().id("gold"));
            game.world_mut().place(cell, gold.unwrap()).unwrap();
        }
        _ => {}
    }
    (0..stream.below(3)).for_each(|_| _ = game.step(&[]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rewinds_at_random_end_on_the_same_hash(seed: u64) {
        let (inputs, others, stream) = (record(seed), record(!seed), &mut Seed::from(seed).stream("rewinds"));
        let (mut straight, mut game) = (busy_game(false).game, busy_game(false).game);
        let future = inputs.iter().map(|&inputs| (play(&mut straight, inputs), straight.state_hash()));
        let future: Vec<_> = future.collect();
        game.record();
        let (mut checkpoints, mut step, mut rewinds) = (Vec::new(), 0, 0);
        while step < inputs.len() {
            checkpoints.push((step, game.checkpoint()));
            if stream.chance(1, 25) {
                stray(&mut game, &others, stream);
                // Also to one that an earlier rewind has gone back past.
                let (to, checkpoint) = stream.pick(&checkpoints[checkpoints.len().saturating_sub(20)..]).unwrap();
                game.rewind(checkpoint).unwrap();
                (step, rewinds) = (*to, rewinds + 1);
            }
            let is_lasting = |event: &&Event| !matches!(event, Event::World(WorldEvent::ChunkChanged { .. }));
            let events = play(&mut game, inputs[step]);
            assert!(events.iter().filter(is_lasting).eq(future[step].0.iter().filter(is_lasting)), "step {step}");
            assert_eq!(game.state_hash(), future[step].1, "step {step}");
            step += 1;
        }
        assert!(rewinds > 20 && game.graph() == straight.graph());
        assert_eq!(game.world().bounds(), straight.world().bounds());

        let replay = game.replay().unwrap();
        let mut again = Game::restore(replay.start().clone(), own_rules()).unwrap();
        while replay.advance(&mut again).unwrap() {}
        assert_eq!(again.state_hash(), straight.state_hash());
    }
}

#[test]
fn the_next_step_reports_the_mended_blocks_and_no_trap_is_lost() {
    let mut rig = Rig::new(1, &small());
    rig.hold(1, |_| {});
    let (checkpoint, traps) = (rig.game.checkpoint(), rig.game.combat().traps().len());
    let slit = rig.game.combat().traps().next().unwrap().position;
    let crater = rig.game.world_mut().crater(slit, 2.5, 999).unwrap();
    rig.hold(3, |_| {});
    assert!(rig.game.combat().traps().len() < traps);
    let broken = rig.game.world().edits();
    rig.game.rewind(&checkpoint).unwrap();
    assert_eq!((rig.game.events(), rig.game.steps()), (&[][..], checkpoint.steps()));

    let boxes = rig.game.step(&[]).iter().map(|event| match *event {
        Event::World(WorldEvent::ChunkChanged { cells, .. })
            if crater.grown([1; 3]).encloses(cells) =>
        {
            cells
        }
        other => panic!("{other:?}"),
    });
    let boxes: Vec<_> = boxes.collect();
    assert!(broken.iter().all(|&(cell, _)| boxes.iter().any(|cells| cells.contains(cell))));
    assert_eq!((rig.game.world().edits(), rig.game.combat().traps().len()), (Vec::new(), traps));
}

#[test]
fn the_graphs_of_a_large_chaser_go_back_too() {
    let new = || {
        let mut rig = Rig::with_rules(Plan::new(1, &small()).unwrap(), with_hounds([2.0, 3.0]));
        rig.game.spawn("hound", rig.player().feet() + Vec3::Z * 15.0).unwrap();
        rig
    };
    let (mut straight, mut rig) = (new(), new());
    for _ in 0..12 {
        let checkpoint = rig.game.checkpoint();
        let near = rig.player().feet() + Vec3::Z * 5.0;
        rig.game.world_mut().crater(near, 4.0, 99).unwrap();
        rig.hold(70, |input| (input.forward, input.run, input.fly) = (-0.6, true, true));
        rig.game.rewind(&checkpoint).unwrap();
        [&mut straight, &mut rig]
            .into_iter()
            .for_each(|rig| rig.hold(50, |input| input.right = 1.0));
        assert_eq!(rig.game.state_hash(), straight.game.state_hash());
    }
}

#[test]
fn occlusion_outlasts_it_and_a_checkpoint_of_another_game_is_refused() {
    let mut rig = Rig::in_yard(&["@"]);
    let feet = Vec3::new(240.0, 8.0, 16.0);
    let portal = rig.game.spawn("portal", feet).unwrap();
    let checkpoint = rig.game.checkpoint();
    rig.game.set_occluded(rig.game.world().chunk_of(feet.as_ivec3()), true);
    rig.game.rewind(&checkpoint).unwrap();
    assert!(!rig.game.creature(portal).unwrap().is_shown);

    rig.game.regenerate(Plan::new(2, &small()).unwrap()).unwrap();
    let hash = rig.game.state_hash();
    assert_eq!(
        (rig.game.rewind(&checkpoint), rig.game.state_hash()),
        (Err(LoadError::OtherGame), hash)
    );
}

#[test]
fn a_rewind_to_before_a_recording_starts_it_there() {
    let mut rig = Rig::in_yard(&["@"]);
    let checkpoint = rig.game.checkpoint();
    rig.hold(5, |_| {});
    rig.game.record();
    rig.hold(5, |_| {});
    rig.game.rewind(&checkpoint).unwrap();
    assert_eq!(rig.game.replay().unwrap().start(), &rig.game.snapshot());
}
