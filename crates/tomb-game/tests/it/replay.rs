//! Contract: the same inputs give the same game, step for step, whatever the host does around it.

use proptest::{prelude::*, test_runner::RngSeed};
use tomb_core::*;
use tomb_game::*;
use tomb_plan::Plan;
use tomb_voxel::{Detail, Focus, Streamer, Worker};

use crate::rig::small;

const STEPS: usize = 900;

/// Two players who run, jump, dig, build, rummage and fight at random.
pub(crate) fn record(seed: u64) -> Vec<[Input; 2]> {
    let mut stream = Seed::from(seed).stream("inputs");
    let mut draw = |()| {
        let mut input = Input::default();
        let mut amount = || stream.between(-100, 100) as f32 / 100.0;
        input.gaze = Some(Gaze { yaw: 3.2 * amount(), pitch: amount() });
        (input.forward, input.right) = (amount(), amount());
        [input.run, input.jump, input.mine] = [amount() > 0.0, amount() > 0.5, amount() > -0.7];
        input.retry = true;
        let mut slot = || pieces::Slot(stream.below(4) as u16);
        let (from, to) = (slot(), slot());
        input.select = Some(slot()).filter(|_| !input.mine).or(Some(pieces::Slot(0)));
        input.transfer =
            (from.0 > 0 && to.0 > 0).then_some(pieces::Transfer { from, to, count: 1 });
        input.toss = Some(from).filter(|_| from == to && from.0 > 0);
        (input.place, input.use_item) = (true, true);
        input.command = Some(HostCommand::new(stream.below(12)));
        input
    };
    (0..STEPS / 45).flat_map(|_| [[(); 2].map(&mut draw); 45]).collect()
}

/// The hash after each step, and how many blocks were mined.
fn play(
    seed: u64,
    base: IVec3,
    inputs: &[[Input; 2]],
    mut host: impl FnMut(&mut Game),
) -> (Vec<u64>, usize) {
    let mut settings = small();
    (settings.monument.base_position, settings.desert.enabled) = (base, true);
    let mut game = Game::new(Plan::new(seed, &settings).unwrap(), Rules::default()).unwrap();
    let players = [game.join(), game.join()];
    let room = game.plan().markers_of(MarkerKind::Room).next().unwrap().at;
    game.teleport(players[1], game.world().centre_of(room), Gaze::default());
    let start = game.player(players[0]).unwrap().feet();
    for (kind, offset) in [("nest", Vec3::X * 3.0), ("portal", Vec3::Y * 7.0)] {
        game.spawn(kind, start + offset).unwrap();
    }
    let mut mined = 0;
    let step = |inputs: &[Input; 2]| {
        host(&mut game);
        let mut inputs = [0, 1].map(|n| (players[n], inputs[n]));
        inputs.rotate_left(usize::from(base != IVec3::ZERO));
        mined +=
            game.step(&inputs).iter().filter(|event| matches!(event, Event::Mined { .. })).count();
        game.state_hash()
    };
    (inputs.iter().map(step).collect(), mined)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_replay_gives_the_same_hashes_anywhere_and_with_any_chunks_loaded(seed: u64) {
        let inputs = record(seed);
        let (hashes, mined) = play(seed, IVec3::ZERO, &inputs, |_| {});
        assert!(mined > 0, "the replay should change the world");

        let (mut streamer, mut worker) = (Streamer::new(Detail::FlatMeshes), Worker::new());
        let viewer = |game: &mut Game| {
            if game.steps().is_multiple_of(100) {
                let elsewhere = game.world().origin() + IVec3::X * game.steps() as i32;
                streamer.set_focus(game.world_mut(), &[Focus::around(elsewhere, 40)]);
                streamer.run_here(game.world_mut(), &mut worker);
            }
        };
        assert_eq!(play(seed, IVec3::new(-999_999, 54_321, 777_777), &inputs, viewer).0, hashes);

        let mut altered = inputs;
        altered[500][1].gaze = Some(Gaze { yaw: 0.123, pitch: 0.0 });
        let (diverged, _) = play(seed, IVec3::ZERO, &altered, |_| {});
        assert_eq!(diverged.iter().zip(&hashes).position(|(a, b)| a != b), Some(500));
    }
}
