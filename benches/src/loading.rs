//! From a seed to a tomb that can be drawn and walked.

use std::{rc::Rc, sync::Mutex, thread};

use tomb_nav::NavGraph;
use tomb_plan::Plan;
use tomb_voxel::{Detail, Focus, Mesh, Mesher, StreamEvent, Streamer, Worker, World};

use crate::{
    Sides, baking,
    subject::{Subject, default_plan, graph_of, world_of},
};

/// A lit mesh for each chunk, and the walk graph.
pub type Loaded = (Vec<Mesh>, NavGraph);

/// Plans, carves, lights, meshes and bakes the default tomb.
pub fn on_one_thread() -> Loaded {
    let plan = default_plan();
    let (mut streamer, mut world) = streaming(&plan);
    streamer.run_here(&mut world, &mut Worker::new());
    (meshes_of(streamer), graph_of(&world, plan.bounds()))
}

/// The same. The second thread carves a world of its own to bake, and then helps with the rest.
pub fn on_two_threads() -> Loaded {
    let plan = default_plan();
    let shared = Mutex::new(streaming(&plan));
    let graph = thread::scope(|scope| {
        let baker = scope.spawn(|| {
            let mut world = world_of(&plan);
            world.load(plan.bounds());
            let graph = graph_of(&world, plan.bounds());
            run_jobs(&shared);
            graph
        });
        run_jobs(&shared);
        baker.join().expect("a bake does not panic")
    });
    (meshes_of(shared.into_inner().expect("a job does not panic").0), graph)
}

fn streaming(plan: &Plan) -> (Streamer, World) {
    let (mut streamer, mut world) = (Streamer::new(Detail::LitMeshes), world_of(plan));
    streamer.set_focus(&mut world, &[Focus::on(plan.bounds())]);
    (streamer, world)
}

fn run_jobs(shared: &Mutex<(Streamer, World)>) {
    let (mut worker, mut finished) = (Worker::new(), None);
    loop {
        let mut guard = shared.lock().expect("a job does not panic");
        let (streamer, world) = &mut *guard;
        finished.take().into_iter().for_each(|it| streamer.finish(world, it));
        let (job, pending) = (streamer.next_job(world), streamer.pending());
        drop(guard);
        match job {
            Some(job) => finished = Some(worker.run(job)),
            None if pending == 0 => return,
            None => thread::yield_now(),
        }
    }
}

/// In the order of their chunks.
fn meshes_of(mut streamer: Streamer) -> Vec<Mesh> {
    let meshed = streamer.drain_events().filter_map(|event| match event {
        StreamEvent::Meshed(chunk, mesh) => Some((chunk, mesh)),
        _ => None,
    });
    let mut meshed: Vec<_> = meshed.collect();
    meshed.sort_unstable_by_key(|&(chunk, _)| chunk);
    meshed.into_iter().map(|(_, mesh)| mesh).collect()
}

pub(crate) fn whole(_: &Rc<Subject>) -> Sides {
    let subject = &Subject::shut();
    let (meshes, graph) = on_one_thread();
    let (mut chunks, mut mesher) = (subject.chunks.clone(), Mesher::new());
    chunks.sort_unstable();
    let expected = chunks.into_iter().map(|chunk| {
        let mut mesh = Mesh::default();
        mesher.lit(&subject.world, &subject.light, chunk, &mut mesh);
        mesh
    });
    assert!(expected.eq(meshes) && graph == subject.graph, "the load has left something out");
    Sides::new(|| on_one_thread().0.len(), baking::with_recast(subject))
}
