//! Reading, carving and editing blocks, and moving among them.

use tomb_voxel::*;

use super::*;

#[test]
fn any_cell_can_be_read_and_edited() {
    for (mut world, cell) in cells().flat_map(|cell| worlds().map(|world| (world, cell))) {
        let in_space = CellBox::SPACE.contains(cell);
        assert_eq!(world.kind_at(cell).is_empty(), !CUBE.contains(cell));
        assert_eq!(world.cells_of(world.chunk_of(cell)).contains(cell) && in_space, in_space);
        assert!(world.centre_of(cell).is_finite());
        assert_eq!(world.place(cell, id("brick")).is_ok(), in_space);
        assert_eq!(world.damage(cell, 0) == Damage::Missed, !in_space);
        assert_eq!(world.damage_at(cell), 0);
        assert_eq!(world.destroy(cell), in_space.then_some(id("brick")));
        assert_eq!(world.edits().len(), usize::from(in_space));
        world.digest_edits(&mut Digest::default());
        world.regenerate(cell, []).unwrap();
        assert!(CellBox::SPACE.contains(world.origin()) && world.bounds().is_empty());
    }
    let refused = World::new([0; 3]).place([0; 3], id("lava"));
    assert_eq!(refused, Err(EditError::UnknownMaterial(id("lava"))));
}

#[test]
fn any_region_reads_as_in_a_plain_terrain() {
    let sets = [KindSet::matching(MaterialKind::is_empty)];
    for world in worlds() {
        let plain = |cell| world.kind_at(cell);
        for region in boxes() {
            let [mut kinds, mut plain_kinds] = [0; 2].map(|_| vec![MaterialKind::Lava]);
            let [mut rows, mut plain_rows] = [0; 2].map(|_| vec![7]);
            world.read(region, &mut kinds);
            plain.read(region, &mut plain_kinds);
            world.read_rows(region, &sets, &mut rows);
            plain.read_rows(region, &sets, &mut plain_rows);
            assert_eq!((kinds, rows), (plain_kinds, plain_rows), "{region:?}");
            assert_eq!(world.chunks_in(region).next().is_some(), region.meets(CellBox::SPACE));
        }
    }
}

#[test]
fn loading_all_of_an_endless_world_loads_its_middle() {
    let mut world = Rock::within(ALL).world();
    world.load(ALL);
    assert!(world.is_loaded(world.chunk_of([0; 3])));
    assert!(!world.is_loaded(world.chunk_of([9000; 3])));
}

#[test]
fn a_block_placed_far_out_does_not_keep_the_rest_from_loading() {
    let mut world = world_from(IVec3::ZERO, stone(CUBE));
    world.place([1 << 27; 3], id("brick")).unwrap();
    world.load(world.bounds());
    assert!(world.is_loaded(world.chunk_of([0; 3])) && world.memory() < 1 << 20);
}

#[test]
fn a_generator_with_bounds_inside_out_paints_nothing() {
    let world = Rock::within(INSIDE_OUT).world();
    assert_eq!(world.raycast([0.5; 3], [1.0, 0.3, 0.2], 99.0), None);
    assert_eq!(world.bounds(), CellBox::EMPTY);
}

#[test]
fn a_region_too_large_to_hash_is_cut_to_the_bounds_and_then_to_its_middle() {
    let cube = stone(CUBE);
    assert_eq!(voxel_hash(&cube, ALL), voxel_hash(&cube, CUBE));
    assert_eq!(voxel_hash(&cube, INSIDE_OUT), voxel_hash(&cube, CellBox::EMPTY));
    let rod = Rock::within(CellBox::new([i32::MIN, 0, 0], [i32::MAX, 2, 2]));
    assert_eq!(voxel_hash(&rod, ALL), voxel_hash(&rod, CellBox::sized([0; 3], [2049, 2, 2])));
}

#[test]
fn any_region_and_strides_are_carved_or_leave_the_array_alone() {
    let carver = Carver::new(&stone(CUBE), |_| Some(1_u8)).unwrap();
    let wild = [
        Strides::from([0; 3]),
        Strides::from([usize::MAX; 3]),
        Strides::new(usize::MAX, [isize::MIN; 3]),
        Strides::new(0, [1, isize::MAX, isize::MIN]),
        Strides::from([1, 3, 9]),
    ];
    for (region, strides) in boxes().flat_map(|cuboid| wild.map(|strides| (cuboid, strides))) {
        let mut array = [0; 27];
        let carved = carver.carve(region, &mut array, strides);
        let expected = if carved.is_ok() { region.intersection(CUBE).volume() } else { 0 };
        assert_eq!(u64::from(array.iter().sum::<u8>()), expected);
        assert_eq!(
            carve(&Rock::within(ALL), region, &mut [], strides, |id| id).is_ok(),
            region.is_empty()
        );
    }
}

#[test]
fn any_crater_is_refused_or_keeps_to_the_world() {
    for mut world in worlds() {
        for (centre, radius) in points().flat_map(|at| FLOATS.map(|radius| (at, radius))) {
            let is_sound = centre.is_finite() && (0.0..=64.0).contains(&radius);
            let crater = world.crater(centre, radius, u16::MAX);
            assert_eq!(crater.map(|cells| CUBE.encloses(cells)).ok(), is_sound.then_some(true));
        }
    }
}

#[test]
fn any_ray_meets_the_stone_or_nothing() {
    let mut hits = 0;
    for world in worlds() {
        for (from, way) in points().flat_map(|from| points().map(move |way| (from, way))) {
            for reach in FLOATS {
                let Some(hit) = world.raycast(from, way, reach) else { continue };
                assert!(from.is_finite() && way.is_finite() && way != Vec3::ZERO);
                assert!(CUBE.contains(hit.cell) && hit.distance <= reach);
                hits += 1;
            }
        }
    }
    assert!(hits > 100);
}

#[test]
fn any_box_slides_a_finite_way_or_not_at_all() {
    let [world, ..] = worlds();
    for (min, max) in points().flat_map(|min| points().map(move |max| (min, max))) {
        let (aabb, is_sound) = (Aabb { min, max }, (max - min).is_finite() && min.cmple(max).all());
        assert!(is_sound || world.obstructs(aabb));
        assert!(is_sound || world.slide(aabb, Vec3::ONE).moved == Vec3::ZERO);
        assert!(world.slide(aabb, Vec3::ONE).moved.is_finite());
    }
    let body = Aabb::of_body(&Body::STANDARD, [1.5, 3.5, 1.5]);
    for motion in points() {
        let moved = world.slide(body, motion).moved;
        assert!(moved.abs().max_element() <= World::MAX_REACH * 1.01);
        assert!(motion.is_finite() || moved == Vec3::ZERO && world.obstructs(body.moved(motion)));
    }
}
