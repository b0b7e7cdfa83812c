//! Contract: however voxels are carved, they are those of the point query.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn chunks_hold_what_the_point_query_says(seed: u64) {
        let scene = Scene::new(seed);
        let (mut loaded, unloaded) = (scene.world(), scene.world());
        loaded.load(CellBox::SPACE);
        for cell in scene.blueprint.bounds().grown([1; 3]).cells() {
            let expected = scene.blueprint.block_at(cell);
            assert_eq!([loaded.block_at(cell), unloaded.block_at(cell)], [expected; 2], "at {cell}");
        }
    }

    #[test]
    fn reading_a_box_of_kinds_equals_asking_for_each(seed: u64) {
        let mut scene = Scene::new(seed);
        let (mut world, mut kinds) = (scene.world(), Vec::new());
        for _ in 0..5 {
            scene.edit(&mut world);
            let region = CellBox::sized(scene.origin + draw(&mut scene.stream, -50, 10), draw(&mut scene.stream, 0, 50));
            world.read(region, &mut kinds);
            assert!(region.cells().map(|cell| world.kind_at(cell)).eq(kinds.iter().copied()));
        }
    }

    #[test]
    fn reading_rows_of_bits_equals_asking_for_each(seed: u64, members: [u16; 3]) {
        let mut scene = Scene::new(seed);
        let (mut world, mut rows, mut plain) = (scene.world(), Vec::new(), Vec::new());
        let sets = members.map(|bits| KindSet::matching(|kind| bits >> kind as u16 & 1 == 1));
        for _ in 0..5 {
            scene.edit(&mut world);
            let region = CellBox::sized(scene.origin + draw(&mut scene.stream, -50, 10), draw(&mut scene.stream, 0, 70).with_z(37));
            world.load(region);
            world.read_rows(region, &sets, &mut rows);
            (|cell| world.kind_at(cell)).read_rows(region, &sets, &mut plain);
            let word = |set: KindSet, start: IVec3| {
                (0..region.size().x.min(64)).filter(|&x| set.contains(world.kind_at(start + IVec3::X * x))).map(|x| 1 << x).sum::<u64>()
            };
            let expected: Vec<_> = sets.iter().flat_map(|&set| region.row_starts().map(move |start| word(set, start))).collect();
            assert!(rows == expected && plain == expected);
        }
    }

    #[test]
    fn a_buffer_of_any_layout_holds_what_the_point_query_says(seed: u64, gap in 1_usize..3) {
        let mut scene = Scene::new(seed);
        let region = CellBox::sized(scene.origin + draw(&mut scene.stream, -40, 0), draw(&mut scene.stream, 1, 50));
        let mut axes = [0, 1, 2];
        scene.stream.shuffle(&mut axes);
        let (mut strides, mut length) = ([0; 3], gap);
        for axis in axes {
            strides[axis] = length;
            length *= region.size()[axis] as usize;
        }
        let mut buffer = vec![None; length];
        carve(&scene.blueprint, region, &mut buffer, strides, Some).unwrap();

        let mut expected = vec![None; length];
        for cell in region.cells() {
            let index: usize = (0..3).map(|axis| (cell - region.min)[axis] as usize * strides[axis]).sum();
            expected[index] = Some(scene.blueprint.block_at(cell)).filter(|&id| id != MaterialId::UNTOUCHED);
        }
        assert!(buffer == expected);
    }
}

#[test]
fn a_short_buffer_is_refused_untouched() {
    let cube = blueprint(&[([0; 3], [2; 3], "stone")]);
    let mut buffer = [0; 7];
    assert!(carve(&cube, cube.bounds(), &mut buffer, [1, 2, 4], |_| 1).is_err());
    assert!(carve(&cube, CellBox::SPACE, &mut buffer, [usize::MAX; 3], |_| 1).is_err());
    assert_eq!(buffer, [0; 7]);
}

#[test]
fn a_chunk_holds_hundreds_of_materials() {
    let mut world = World::new([0; 3]);
    let cells: Vec<_> = CellBox::sized([0; 3], [7; 3]).cells().collect();
    let add = |cell| world.add_material(Material::solid(format!("mygame:{cell}"))).unwrap();
    let ids: Vec<_> = cells.iter().map(add).collect();
    for (&cell, &id) in cells.iter().zip(&ids) {
        world.place(cell, id).unwrap();
        world.load(CellBox::cell(cell));
    }
    assert_eq!(cells.iter().map(|&cell| world.block_at(cell)).collect::<Vec<_>>(), ids);
}

/// Ice with a table of its own, which notes each region that it is asked for.
struct Glacier {
    materials: Materials,
    asked: Arc<Mutex<Vec<CellBox>>>,
}

impl Glacier {
    fn new() -> Self {
        let mut materials = Materials::new();
        materials.add(Material::solid("mygame:ice")).unwrap();
        Self { materials, asked: Arc::default() }
    }
}

impl Generator for Glacier {
    fn bounds(&self) -> CellBox {
        CellBox::new([0, 0, 0], [40, 8, 8])
    }

    fn materials(&self) -> &Materials {
        &self.materials
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.asked.lock().unwrap().push(canvas.region());
        canvas.fill(CellBox::SPACE, self.materials.id("mygame:ice").unwrap());
    }

    fn sky_height(&self, _: CellBox) -> i32 {
        8
    }
}

