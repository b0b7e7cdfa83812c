//! The native side of `cargo xtask web --bench`. For each seed that it reads, it prints the milliseconds
//! of CPU time that planning and meshing took.

use std::{error::Error, hint::black_box, io};

use cpu_time::ProcessTime;
use tomb_embed::{EmbeddedTomb, TombSource, tomb_scene::tomb_voxel::Mesher};

fn main() -> Result<(), Box<dyn Error>> {
    for seed in io::stdin().lines() {
        let start = ProcessTime::now();
        let tomb = EmbeddedTomb::new(seed?, &TombSource::default())?;
        let planned = start.elapsed();

        let (scene, mut mesher, mut vertices) = (tomb.scene()?, Mesher::new(), 0);
        let chunks = scene.chunks().into_iter().map(|chunk| scene.mesh(chunk, &mut mesher));
        let mut mesher = Mesher::new();
        let objects = scene.objects().iter().map(|object| scene.object_mesh(object, &mut mesher));
        for batch in chunks.chain(objects).flat_map(|mesh| mesh.batches) {
            vertices += black_box(batch).positions.len();
        }
        let [plan, mesh] = [planned, start.elapsed() - planned].map(|it| it.as_secs_f64() * 1000.0);
        println!(r#"{{"plan": {plan}, "mesh": {mesh}, "vertices": {vertices}}}"#);
    }
    Ok(())
}
