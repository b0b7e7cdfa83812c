//! Contract: no chunk that a ray can reach is ever hidden, and the events tell every change.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

/// Rock with long, thin tunnels, some caves and some glass. Returns the hollows too.
fn warren(stream: &mut Stream) -> (World, Vec<CellBox>) {
    let origin = draw(stream, -1_000_000, 1_000_000);
    let rock = CellBox::new([-150, -50, -90], [90, 50, 90]);
    let mut hollows = Vec::new();
    for n in 0..260 {
        let mut size = draw(stream, 1, if n % 8 == 0 { 30 } else { 3 });
        size[n % 3] += stream.between(0, 170);
        let min = draw(stream, -130, 80) / IVec3::new(1, 2, 1);
        hollows.push(CellBox::sized(min, size));
    }
    let fill = |(n, cells): (usize, &CellBox)| {
        Stroke::cuboid(cells.moved(origin), id(if n % 7 == 0 { "glass" } else { "air" }))
    };
    let mut strokes = vec![Stroke::cuboid(rock.moved(origin), id("stone"))];
    strokes.extend(hollows.iter().enumerate().map(fill));
    let mut world = world_from(origin, Blueprint::new(origin, materials(), strokes).unwrap());
    world.load(world.bounds());
    hollows.retain(|cells| rock.encloses(*cells));
    (world, hollows)
}

fn point_in(cells: CellBox, stream: &mut Stream) -> Vec3 {
    // Now and then exactly on a border between cells.
    let steps = if stream.chance(1, 4) { 2 } else { 1000 };
    let along =
        |axis: usize| stream.between(cells.min[axis] * steps, cells.max[axis] * steps) as f32;
    Vec3::from([0, 1, 2].map(along)) / steps as f32
}

