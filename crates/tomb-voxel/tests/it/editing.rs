//! Contract: every edit is reported, and lasts whether or not its chunk stays loaded.

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn edits_do_not_depend_on_what_is_loaded(seed: u64) {
        let mut worlds = [true, false].map(|keep_loaded| {
            let mut scene = Scene::new(seed);
            let mut world = scene.world();
            for _ in 0..40 {
                if keep_loaded { world.load(CellBox::SPACE) } else { world.retain_loaded(|_| false) }
                scene.edit(&mut world);
            }
            world
        });
        for _ in 0..2 {
            let [kept, dropped] = &worlds;
            assert!(kept.bounds().cells().all(|cell| kept.block_at(cell) == dropped.block_at(cell)));
            assert_eq!(hash(kept), hash(dropped));
            worlds[1].load(CellBox::SPACE);
        }
    }

    #[test]
    fn a_world_that_is_given_other_edits_equals_the_one_that_made_them(seed: u64) {
        let mut scene = Scene::new(seed);
        let [mut world, mut other] = [(); 2].map(|()| scene.world());
        world.load(CellBox::SPACE);
        (0..10).for_each(|_| _ = scene.edit(&mut other));
        let load = |world: &mut World, other: &World| {
            world.set_edits(&other.edits(), &Vec::from_iter(other.damaged_blocks())).unwrap();
        };
        load(&mut world, &other);
        (0..10).for_each(|_| _ = (scene.edit(&mut world), scene.edit(&mut other)));
        let region = world.bounds().union(other.bounds());
        let differing: Vec<_> = region.cells().filter(|&it| world.block_at(it) != other.block_at(it)).collect();
        world.clear_events();
        load(&mut world, &other);
        assert_eq!((hash(&world), world.bounds()), (hash(&other), other.bounds()));
        assert!(region.cells().all(|cell| world.block_at(cell) == other.block_at(cell)));
        let covers = |event: &WorldEvent, cell| matches!(event, WorldEvent::ChunkChanged { cells, .. } if cells.contains(cell));
        assert!(differing.iter().all(|&cell| world.events().iter().any(|event| covers(event, cell))));
        world.clear_events();
        load(&mut world, &other);
        assert_eq!(world.events(), []);
    }

    #[test]
    fn every_changed_cell_is_in_a_reported_box(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut world = scene.world();
        world.load(CellBox::SPACE);
        let region = scene.middle().grown([8; 3]);
        let reported: Vec<_> = (0..10).flat_map(|_| scene.edit(&mut world)).collect();
        for cell in region.cells().filter(|&cell| world.block_at(cell) != scene.blueprint.block_at(cell)) {
            assert!(reported.iter().any(|cells| cells.contains(cell)), "{cell} changed unannounced");
        }
    }
}

fn hash(world: &World) -> u64 {
    let mut digest = Digest::default();
    world.digest_edits(&mut digest);
    digest.finish()
}

#[test]
fn damage_adds_up_to_the_hardness_and_each_blow_is_an_event() {
    let mut world = world_of(&[([0; 3], [1; 3], "brick")]);
    let untouched = hash(&world);
    assert_eq!(world.damage([0; 3], 20), Damage::Remaining(30));
    assert_ne!(hash(&world), untouched);
    world.retain_loaded(|_| false);
    assert_eq!(world.damage([0; 3], 29), Damage::Remaining(1));
    assert_eq!(world.damage([0; 3], u16::MAX), Damage::Destroyed(id("brick")));
    assert_eq!(world.damage([0; 3], 1), Damage::Missed);
    assert_eq!((world.block_at([0; 3]), world.damage_at([0; 3])), (MaterialId::AIR, 0));
    assert!(matches!(
        world.events(),
        [
            WorldEvent::Damaged { amount: 20, remaining: Some(30), .. },
            WorldEvent::Damaged { amount: 29, remaining: Some(1), .. },
            WorldEvent::Destroyed { cell: IVec3::ZERO, .. },
            WorldEvent::ChunkChanged { .. },
        ]
    ));
}

#[test]
fn nothing_breaks_an_unbreakable_block() {
    let mut world = world_of(&[([0; 3], [1; 3], "adamant")]);
    assert_eq!(world.damage([0; 3], u16::MAX), Damage::Resisted);
    assert_eq!(world.destroy([0; 3]), None);
    assert!(world.crater([0.5; 3], 3.0, u16::MAX).unwrap().is_empty());
    assert_eq!(world.block_at([0; 3]), id("adamant"));
    assert!(matches!(
        world.events(),
        [WorldEvent::Damaged { remaining: None, .. }, WorldEvent::Cratered { destroyed: 0, .. },]
    ));
}

#[test]
fn a_crater_is_a_ball_that_spares_what_is_too_hard() {
    let mut world = world_of(&[([-9; 3], [9; 3], "stone"), ([1, 0, 0], [2, 1, 1], "brick")]);
    assert_eq!(world.crater([0.5; 3], 1.5, 30), Ok(CellBox::new([-1; 3], [2; 3])));
    // The middle, its 6 neighbours by a face and its 12 by an edge, less the brick.
    assert_eq!(
        world.bounds().cells().filter(|&cell| world.block_at(cell) == MaterialId::AIR).count(),
        18
    );
    assert!(matches!(world.events()[18], WorldEvent::Cratered { destroyed: 18, .. }));
    assert_eq!(take_changes(&mut world).len(), 8);
}

#[test]
fn a_block_can_be_placed_anywhere_and_says_what_it_replaced() {
    let mut world = world_of(&[([0; 3], [1; 3], "stone")]);
    world.place([500, -3, 9], id("brick")).unwrap();
    assert!(matches!(
        world.events()[0],
        WorldEvent::Placed { replaced: MaterialId::UNTOUCHED, .. }
    ));
    assert_eq!(world.raycast([0.5, -2.5, 9.5], Vec3::X, 999.0).unwrap().material, id("brick"));
}

#[test]
fn bad_edits_are_refused_with_their_cause() {
    let mut world = World::new([7; 3]);
    assert_eq!(world.place(IVec3::MIN, MaterialId::AIR), Err(EditError::OutOfSpace(IVec3::MIN)));
    assert_eq!(world.place([0; 3], id("stone")), Err(EditError::UnknownMaterial(id("stone"))));
    assert!(matches!(world.crater(Vec3::NAN, 1.0, 1), Err(EditError::BadCentre(_))));
    for radius in [-1.0, 65.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(world.crater(Vec3::ZERO, radius, 1), Err(EditError::BadRadius(_))));
    }
    assert_eq!(world.damage(IVec3::MAX, 1), Damage::Missed);
    assert_eq!(world.events(), []);
    assert!(world.crater(Vec3::MAX, 64.0, 1).unwrap().is_empty());
}
