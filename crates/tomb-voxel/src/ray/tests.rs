//! Contract: a ray meets exactly what the plain walk does, and asks about the same blocks.

use tomb_core::{Blueprint, MaterialKind, Materials, Seed, Stream, Stroke};

use super::*;

fn draw(stream: &mut Stream, low: i32, high: i32) -> IVec3 {
    IVec3::from([(); 3].map(|()| stream.between(low, high)))
}

/// Boxes strewn in open space, many of them flush with bricks.
fn strewn(stream: &mut Stream) -> World {
    let (origin, mut materials) = (draw(stream, -1_000_000, 1_000_000), Materials::new());
    let kinds = [Material::solid("stone"), Material::new("mist", MaterialKind::Decor)];
    let ids = kinds.map(|material| materials.add(material).unwrap());
    let stroke = |n: usize| {
        let grain = *stream.pick(&[1, 1, 8]).unwrap();
        let corner = origin + draw(stream, -70, 60) / grain * grain;
        Stroke::cuboid(
            CellBox::sized(corner, draw(stream, 1, 16).max(IVec3::splat(grain))),
            ids[n % 2],
        )
    };
    let strokes = (0..300).map(stroke).collect();
    let mut world = World::new(origin);
    world.add_generator(Blueprint::new(origin, materials, strokes).unwrap()).unwrap();
    world.load(CellBox::SPACE);
    world
}

/// Often on a border or in the middle of a cell, or a hair from there.
fn point(stream: &mut Stream, reach: i32) -> Vec3 {
    let parts = *stream.pick(&[1, 2, 2, 7, 1000, 1000, 1000, 1000]).unwrap();
    let hair = *stream.pick(&[0.0, 0.0, 1e-40, 1e-7, 1e-5]).unwrap();
    draw(stream, -reach * parts, reach * parts).as_vec3() / parts as f32
        + draw(stream, -1, 1).as_vec3() * hair
}

#[test]
fn a_ray_equals_the_plain_walk_to_the_last_bit() {
    let mut stream = Seed::from(1).stream("rays");
    let (mut hits, mut sure, rays) = (0, 0, 30_000);
    for _ in 0..3 {
        let mut world = strewn(&mut stream);
        for n in 0..rays {
            if n % 100 == 0 {
                let stone = world.materials().id("stone").unwrap();
                world.place(world.origin() + draw(&mut stream, -70, 70), stone).unwrap();
            }
            let from = point(&mut stream, if n % 50 == 0 { 9000 } else { 80 });
            let direction = match stream.below(4) {
                0 => point(&mut stream, 2),
                1 => (draw(&mut stream, -8, 8) * 8).as_vec3() - from,
                _ => point(&mut stream, 60) - from,
            } * *stream.pick(&[1.0, 1.0, 0.37, 1e-30, 1e30]).unwrap();
            let Some(mut ray) = Ray::new(from, direction, f32::INFINITY, world.origin()) else {
                continue;
            };
            assert_eq!(ray.start, from.floor().as_ivec3());
            let is_solid = |material: &Material| material.kind.blocks_bodies();
            let far = dda::cast(&world, &ray, &mut { is_solid }).map_or(50.0, |hit| hit.distance);
            ray.reach =
                *stream.pick(&[far, far.next_down().max(0.0), ray.reach, ray.reach]).unwrap();

            let (mut asked, mut asked_in_walk) = (Vec::new(), Vec::new());
            let note = |asked: &mut Vec<_>, material: &Material| {
                asked.push(material.kind);
                is_solid(material)
            };
            let hit = world
                .raycast_where(from, direction, ray.reach, |material| note(&mut asked, material));
            let walked =
                dda::cast(&world, &ray, &mut |material| note(&mut asked_in_walk, material));
            let [hit, walked] =
                [hit, walked].map(|hit| hit.map(|hit| (hit, hit.distance.to_bits())));
            assert_eq!((hit, asked), (walked, asked_in_walk), "from {from} toward {direction}");
            hits += u32::from(hit.is_some());
            sure += u32::from(fixed_point_dda::cast(&world, &ray, is_solid).is_ok());
        }
    }
    assert!(hits > rays && sure > rays, "{hits} hits, and {sure} rays went the fast way");
}
