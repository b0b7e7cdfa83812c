//! Contract: whatever the order of jobs and edits, the host ends up with the meshes of a fresh build.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

/// A host that keeps what a streamer gives it.
struct Host {
    world: World,
    streamer: Streamer,
    worker: Worker,
    meshes: HashMap<ChunkPos, Mesh>,
    order: Vec<ChunkPos>,
    loads: u32,
}

impl Host {
    fn new(world: World, detail: Detail, focus: Focus) -> Self {
        let (streamer, worker) = (Streamer::new(detail), Worker::new());
        let mut host =
            Self { world, streamer, worker, meshes: HashMap::new(), order: Vec::new(), loads: 0 };
        host.streamer.set_focus(&mut host.world, &[focus]);
        host
    }

    fn take_all_jobs(&mut self) -> Vec<Job> {
        std::iter::from_fn(|| self.streamer.next_job(&self.world)).collect()
    }

    fn finish(&mut self, job: Job) {
        self.streamer.finish(&mut self.world, self.worker.run(job));
    }

    fn settle(&mut self) {
        self.streamer.run_here(&mut self.world, &mut self.worker);
        assert_eq!(self.streamer.pending(), 0);
        for event in self.streamer.drain_events() {
            match event {
                StreamEvent::Meshed(chunk, mesh) => {
                    self.order.push(chunk);
                    self.meshes.insert(chunk, mesh);
                }
                StreamEvent::Dropped(chunk) => drop(self.meshes.remove(&chunk)),
                _ => self.loads += 1,
            }
        }
    }

