//! Light, meshes, occlusion and streaming, also with what belongs to another world.

use tomb_voxel::*;

use super::*;

#[test]
fn light_takes_any_box_and_knows_no_other_world() {
    let [mut home, other, _] = worlds();
    let mut light = Light::new();
    light.build(&home, CUBE);
    home.place([1, 3, 1], id("torch")).unwrap();
    boxes().for_each(|cells| _ = light.repair(&home, cells));
    assert_eq!(light.at(&home, [1, 3, 1]).unwrap().colour, [15, 11, 7]);
    assert!(cells().all(|cell| light.at(&other, cell).is_none()));
    light.retain(&other, |_| true);
    light.repair(&other, ALL);
    assert_eq!(light.at(&home, [1, 3, 1]), None);
    assert!(light.build(&other, INSIDE_OUT).is_empty());
    assert_eq!(light.build(&other, ALL), CUBE.grown([ChunkPos::SIZE; 3]));
}

#[test]
fn a_chunk_and_light_of_another_world_can_be_meshed() {
    let (worlds, mut mesher, mut mesh) = (worlds(), Mesher::new(), Mesh::default());
    let mut light = Light::new();
    light.build(&worlds[0], ALL);
    for (world, other) in
        worlds.iter().flat_map(|world| worlds.iter().map(move |other| (world, other)))
    {
        for chunk in [IVec3::MIN, IVec3::ONE, IVec3::MAX].map(|cell| other.chunk_of(cell)) {
            mesher.flat(world, chunk, &mut mesh);
            assert_eq!(mesh.is_empty(), !world.cells_of(chunk).meets(CUBE));
            mesher.lit(world, &light, chunk, &mut mesh);
            assert_eq!(mesh.is_empty(), !world.cells_of(chunk).meets(CUBE));
        }
    }
}

#[test]
fn the_corners_of_space_can_be_lit_streamed_and_looked_at() {
    for (origin, corner) in [(IVec3::MIN, IVec3::MAX), (IVec3::MAX, IVec3::MIN)] {
        let (mut world, corner) = (World::new(origin), World::new(corner).origin());
        world.add_generator(Rock::within(CellBox::cell(corner).grown([9; 3]))).unwrap();
        let mut streamer = Streamer::new(Detail::LitMeshes);
        streamer.set_focus(&mut world, &[Focus::around(corner, u32::MAX)]);
        streamer.run_here(&mut world, &mut Worker::new());
        world.destroy(corner).unwrap();
        streamer.changed(&world, CellBox::cell(corner));
        streamer.run_here(&mut world, &mut Worker::new());
        assert!(streamer.pending() == 0 && streamer.light().at(&world, corner).is_some());
        let sight = Sight::all_round(world.centre_of(corner));
        assert!(Occlusion::new().update(&world, sight).len() <= 8);
    }
}

#[test]
fn a_streamer_takes_any_focus_and_change_and_ignores_foreign_jobs() {
    let ([mut home, mut other, _], mut worker) = (worlds(), Worker::new());
    let mut streamer = Streamer::new(Detail::LitMeshes);
    for cells in boxes() {
        streamer.set_focus(
            &mut home,
            &[Focus::on(cells), Focus::around(cells.min, u32::MAX).within(cells)],
        );
        streamer.changed(&home, cells);
        assert!(streamer.pending() <= 1);
    }
    streamer.set_focus(&mut home, &[Focus::on(CUBE)]);
    let [first, second] = [0; 2].map(|_| worker.run(streamer.next_job(&home).unwrap()));
    let mut stranger = Streamer::new(Detail::Blocks);
    stranger.finish(&mut home, first);
    streamer.finish(&mut other, second);
    assert_eq!(stranger.drain_events().count() + streamer.drain_events().count(), 0);
    streamer.run_here(&mut home, &mut worker);
    assert_eq!(streamer.drain_events().last(), Some(StreamEvent::Loaded));
}

#[test]
fn a_sight_that_is_no_camera_looks_every_way_or_hides_nothing() {
    let mut world = world_from(IVec3::ZERO, stone(CellBox::sized([0; 3], [96; 3])));
    world.place([45; 3], MaterialId::AIR).unwrap();
    world.load(ALL);
    let (mut occlusion, eye) = (Occlusion::new(), Vec3::splat(45.5));
    for it in points() {
        for sight in [
            Sight::camera(eye, it, Vec3::Y, [1.0; 2]),
            Sight::camera(eye, Vec3::X, it, [it.x, it.y]),
        ] {
            occlusion.update(&world, sight);
            assert!(occlusion.is_occluded(world.chunk_of([0; 3])));
            assert!(it.is_finite() || sight == Sight::all_round(eye));
        }
        occlusion.update(&world, Sight::all_round(it));
        assert!(it.is_finite() || occlusion.reveal_all().is_empty());
    }
    occlusion.update(&world, Sight::all_round(eye));
    assert_eq!(occlusion.update(&World::new(IVec3::MAX), Sight::all_round(eye)).len(), 26);
}

#[test]
fn materials_whose_fields_disagree_can_be_placed_lit_and_meshed() {
    let (mut world, mut light) = (World::new([0; 3]), Light::new());
    let mut places = CellBox::sized([0; 3], [4, 9, 4]).cells();
    for &kind in MaterialKind::ALL {
        for look in [Look::Invisible, Look::Block(Pattern::Sand), Look::Model(Model::Torch)] {
            for level in [0, u8::MAX] {
                let mut material = Material::new(format!("{kind:?}{look:?}{level}"), kind);
                material = material.with_opacity(level).with_emission([!level; 3]).with_hardness(0);
                material.look = look;
                let (cell, id) = (places.next().unwrap(), world.add_material(material).unwrap());
                world.place(cell, id).unwrap();
                world.load(ALL);
                light.repair(&world, CellBox::cell(cell));
                light.build(&world, CUBE.grown([4; 3]));
                assert_eq!(world.kind_at(cell), kind);
            }
        }
    }
    let mut mesh = Mesh::default();
    Mesher::new().lit(&world, &light, world.chunk_of([0; 3]), &mut mesh);
    let quads = mesh.opaque.shades.iter().chain(&mesh.translucent.shades).flatten();
    let shades: Vec<_> = quads.chain(mesh.fixtures.iter().map(|fixture| &fixture.shade)).collect();
    assert!(shades.len() > 100 && !mesh.fixtures.is_empty());
    assert!(shades.iter().flat_map(|shade| shade.light()).all(|it| (0.0..=1.0).contains(&it)));
}
