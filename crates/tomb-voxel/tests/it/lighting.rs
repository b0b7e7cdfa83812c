//! Contract: light is what a plain flood gives, also after any edits.

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

/// Red, green, blue and daylight in the cells of `region`, by relaxing each cell until none changes.
fn plain_light(world: &World, region: CellBox) -> Vec<[u8; 4]> {
    let area = region.grown([15; 3]);
    let index = |cell: IVec3| area.index_of(cell).unwrap();
    let opaque: Vec<_> = area.cells().map(|cell| world.material_at(cell).is_opaque()).collect();
    let mut light = vec![[0; 4]; opaque.len()];
    assert!(world.bounds().max.y <= area.max.y, "the area must reach the sky");
    for top in area.layers(area.max.y - 1, area.max.y).cells() {
        let fall = (area.min.y..area.max.y).rev().map(|y| index(top.with_y(y)));
        fall.take_while(|&at| !opaque[at]).for_each(|at| light[at][3] = 15);
    }
    area.cells().for_each(|cell| {
        light[index(cell)][..3].copy_from_slice(&world.material_at(cell).emission)
    });
    let mut open: Vec<_> = area.cells().collect();
    while let Some(cell) = open.pop() {
        let dimmed = light[index(cell)].map(|level| level.saturating_sub(1));
        for next in Face::ALL.map(|face| cell + face.normal()) {
            if area.contains(next) && !opaque[index(next)] {
                let old = light[index(next)];
                light[index(next)] = std::array::from_fn(|n| old[n].max(dimmed[n]));
                open.extend((light[index(next)] != old).then_some(next));
            }
        }
    }
    region.cells().map(|cell| light[index(cell)]).collect()
}

fn levels(light: &Light, world: &World, region: CellBox) -> Vec<[u8; 4]> {
    let channels =
        |level: LightLevel| [level.colour[0], level.colour[1], level.colour[2], level.sky];
    region.cells().map(|cell| channels(light.at(world, cell).unwrap())).collect()
}

fn lit(world: &World, region: CellBox) -> Light {
    let mut light = Light::new();
    light.build(world, region);
    light
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn light_equals_a_plain_flood_before_and_after_edits(seed: u64) {
        let mut scene = Scene::new(seed);
        let (mut world, region) = (scene.world(), scene.middle());
        let mut light = lit(&world, region);
        world.load(CellBox::SPACE);
        for _ in 0..2 {
            assert!(levels(&light, &world, region) == plain_light(&world, region));
            // Several edits may come before the light is told of any.
            let changes: Vec<_> = (0..30).flat_map(|_| scene.edit(&mut world)).collect();
            changes.into_iter().rev().for_each(|cells| _ = light.repair(&world, cells));
        }
    }

    #[test]
    fn each_repair_equals_a_rebuild_and_reports_all_that_changed(seed: u64) {
        let mut scene = Scene::new(seed);
        let (mut world, region) = (scene.world(), scene.middle());
        let mut light = lit(&world, region);
        let mut before = levels(&light, &world, region);
        for _ in 0..12 {
            let changes = scene.edit(&mut world);
            let relit: Vec<_> = changes.into_iter().map(|cells| light.repair(&world, cells)).collect();
            let after = levels(&light, &world, region);
            assert!(after == levels(&lit(&world, region), &world, region));
            for (cell, _) in region.cells().zip(before.iter().zip(&after)).filter(|(_, (a, b))| a != b) {
                assert!(relit.iter().any(|cells| cells.contains(cell)), "{cell} changed unannounced");
            }
            before = after;
        }
    }
}

#[test]
fn daylight_falls_down_a_shaft_undimmed_until_it_is_capped() {
    let mut world = world_of(&[
        ([-40, -300, -40], [40, 0, 40], "stone"),
        ([0, -290, 0], [1, 0, 1], "air"),
        ([0, -290, 0], [9, -288, 1], "air"),
    ]);
    let mut light = lit(&world, CellBox::cell([0, -290, 0]));
    let sky = |light: &Light, world: &World| {
        [0, 1, 8].map(|x| light.at(world, [x, -290, 0]).unwrap().sky)
    };
    assert_eq!(sky(&light, &world), [15, 14, 7]);
    for (cap, expected) in [("stone", [0, 0, 0]), ("glass", [15, 14, 7])] {
        world.place([0, 40, 0], id(cap)).unwrap();
        world.place([0, -1, 0], id(cap)).unwrap();
        take_changes(&mut world).into_iter().for_each(|cells| _ = light.repair(&world, cells));
        assert_eq!(sky(&light, &world), expected, "under {cap}");
    }
}

#[test]
fn a_cave_is_dark_under_chunks_that_are_not_loaded() {
    let world = world_of(&[([-99, 500, -99], [99, 501, 99], "stone"), ([0; 3], [4; 3], "air")]);
    assert_eq!(lit(&world, CellBox::cell([1; 3])).at(&world, [1; 3]), Some(LightLevel::default()));
    assert_eq!(world.memory(), 0);
}

