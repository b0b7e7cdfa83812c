//! Contract: a ray finds the first block on its line, and a swept box never ends inside one.

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

/// Where a ray enters the unit cube at `corner`.
fn entry(from: Vec3, direction: Vec3, corner: Vec3) -> Option<f32> {
    let [a, b] = [corner, corner + 1.0].map(|side| (side - from) / direction);
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
    (enter < leave).then_some(enter)
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn a_ray_meets_the_nearest_of_all_solid_blocks(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut world = scene.world();
        world.load(scene.middle().layers(scene.origin.y, i32::MAX));
        let solids = world.bounds().cells().filter(|&cell| world.kind_at(cell).blocks_bodies());
        let corners: Vec<_> = solids.map(|cell| world.centre_of(cell) - 0.5).collect();
        for _ in 0..40 {
            let (from, reach) = (scene.point(40), scene.stream.between(0, 70) as f32);
            let direction = (scene.point(20) - from).normalize();
            let entries = corners.iter().filter_map(|&corner| entry(from, direction, corner));
            let expected = entries.filter(|&distance| distance <= reach).min_by(f32::total_cmp);
            let hit = world.raycast(from, direction * 3.0, reach);
            assert_eq!(hit.is_some(), expected.is_some(), "from {from} toward {direction}");
            if let Some((hit, expected)) = hit.zip(expected) {
                assert!((hit.distance - expected).abs() < 1e-3);
                assert_eq!(hit.material, world.block_at(hit.cell));
                let came_from = hit.face.map(|face| world.kind_at(hit.cell + face.normal()));
                assert_eq!(came_from.map(MaterialKind::blocks_bodies), (expected > 0.0).then_some(false));
            }
        }
    }

    #[test]
    fn a_slide_stays_clear_and_stops_only_at_a_block(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut world = scene.world();
        world.load(CellBox::SPACE);
        let mut stopped = 0;
        for _ in 0..300 {
            let mut body = Aabb::of_body(&Body::STANDARD, scene.point(30));
            for _ in 0..if world.obstructs(body) { 0 } else { 5 } {
                let motion = scene.point(6);
                let slide = world.slide(body, motion);
                body = body.moved(slide.moved);
                assert!(!world.obstructs(body));
                let missed = (motion - slide.moved).abs();
                assert!(Vec3::select(slide.blocked, Vec3::ZERO, missed).max_element() < 1e-3);
                stopped += u32::from(slide.blocked.any());
            }
        }
        assert!(stopped > 0);
    }
}

#[test]
fn no_speed_takes_a_body_through_a_thin_wall() {
    let world = world_of(&[([-6, -9, -900], [-5, 9, 900], "stone")]);
    let body = Aabb::of_body(&Body::STANDARD, Vec3::ZERO);
    for speed in [5.0, 77.7, 1e4, f32::MAX] {
        let slide = world.slide(body, Vec3::NEG_X * speed);
        assert!(slide.blocked.x && (-4.7..-4.69).contains(&slide.moved.x), "{slide:?}");
    }
    let point = Aabb { min: Vec3::ONE, max: Vec3::ONE };
    assert!(world.slide(point, Vec3::NEG_X * 99.0).moved.x > -6.0);
    assert!(world.slide(point.moved(Vec3::NEG_X * 9.0), Vec3::X * 99.0).moved.x < 2.0);
    let glancing = world.slide(body, [-50.0, 0.0, 20.0]);
    assert!(glancing.moved.abs_diff_eq(Vec3::new(-4.7, 0.0, 20.0), 0.01), "{glancing:?}");
}

#[test]
fn a_ray_at_negative_coordinates_starts_in_the_right_cell() {
    let world = world_of(&[([-1; 3], [0; 3], "stone")]);
    let hit = world.raycast([-0.1; 3], Vec3::X, 5.0).unwrap();
    assert_eq!((hit.cell, hit.face, hit.distance), (IVec3::NEG_ONE, None, 0.0));
    assert_eq!(world.raycast([0.1, -0.1, -0.1], Vec3::X, 5.0), None);
    assert_eq!(
        world.raycast([3.0, -0.5, -0.5], Vec3::NEG_X * 1e-30, 5.0).unwrap().face,
        Some(Face::East)
    );
}

#[test]
fn a_ray_passes_decor_unless_asked_to_stop() {
    let world = world_of(&[([2, 0, 0], [3, 1, 1], "torch"), ([4, 0, 0], [5, 1, 1], "stone")]);
    assert_eq!(world.raycast([0.5; 3], Vec3::X, 9.0).unwrap().cell.x, 4);
    assert_eq!(world.raycast_where([0.5; 3], Vec3::X, 9.0, |_| true).unwrap().cell.x, 2);
}

#[test]
fn degenerate_rays_and_slides_end_at_once() {
    let world = world_of(&[([5; 3], [9; 3], "stone")]);
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::NEG_INFINITY] {
        assert_eq!(world.raycast(bad, Vec3::ONE, 99.0), None);
        assert_eq!(world.raycast(Vec3::ZERO, bad, 99.0), None);
        assert_eq!(world.slide(Aabb::of_body(&Body::STANDARD, bad), Vec3::X).moved, Vec3::ZERO);
        assert_eq!(world.slide(Aabb::of_body(&Body::STANDARD, Vec3::ZERO), bad).moved, Vec3::ZERO);
    }
    assert_eq!(world.raycast(Vec3::ZERO, Vec3::ZERO, f32::INFINITY), None);
    assert_eq!(world.raycast(Vec3::ZERO, Vec3::ONE, f32::NAN), None);
    assert_eq!(world.raycast(Vec3::MIN, Vec3::ONE, f32::INFINITY), None);
    assert_eq!(world.raycast(Vec3::ZERO, Vec3::NEG_ONE, f32::INFINITY), None);
    assert!(world.obstructs(Aabb { min: Vec3::MIN, max: Vec3::MAX }));
}
