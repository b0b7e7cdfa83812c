//! From a seed to a tomb that can be drawn and walked.

use std::rc::Rc;

use tomb_nav::NavGraph;
use tomb_plan::{Plan, Settings};
use tomb_voxel::{Detail, Focus, Mesh, StreamEvent, Streamer, Worker};

use crate::{
    Sides, baking,
    subject::{SEED, Subject, graph_of, world_of},
};

fn load() -> (Vec<Mesh>, NavGraph) {
    let plan = Plan::new(SEED, &Settings::default()).expect("the defaults are valid");
    let (mut world, mut streamer) = (world_of(&plan), Streamer::new(Detail::LitMeshes));
    streamer.set_focus(&mut world, &[Focus::on(plan.bounds())]);
    streamer.run_here(&mut world, &mut Worker::new());
    let meshes = streamer.drain_events().filter_map(|event| match event {
        StreamEvent::Meshed(_, mesh) => Some(mesh),
        _ => None,
    });
    (meshes.collect(), graph_of(&world, plan.bounds()))
}

pub(crate) fn whole(subject: &Rc<Subject>) -> Sides {
    let (meshes, graph) = load();
    assert!(meshes.len() == subject.chunks.len() && graph == subject.graph);
    Sides::new(|| load().0.len(), baking::with_recast(subject))
}
