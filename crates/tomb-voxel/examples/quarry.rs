//! Streams a hand-made world around a camera, lights a buried room, and blasts it open.

use std::{collections::HashMap, error::Error};

use tomb_voxel::{tomb_core::*, *};

/// What a renderer would keep.
struct View {
    streamer: Streamer,
    worker: Worker,
    meshes: HashMap<ChunkPos, Mesh>,
}

impl View {
    /// A real host does a part of this in each frame, and runs the jobs on other threads.
    fn catch_up(&mut self, world: &mut World, what: &str) {
        for event in world.events() {
            if let WorldEvent::ChunkChanged { cells, .. } = *event {
                self.streamer.changed(world, cells);
            }
        }
        world.clear_events();
        while let Some(job) = self.streamer.next_job(world) {
            self.streamer.finish(world, self.worker.run(job));
        }
        let mut remeshed = 0;
        for event in self.streamer.drain_events() {
            match event {
                StreamEvent::Meshed(chunk, mesh) => {
                    self.meshes.insert(chunk, mesh);
                    remeshed += 1;
                }
                StreamEvent::Dropped(chunk) => _ = self.meshes.remove(&chunk),
                _ => {}
            }
        }
        let quads: usize = self.meshes.values().map(|mesh| mesh.opaque.quads.len()).sum();
        println!("{what}: {remeshed} chunks meshed, {quads} quads in all");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut materials = Materials::new();
    let rock =
        materials.add(Material::solid("rock").with_pattern(Pattern::Crag, [140, 130, 120]))?;
    let strokes = vec![
        Stroke::cuboid(CellBox::new([-48, -16, -48], [48, 0, 48]), rock),
        Stroke::cuboid(CellBox::new([4, -7, 4], [12, -3, 12]), MaterialId::AIR),
    ];
    let mut world = World::new([0; 3]);
    world.add_generator(Blueprint::new([0; 3], materials, strokes)?)?;
    let lamp = world.add_material(Material::solid("mygame:lamp").with_emission([14, 9, 3]))?;

    let streamer = Streamer::new(Detail::LitMeshes);
    let mut view = View { streamer, worker: Worker::new(), meshes: HashMap::new() };
    view.streamer.set_focus(&mut world, &[Focus::around([8, 2, 8], 48)]);
    let light = |view: &View, world: &World| view.streamer.light().at(world, [8, -6, 8]);
    view.catch_up(&mut world, "loaded");
    let dark = light(&view, &world);

    world.place([5, -7, 5], lamp)?;
    view.catch_up(&mut world, "lamp placed");
    assert_ne!(light(&view, &world), dark);

    let roof = world.raycast([8.5, 5.0, 8.5], Vec3::NEG_Y, 20.0).ok_or("there is no ground")?;
    world.crater(world.centre_of(roof.cell), 3.5, 100)?;
    view.catch_up(&mut world, "roof blasted");
    println!("the room's light went from {dark:?} to {:?}", light(&view, &world));
    assert_eq!(light(&view, &world).map(|it| it.sky), Some(15));
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