#[test]
fn light_does_not_leak_between_diagonal_blocks() {
    let world = world_of(&[
        ([-9; 3], [9; 3], "stone"),
        ([0; 3], [1; 3], "torch"),
        ([1, 0, 1], [2, 1, 2], "air"),
    ]);
    let light = lit(&world, world.bounds());
    assert_eq!(light.at(&world, [0; 3]).unwrap().colour, [15, 11, 7]);
    assert_eq!(light.at(&world, [1, 0, 1]).unwrap().colour, [0; 3]);

    let mut mesh = Mesh::default();
    Mesher::new().lit(&world, &light, world.chunk_of([0; 3]), &mut mesh);
    let floor =
        mesh.opaque.quads.iter().position(|quad| quad.cell == [1, 1, 1] && quad.face == Face::Down);
    assert!(mesh.opaque.shades[floor.unwrap()].iter().all(|corner| corner.light() == [0.0; 4]));
}

#[test]
fn a_repair_is_local() {
    let mut world = world_of(&[([-99; 3], [99; 3], "stone"), ([-50, 0, 0], [50, 1, 1], "air")]);
    let mut light = lit(&world, CellBox::new([-64, -32, -32], [64, 32, 32]));
    world.place([0; 3], id("torch")).unwrap();
    assert_eq!(light.repair(&world, CellBox::cell([0; 3])), CellBox::new([-14, 0, 0], [15, 1, 1]));
}

#[test]
fn light_is_forgotten_on_request_and_with_its_world() {
    let mut world = world_of(&[([0; 3], [1; 3], "torch")]);
    let mut light = lit(&world, CellBox::new([-1, 0, 0], [1; 3]));
    light.retain(&world, |cells| cells.min.x == 0);
    assert_eq!([[-1, 0, 0], [0; 3]].map(|cell| light.at(&world, cell).is_some()), [false, true]);
    world.regenerate([0; 3], []).unwrap();
    assert_eq!(light.at(&world, [0; 3]), None);
}

/// Rock with a hall that is half under the sky, all of it lit and loaded.
fn hall() -> (World, Light, CellBox) {
    let mut world = world_of(&[
        ([-30, -9, -30], [30, 5, 30], "stone"),
        ([-20, -3, -20], [20, 2, 20], "air"),
        ([6, 2, 6], [9, 5, 9], "air"),
        ([-7, -4, 3], [-4, -3, 5], "lava"),
        ([-3, -3, -9], [-2, 2, 2], "brick"),
        ([4, 0, -5], [5, 1, -4], "wisp"),
    ]);
    world.load(CellBox::SPACE);
    let region = CellBox::new([-24, -8, -24], [24, 8, 24]);
    let light = lit(&world, CellBox::new([-64; 3], [64; 3]));
    (world, light, region)
}

#[test]
fn air_that_glows_is_a_source_like_any_other() {
    let (mut world, mut light, region) = hall();
    let mist = Material::new("mist", MaterialKind::Air).with_emission([0, 9, 0]);
    let mist = world.add_material(mist).unwrap();
    for (x, block) in [(-15, mist), (-14, id("wisp")), (-14, MaterialId::AIR)] {
        world.place([x, 0, -15], block).unwrap();
        light.repair(&world, CellBox::cell([x, 0, -15]));
        assert!(levels(&light, &world, region) == plain_light(&world, region));
    }
}

proptest! {
    #![proptest_config(cases(3))]

    /// One cell at a time is mended cell by cell, and edits that pile up by floods.
    #[test]
    fn crowded_edits_equal_a_rebuild_whenever_the_light_is_told(seed: u64) {
        let (mut world, mut light, region) = hall();
        let mut stream = Seed::from(seed).stream("edits");
        let (mut untold, mut before) = (Vec::new(), levels(&light, &world, region));
        let mut relit = CellBox::EMPTY;
        for _ in 0..150 {
            let cell = draw(&mut stream, -7, 7).with_y(stream.between(-4, 5));
            let names = ["air", "air", "air", "stone", "stone", "torch", "wisp", "lava", "glass"];
            world.place(cell, id(stream.pick(&names).unwrap())).unwrap();
            untold.extend(take_changes(&mut world));
            if stream.chance(1, 8) {
                let forgotten = draw(&mut stream, -1, 0);
                light.retain(&world, |cells| !cells.contains(forgotten));
                light.build(&world, region);
                relit = region;
            }
            while let Some(cells) = untold.pop_if(|_| stream.chance(4, 5)) {
                relit = relit.union(light.repair(&world, cells));
            }
            if untold.is_empty() {
                let after = levels(&light, &world, region);
                assert!(after == levels(&lit(&world, region), &world, region), "after {cell}");
                let mut changes = region.cells().zip(before.iter().zip(&after));
                assert!(changes.all(|(cell, (was, is))| was == is || relit.contains(cell)));
                (before, relit) = (after, CellBox::EMPTY);
            }
        }
        assert!(!untold.is_empty() || before == plain_light(&world, region));
    }
}

#[test]
fn a_box_too_large_to_light_is_cut() {
    let world = world_of(&[([0; 3], [1; 3], "torch")]);
    let mut light = Light::new();
    let built = light.build(&world, CellBox::new(IVec3::MIN, IVec3::MAX));
    assert_eq!(built, world.bounds().grown([ChunkPos::SIZE; 3]));
    assert_eq!(light.at(&world, [-14, 0, 0]).unwrap().colour, [1, 0, 0]);
}

#[test]
fn light_takes_little_memory_where_it_is_even() {
    let (_, light, _) = hall();
    let dense = 64 * 2 * (ChunkPos::SIZE as usize).pow(3);
    assert!((1..dense / 8).contains(&light.memory()), "{} bytes", light.memory());
}