    fn assert_fresh(&self, needed: CellBox) {
        assert!(self.world.chunks_in(needed).all(|chunk| self.meshes.contains_key(&chunk)));
        let (mut mesher, mut fresh) = (Mesher::new(), Mesh::default());
        for (&chunk, mesh) in &self.meshes {
            mesher.lit(&self.world, &Light::new(), chunk, &mut fresh);
            assert!(*mesh == fresh, "{chunk:?} is stale");
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn meshes_equal_a_rebuild_after_any_mix_of_jobs_edits_and_moves(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut host = Host::new(scene.world(), Detail::LitMeshes, Focus::on(scene.middle()));
        let mut running = Vec::new();
        for _ in 0..400 {
            scene.stream.shuffle(&mut running);
            match scene.stream.below(100) {
                0 => drop(running.pop()),
                1 => host.world.retain_loaded(|_| false),
                2 => {
                    let elsewhere = Focus::around(scene.origin + draw(&mut scene.stream, -70, 70), 20);
                    host.streamer.set_focus(&mut host.world, &[elsewhere]);
                }
                3..6 => host.streamer.set_focus(&mut host.world, &[Focus::on(scene.middle())]),
                6..12 => {
                    for cells in scene.edit(&mut host.world) {
                        host.streamer.changed(&host.world, cells);
                    }
                }
                12..40 => running.extend(host.take_all_jobs()),
                _ => running.split_off(running.len() * 2 / 3).into_iter().for_each(|job| host.finish(job)),
            }
        }
        host.streamer.set_focus(&mut host.world, &[Focus::on(scene.middle())]);
        running.into_iter().for_each(|job| host.finish(job));
        host.settle();
        host.assert_fresh(scene.middle());
    }

    #[test]
    fn meshes_equal_a_rebuild_after_each_edit(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut host = Host::new(scene.world(), Detail::LitMeshes, Focus::on(scene.middle()));
        for _ in 0..8 {
            for cells in scene.edit(&mut host.world) {
                host.streamer.changed(&host.world, cells);
            }
            host.settle();
            host.assert_fresh(scene.middle());
        }
    }
}

#[test]
fn results_that_an_edit_overtook_are_dropped() {
    let shaft = [([-40, -60, -40], [40, 0, 40], "stone"), ([3, -50, 3], [4, 0, 4], "air")];
    let bottom = CellBox::cell([3, -50, 3]);
    // First with the skies being surveyed, then with the mesh being built.
    for rounds_before_the_edit in 0..2 {
        let mut host = Host::new(world_of(&shaft), Detail::LitMeshes, Focus::on(bottom));
        for _ in 0..rounds_before_the_edit {
            host.take_all_jobs().into_iter().for_each(|job| host.finish(job));
        }
        let overtaken = host.take_all_jobs();
        host.world.place([3, -1, 3], id("stone")).unwrap();
        host.streamer.changed(&host.world, CellBox::cell([3, -1, 3]));
        overtaken.into_iter().for_each(|job| host.finish(job));
        host.settle();
        host.assert_fresh(bottom);
        assert_eq!(host.streamer.light().at(&host.world, bottom.min).unwrap().sky, 0);
    }
}

#[test]
fn the_nearest_chunks_come_first_and_loaded_comes_once() {
    let eye = IVec3::new(10, 5, -20);
    let plain = world_of(&[([-999, 0, -999], [999, 4, 999], "stone")]);
    let mut host = Host::new(plain, Detail::FlatMeshes, Focus::around(eye, 100));
    host.settle();
    let distance = |&chunk: &ChunkPos| {
        let cells = host.world.cells_of(chunk);
        eye.clamp(cells.min, cells.max - 1).distance_squared(eye)
    };
    assert!(host.order.len() > 30 && host.order.iter().map(distance).is_sorted());
    assert!(host.order.iter().all(|chunk| distance(chunk) <= 100 * 100));
    host.settle();
    assert_eq!(host.loads, 1);
}

#[test]
fn memory_follows_the_focus_and_edits_wait_for_its_return() {
    let home = Focus::around([0; 3], 40);
    let mut host =
        Host::new(world_of(&[([-2000, 0, -99], [2000, 4, 99], "stone")]), Detail::LitMeshes, home);
    host.settle();
    let (memory, meshes) = (host.world.memory(), host.meshes.len());
    host.world.destroy([1, 3, 1]).unwrap();
    for x in (0..1800).step_by(64) {
        host.streamer.set_focus(&mut host.world, &[Focus::around([x, 0, 0], 40)]);
        host.settle();
        assert!(host.world.memory() < 3 * memory && host.meshes.len() < 3 * meshes);
    }
    assert!(!host.world.is_loaded(host.world.chunk_of([0; 3])));
    assert_eq!(host.streamer.light().at(&host.world, [0; 3]), None);
    host.streamer.set_focus(&mut host.world, &[home]);
    host.settle();
    assert_eq!(host.world.block_at([1, 3, 1]), MaterialId::AIR);
    host.assert_fresh(CellBox::cell([0; 3]));
}

#[test]
fn no_mesh_or_running_job_survives_a_regenerate() {
    for rounds in 0..3 {
        let old = world_of(&[([-40, -9, -40], [40, 60, 40], "stone"), ([0; 3], [9; 3], "torch")]);
        let mut host = Host::new(old, Detail::LitMeshes, Focus::around([0; 3], 50));
        match rounds {
            0 => {}
            1 => host.take_all_jobs().into_iter().for_each(|job| host.finish(job)),
            _ => host.settle(),
        }
        let stale = host.take_all_jobs();
        let new = blueprint(&[([0; 3], [5; 3], "brick")]);
        host.world.regenerate([0; 3], [Arc::new(new) as _]).unwrap();
        let current = host.take_all_jobs();
        stale.into_iter().chain(current).for_each(|job| host.finish(job));
        host.settle();
        assert_eq!(host.meshes.len(), 1);
        assert_eq!(host.world.block_at([0; 3]), id("brick"));
        host.assert_fresh(CellBox::cell([0; 3]));
    }
}

#[test]
fn a_host_that_sets_the_focus_every_frame_does_no_more_work() {
    let (scene, mut jobs_run) = (Scene::new(1), [0, 0]);
    for (jobs_run, every_frame) in jobs_run.iter_mut().zip([false, true]) {
        let mut host = Host::new(scene.world(), Detail::LitMeshes, Focus::on(scene.middle()));
        while let Some(job) = host.streamer.next_job(&host.world).filter(|_| *jobs_run < 1000) {
            host.finish(job);
            *jobs_run += 1;
            if every_frame {
                host.streamer.set_focus(&mut host.world, &[Focus::on(scene.middle())]);
            }
        }
    }
    assert_eq!(jobs_run[0], jobs_run[1]);
}

#[test]
fn a_server_streams_blocks_alone() {
    let cells = CellBox::new([0; 3], [64, 9, 9]);
    let mut host =
        Host::new(world_of(&[([-99; 3], [99; 3], "stone")]), Detail::Blocks, Focus::on(cells));
    host.settle();
    let loaded =
        host.world.chunks_in(host.world.bounds()).filter(|&chunk| host.world.is_loaded(chunk));
    assert_eq!((loaded.count(), host.meshes.len(), host.loads), (2, 0, 1));
    assert_eq!(host.streamer.light().at(&host.world, [0; 3]), None);
}

#[test]
fn an_absurd_focus_is_harmless() {
    let block = world_of(&[([0; 3], [4; 3], "stone")]);
    let mut host = Host::new(block, Detail::LitMeshes, Focus::around(IVec3::MIN, u32::MAX));
    host.streamer.changed(&host.world, CellBox::new(IVec3::MIN, IVec3::MAX));
    host.settle();
    assert_eq!((host.meshes.len(), host.loads), (0, 1));
}

#[test]
fn each_chunk_is_carved_once_and_none_outside_the_world() {
    struct Counting(Blueprint, Arc<AtomicU32>);
    impl Generator for Counting {
        fn bounds(&self) -> CellBox {
            self.0.bounds()
        }
        fn materials(&self) -> &Materials {
            self.0.materials()
        }
        fn paint(&self, canvas: &mut Canvas) {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0.paint(canvas);
        }
        fn sky_height(&self, columns: CellBox) -> i32 {
            self.0.sky_height(columns)
        }
    }
    let (mut world, carved) = (World::new([0; 3]), Arc::default());
    let rock = blueprint(&[([-40; 3], [9; 3], "stone")]);
    world.add_generator(Counting(rock, Arc::clone(&carved))).unwrap();
    let bounds = world.bounds();
    let mut host = Host::new(world, Detail::LitMeshes, Focus::on(bounds));
    host.settle();
    assert_eq!(carved.load(Ordering::Relaxed), 27);
    let around = host.world.chunks_in(bounds.grown([64; 3]));
    assert_eq!(around.filter(|&chunk| host.world.is_loaded(chunk)).count(), 27);
}