/// Checks the chunks all along a ray, up to the block that stops it.
fn assert_shown_along(world: &World, occlusion: &Occlusion, eye: Vec3, direction: Vec3) {
    let hit = world.raycast_where(eye, direction, 300.0, Material::is_opaque);
    let metres = 0..hit.map_or(300.0, |hit| hit.distance) as u32;
    let passed = metres.map(|n| world.cell_at(eye + direction.normalize() * n as f32));
    for cell in passed.chain(hit.map(|hit| hit.cell)) {
        assert!(
            !occlusion.is_occluded(world.chunk_of(cell)),
            "{cell} from {eye} along {direction}"
        );
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn no_ray_reaches_an_occluded_chunk_even_right_after_an_edit(seed: u64) {
        let stream = &mut Seed::from(seed).stream("occlusion");
        let (mut world, hollows) = warren(stream);
        let (mut occlusion, mut told, mut hidden) = (Occlusion::new(), BTreeSet::new(), 0);
        for round in 0..40 {
            let hollow = *stream.pick(&hollows).unwrap();
            let eye = point_in(hollow, stream);
            let forward = point_in(hollow, stream) - eye + 0.001;
            let half_size = Vec2::new(stream.between(1, 30) as f32, stream.between(1, 30) as f32) / 10.0;
            let sight = if round % 2 == 0 { Sight::all_round(eye) } else { Sight::camera(eye, forward, Vec3::Y, half_size) };
            for _ in 0..2 {
                for event in occlusion.update(&world, sight) {
                    assert!(match *event {
                        OcclusionEvent::Occluded(chunk) => told.insert(chunk),
                        OcclusionEvent::Revealed(chunk) => told.remove(&chunk),
                        _ => false,
                    });
                }
                assert!(world.chunks_in(world.bounds()).all(|chunk| occlusion.is_occluded(chunk) == told.contains(&chunk)));
                hidden += told.len();

                let (ahead, right) = (forward.normalize(), forward.cross(Vec3::Y).normalize());
                for n in 0..1500 {
                    // Half go down the hollow, where the long and grazing views are.
                    let aim = if n % 2 == 0 { hollow } else { CellBox::cell(eye.as_ivec3()).grown([9; 3]) };
                    let direction = point_in(aim, stream) - eye + draw(stream, 1, 99).as_vec3() / 1e4;
                    let aside = Vec2::new(direction.dot(right), direction.dot(right.cross(ahead)));
                    if round % 2 == 0 || aside.abs().cmplt(half_size * direction.dot(ahead)).all() {
                        assert_shown_along(&world, &occlusion, eye, direction);
                    }
                }
                world.crater(point_in(hollow, stream), stream.between(1, 9) as f32, 100).unwrap();
            }
        }
        let loaded = world.chunks_in(world.bounds()).count();
        assert!(hidden > 80 * loaded / 3, "only {hidden} of 80 times {loaded} were hidden");
    }
}

#[test]
fn a_pinhole_in_a_far_wall_reveals_what_is_in_line_with_it() {
    let mut world = world_of(&[
        ([0; 3], [256, 96, 96], "stone"),
        ([1; 3], [120, 95, 95], "air"),
        ([123, 1, 1], [255, 95, 95], "air"),
    ]);
    world.load(world.bounds());
    let (mut occlusion, sight) = (Occlusion::new(), Sight::all_round([2.5, 48.5, 48.5]));
    let [in_line, beside] = [[250, 48, 48], [250, 48, 90]].map(|cell| world.chunk_of(cell));
    occlusion.update(&world, sight);
    assert!(occlusion.is_occluded(in_line));
    assert_eq!(occlusion.update(&world, sight), []);

    (120..123).for_each(|x| _ = world.destroy([x, 48, 48]));
    assert!(occlusion.update(&world, sight).contains(&OcclusionEvent::Revealed(in_line)));
    assert!(occlusion.is_occluded(beside));
    world.place([121, 48, 48], id("glass")).unwrap();
    assert_eq!(occlusion.update(&world, sight), []);
    world.retain_loaded(|cells| !cells.contains([250, 48, 90]));
    assert_eq!(occlusion.update(&world, sight), [OcclusionEvent::Revealed(beside)]);
}

#[test]
fn an_eye_in_rock_or_nowhere_hides_nothing_and_a_broken_camera_looks_every_way() {
    let mut world = world_of(&[([0; 3], [96; 3], "stone"), ([40, 40, 4], [50, 50, 90], "air")]);
    world.load(world.bounds());
    let hidden = |sight| Occlusion::new().update(&world, sight).len();
    for eye in [[20.0; 3], [40.05, 45.0, 45.0], [f32::NAN; 3], [f32::INFINITY; 3], [-1e30; 3]] {
        assert_eq!(hidden(Sight::all_round(eye)), 0, "{eye:?}");
    }
    assert_eq!(hidden(Sight::all_round([45.0; 3])), 24);
    assert_eq!(hidden(Sight::camera([45.0; 3], Vec3::Z, Vec3::Y, [1.0; 2])), 25);
    for (forward, half) in [
        (Vec3::Y, 1.0),
        (Vec3::ZERO, 1.0),
        (Vec3::Z, 0.0),
        (Vec3::Z, f32::NAN),
        (Vec3::Z, f32::INFINITY),
    ] {
        assert_eq!(hidden(Sight::camera([45.0; 3], forward, Vec3::Y, [half; 2])), 24);
    }
}

#[test]
fn a_hole_that_is_narrower_than_a_bundle_lets_its_rays_through_from_any_side() {
    let stream = &mut Seed::from(1).stream("holes");
    for way in Face::ALL.map(Face::normal) {
        // A thin wall 100 m off, where a bundle is a cell and a half wide.
        let wall = CellBox::cell(way * 100).grown((1 - way.abs()) * 90);
        let beyond = wall.moved(way * 40);
        let strokes = [wall, beyond].map(|cells| Stroke::cuboid(cells, id("stone")));
        let mut world =
            world_from(IVec3::ZERO, Blueprint::new([0; 3], materials(), strokes.into()).unwrap());
        world.load(world.bounds());
        let mut occlusion = Occlusion::new();
        for _ in 0..30 {
            let hole = way * 100 + draw(stream, -50, 50) * (1 - way.abs());
            world.destroy(hole);
            let eye = point_in(CellBox::cell([0; 3]), stream);
            let direction = world.centre_of(hole) - eye;
            // The camera is as narrow as the hole, so it also tests the frustum's edges.
            for sight in
                [Sight::all_round(eye), Sight::camera(eye, direction, Vec3::ONE, [1e-3; 2])]
            {
                occlusion.update(&world, sight);
                assert_shown_along(&world, &occlusion, eye, direction);
                assert!(world.chunks_in(beyond).any(|chunk| occlusion.is_occluded(chunk)));
            }
            world.place(hole, id("stone")).unwrap();
        }
    }
}
