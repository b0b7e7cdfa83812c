//! Contract: a seed means one tomb, wherever it stands and however it is carved.

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;
use tomb_voxel::{Detail, Focus, Streamer, Worker, World, voxel_hash};

use crate::tombs::*;

/// Loads the tomb on this many threads, which finish their jobs in a random order.
fn streamed(plan: &Plan, origin: IVec3, threads: usize, order: &mut Stream) -> World {
    let (mut world, mut streamer) = (World::new(origin), Streamer::new(Detail::Blocks));
    world.add_generator(plan.blueprint().clone()).unwrap();
    streamer.set_focus(&mut world, &[Focus::on(plan.bounds())]);
    let mut jobs: Vec<_> = std::iter::from_fn(|| streamer.next_job(&world)).collect();
    order.shuffle(&mut jobs);
    let (sender, results) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for left in (1..=threads).rev() {
            let (batch, sender) = (jobs.split_off(jobs.len() - jobs.len() / left), sender.clone());
            let mut worker = Worker::new();
            scope.spawn(move || {
                batch.into_iter().for_each(|job| sender.send(worker.run(job)).unwrap())
            });
        }
    });
    results.try_iter().for_each(|finished| streamer.finish(&mut world, finished));
    assert!(world.chunks_in(plan.bounds()).all(|chunk| world.is_loaded(chunk)));
    world
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn the_carver_equals_the_point_query_in_any_order_on_any_threads(
        seed: u64, settings in any_settings(), threads in 1_usize..5, shift: [i8; 3],
    ) {
        let plan = Plan::new(seed, &settings).unwrap();
        let origin = settings.monument.base_position + IVec3::from(shift.map(i32::from));
        let world = streamed(&plan, origin, threads, &mut Seed::from(seed).stream("order"));
        let voxels = Voxels::carve(&plan);
        for cell in voxels.region.cells() {
            let expected = plan.blueprint().block_at(cell);
            assert_eq!([world.block_at(cell), voxels.id(cell)], [expected; 2], "at {cell}");
        }
    }

    #[test]
    fn the_base_position_only_moves_the_tomb(seed: u64, settings in any_settings()) {
        let base = settings.monument.base_position;
        let far = Plan::new(seed, &settings).unwrap();
        let home = Plan::new(seed, &changed(&settings, |it| it.monument.base_position = IVec3::ZERO)).unwrap();
        assert_eq!(far, Plan::new(seed, &settings).unwrap());
        assert_eq!(far.bounds(), home.bounds().moved(base));
        assert_eq!(voxel_hash(far.blueprint(), far.bounds()), voxel_hash(home.blueprint(), home.bounds()));
        let moved = |marker: &Marker| Marker::new(marker.kind, marker.at + base, marker.facing, marker.floor);
        assert_eq!(far.markers(), home.markers().iter().map(moved).collect::<Vec<_>>());
    }

    #[test]
    fn the_facing_only_turns_the_tomb(seed: u64, settings in any_settings()) {
        let (base, facing) = (settings.monument.base_position, settings.monument.facing);
        let plan = Plan::new(seed, &settings).unwrap();
        let turned = Plan::new(seed, &changed(&settings, |it| it.monument.facing = facing.turned(1))).unwrap();
        assert_eq!(plan.entrance().facing, facing);
        assert!((plan.entrance().at - base).dot(facing.step()) > 20);
        let turn = |cell: IVec3| base + IVec3::new(base.z - cell.z, cell.y - base.y, cell.x - base.x);
        let (before, after) = (Voxels::carve(&plan), Voxels::carve(&turned));
        assert!(before.region.cells().all(|cell| before.id(cell) == after.id(turn(cell))));
    }

    #[test]
    fn lights_and_traps_never_move_a_wall(seed: u64, settings in any_settings(), other in any_settings()) {
        let plans = [settings.clone(), changed(&settings, |it| (it.lights, it.traps) = (other.lights, other.traps))].map(|it| Plan::new(seed, &it).unwrap());
        assert_eq!(plans[0].floors(), plans[1].floors());
        let [a, b] = [0, 1].map(|n| Voxels::carve(&plans[n]));
        for cell in a.region.cells().filter(|&cell| a.id(cell) != b.id(cell)) {
            let names = [&a, &b].map(|voxels| voxels.material(cell).name.as_str());
            let is_slit = names.contains(&"arrow_slit") && a.kind_at(cell) == b.kind_at(cell);
            assert!(is_slit || names.iter().all(|name| ["air", "torch", "brazier"].contains(name)), "{names:?} at {cell}");
        }
    }

    #[test]
    fn each_part_of_the_underworld_keeps_to_its_own_place(seed: u64, settings in any_settings(), other in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let before = Voxels::carve(&plan);
        let differs_only = |settings: Settings, may_differ: &dyn Fn(IVec3, [&str; 2]) -> bool| {
            let other = Plan::new(seed, &settings).unwrap();
            assert_eq!((plan.floors(), plan.wall_anchors()), (other.floors(), other.wall_anchors()));
            let after = Voxels::carve(&other);
            for cell in before.region.cells().filter(|&cell| before.id(cell) != after.id(cell)) {
                let names = [&before, &after].map(|voxels| voxels.material(cell).name.as_str());
                assert!(may_differ(cell, names), "{names:?} at {cell}");
            }
        };
        differs_only(changed(&settings, |it| it.vines = other.vines.clone()), &|_, names| {
            names == ["air", "vine"] || names == ["vine", "air"]
        });
        let in_a_cavern = |cell: IVec3, _: [&str; 2]| {
            let is_cavern = |floor: &FloorLayout| floor.grid().square_at(cell).and_then(|it| floor.kind(it)) == Some(SquareKind::Cavern);
            plan.floors().iter().any(|floor| is_cavern(floor) && (cell.y - floor.grid().level()).abs() < 16)
        };
        differs_only(changed(&settings, |it| it.lake.enabled = false), &in_a_cavern);
        differs_only(changed(&settings, |it| it.lava.enabled = false), &in_a_cavern);
        let vault = plan.feature(FeatureKind::Vault).map_or(CellBox::EMPTY, |feature| feature.bounds.grown([2; 3]));
        differs_only(changed(&settings, |it| it.vault.sealed ^= true), &|cell, _| vault.contains(cell));
    }
}

#[test]
fn two_tombs_share_a_world() {
    let beside =
        changed(&Settings::default(), |it| it.monument.base_position = IVec3::new(100, 7, 0));
    let (first, second) = (default_tomb(1), Plan::new(2, &beside).unwrap());
    let mut world = World::new([0; 3]);
    [&first, &second]
        .iter()
        .for_each(|plan| world.add_generator(plan.blueprint().clone()).unwrap());
    world.load(CellBox::SPACE);
    let (under, over) = (Voxels::carve(&first), Voxels::carve(&second));
    for cell in world.bounds().cells() {
        let top = if over.id(cell) == MaterialId::UNTOUCHED { &under } else { &over };
        assert_eq!(world.block_at(cell), top.id(cell));
    }
}
