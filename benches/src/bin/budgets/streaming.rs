//! The largest tomb streams in memory that follows the view distance, and neither the way walked nor
//! the size of the tomb.

use std::collections::HashMap;

use tomb_benches::world_of;
use tomb_core::IVec3;
use tomb_plan::Plan;
use tomb_voxel::{ChunkPos, Detail, Focus, Mesh, StreamEvent, Streamer, Worker, World};

use crate::{
    Effort,
    scaling::{megabytes, planned, sized},
};

/// Among the floors of both tombs, where each chunk has most in it.
const LEVEL: i32 = -130;
/// Each from the west side to the east or back, along a lane of its own.
const CROSSINGS: i32 = 4;

/// All that a viewer keeps.
struct Host {
    world: World,
    streamer: Streamer,
    worker: Worker,
    meshes: HashMap<ChunkPos, Mesh>,
}

pub(crate) fn measure(effort: Effort) {
    let (tombs, distances) = match effort {
        Effort::Full => (vec![sized(1024, 64, 3), sized(512, 32, 3)], vec![48, 96, 192]),
        Effort::Trial => (vec![sized(128, 16, 3)], vec![8]),
    };
    for settings in tombs {
        let mut plan = None;
        let heap = allocation_counter::measure(|| plan = Some(planned(&settings)));
        let plan = plan.expect("it was just planned");
        let [held, peak] = [heap.bytes_current as f64, heap.bytes_max as f64].map(megabytes);
        println!(
            "  {} cells: the plan holds {held}, and took {peak} to make",
            plan.bounds().size()
        );
        for &distance in &distances {
            let peaks: Vec<_> = peaks_of_walk(&plan, distance).into_iter().map(megabytes).collect();
            println!("    view {distance:>3} m: peak heap in each crossing {}", peaks.join(", "));
        }
    }
}

/// The most bytes held during each crossing, those left from the ones before included.
fn peaks_of_walk(plan: &Plan, distance: u32) -> Vec<f64> {
    let (mut host, mut held) = (None, 0);
    let width = plan.settings().monument.base_size as i32;
    let cross = |crossing: i32| {
        let z = width * (2 * crossing + 1 - CROSSINGS) / (2 * CROSSINGS);
        let heading = if crossing % 2 == 0 { 1 } else { -1 };
        let heap = allocation_counter::measure(|| {
            let host = host.get_or_insert_with(|| Host::new(plan));
            for along in (-width / 2..=width / 2).step_by(ChunkPos::SIZE as usize / 2) {
                host.look(Focus::around(IVec3::new(heading * along, LEVEL, z), distance));
            }
        });
        let peak = held as f64 + heap.bytes_max as f64;
        held += heap.bytes_current;
        peak
    };
    (0..CROSSINGS).map(cross).collect()
}

impl Host {
    fn new(plan: &Plan) -> Self {
        let streamer = Streamer::new(Detail::LitMeshes);
        Self { world: world_of(plan), streamer, worker: Worker::new(), meshes: HashMap::new() }
    }

    fn look(&mut self, focus: Focus) {
        self.streamer.set_focus(&mut self.world, &[focus]);
        self.streamer.run_here(&mut self.world, &mut self.worker);
        self.world.clear_events();
        for event in self.streamer.drain_events() {
            match event {
                StreamEvent::Meshed(chunk, mesh) => drop(self.meshes.insert(chunk, mesh)),
                StreamEvent::Dropped(chunk) => drop(self.meshes.remove(&chunk)),
                _ => {}
            }
        }
        assert!(self.meshes.values().any(|mesh| !mesh.is_empty()), "the walk has left the tomb");
    }
}