#[test]
fn later_generators_paint_over_earlier_ones_but_untouched_is_not_air() {
    let mut world = World::new([0; 3]);
    world.add_generator(Glacier::new()).unwrap();
    world.load(CellBox::SPACE);
    world
        .add_generator(blueprint(&[([0; 3], [1; 3], "stone"), ([2, 0, 0], [3, 1, 1], "air")]))
        .unwrap();
    world.load(CellBox::SPACE);
    let names = [0, 1, 2, 40].map(|x| &world.material_at([x, 0, 0]).name);
    assert_eq!(names, ["stone", "mygame:ice", "air", "untouched"]);
    assert!(matches!(world.events(), [WorldEvent::PlanReady { .. }, WorldEvent::PlanReady { .. }]));
}

#[test]
fn a_blueprint_inside_another_generator_paints_only_the_ids_of_that_ones_table() {
    struct Wrapped(Blueprint, Materials);
    impl Generator for Wrapped {
        fn bounds(&self) -> CellBox {
            CellBox::sized([0; 3], [3, 1, 1])
        }

        fn materials(&self) -> &Materials {
            &self.1
        }

        fn paint(&self, canvas: &mut Canvas) {
            self.0.paint(canvas);
        }

        fn sky_height(&self, _: CellBox) -> i32 {
            1
        }
    }
    let inner = blueprint(&[([0; 3], [9; 3], "air"), ([1, 0, 0], [2, 1, 1], "stone")]);
    let mut world = World::new([0; 3]);
    world.add_generator(Wrapped(inner, Materials::new())).unwrap();
    world.load(CellBox::SPACE);
    assert_eq!([0, 1, 2].map(|x| world.block_at([x, 0, 0])), [MaterialId::AIR; 3]);
}

#[test]
fn a_generator_is_asked_only_for_the_chunks_that_it_meets() {
    let glacier = Glacier::new();
    let asked = glacier.asked.clone();
    let mut world = world_of(&[([-99; 3], [99; 3], "stone")]);
    world.add_generator(glacier).unwrap();
    world.load(CellBox::cell([35, 0, 0]));
    let chunk = CellBox::new([32, 0, 0], [40, 8, 8]);
    assert_eq!(*asked.lock().unwrap(), [chunk], "and not for neighbours");
    world.load(CellBox::SPACE);
    assert_eq!(asked.lock().unwrap().len(), 2);
}

#[test]
fn a_uniform_chunk_costs_almost_nothing_however_it_was_painted() {
    let mut world = world_of(&[
        ([0; 3], [32, 9, 32], "brick"),
        ([0; 3], [32, 20, 32], "stone"),
        ([0, 20, 0], [32; 3], "stone"),
    ]);
    world.load(CellBox::SPACE);
    assert!((1..200).contains(&world.memory()), "{} bytes", world.memory());
}

#[test]
fn a_users_material_overrides_a_generators_and_outlives_it() {
    let mut world = World::new([0; 3]);
    let soft = world.add_material(Material::solid("stone").with_hardness(1)).unwrap();
    let cube = blueprint(&[([0; 3], [2; 3], "stone")]);
    world.add_generator(cube.clone()).unwrap();
    assert_eq!(world.damage([0; 3], 1), Damage::Destroyed(soft));
    world.regenerate([0; 3], [Arc::new(cube) as _]).unwrap();
    assert_eq!(world.damage([0; 3], 1), Damage::Destroyed(soft));
}

#[test]
fn nothing_of_the_old_world_survives_a_regenerate() {
    let mut old = Scene::new(1);
    let mut world = old.world();
    world.load(CellBox::SPACE);
    (0..30).for_each(|_| drop(old.edit(&mut world)));
    old.middle().cells().step_by(97).for_each(|cell| _ = world.damage(cell, 1));

    let mut table = Materials::new();
    let stone = table.add(Material::solid("stone").with_hardness(7)).unwrap();
    let cells = CellBox::sized(old.origin, [5; 3]);
    let new = Blueprint::new(old.origin, table, vec![Stroke::cuboid(cells, stone)]).unwrap();
    world.regenerate(old.origin, [Arc::new(new.clone()) as _]).unwrap();

    assert!(matches!(world.events(), [WorldEvent::PlanReady { bounds, .. }] if *bounds == cells));
    assert_eq!((world.bounds(), world.memory()), (cells, 0));
    for cell in old.middle().cells() {
        assert_eq!(*world.material_at(cell), new.materials()[new.block_at(cell)]);
        assert_eq!(world.damage_at(cell), 0);
    }
}

#[test]
fn the_voxel_hash_follows_names_and_nothing_else() {
    let hash = |at: IVec3, padding: u16, name: &str, hole: i32| {
        let mut table = Materials::new();
        (0..padding).for_each(|n| drop(table.add(Material::solid(n.to_string()))));
        let solid = table.add(Material::solid(name)).unwrap();
        let cells = CellBox::sized(at, [9, 3, 200]);
        let hole = Stroke::cuboid(CellBox::cell(at + IVec3::Z * hole), MaterialId::AIR);
        voxel_hash(
            &Blueprint::new([0; 3], table, vec![Stroke::cuboid(cells, solid), hole]).unwrap(),
            cells,
        )
    };
    let plain = hash(IVec3::ZERO, 0, "stone", 150);
    assert_eq!(hash(IVec3::new(-77, 5, 901), 3, "stone", 150), plain);
    assert_ne!(hash(IVec3::ZERO, 0, "brick", 150), plain);
    assert_ne!(hash(IVec3::ZERO, 0, "stone", 151), plain);
}
