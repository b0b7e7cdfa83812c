//! Contract: a collider is the boundary of what stops a body, and a wall shields what is behind it.

use std::collections::HashSet;

use tomb_core::{MaterialKind::*, *};
use tomb_voxel::{Face, Mesher, Surface, World};

#[test]
fn a_collider_has_each_face_between_a_block_that_stops_a_body_and_one_that_does_not() {
    let (mut world, mut stream) = (World::new([5, -3, 9]), Seed::from(1).stream("rubble"));
    let kinds = [Solid, Crumbling, Door, Water, Lava, Climbable, Decor];
    let looks = [Look::Block(Pattern::Plain), Look::Model(Model::Urn), Look::Invisible];
    let mut ids = vec![MaterialId::AIR];
    for (nth, kind) in kinds.repeat(6).into_iter().enumerate() {
        let mut material = Material::new(nth.to_string(), kind).with_opacity([255, 90][nth % 2]);
        material.look = looks[nth % 3];
        ids.push(world.add_material(material).unwrap());
    }
    // One chunk is all solid, and one all lava.
    for (corner, id) in [([37, -3, 9], ids[1]), ([37, -3, 41], ids[5])] {
        CellBox::sized(corner, [32; 3]).cells().for_each(|cell| world.place(cell, id).unwrap());
    }
    for _ in 0..200 {
        let cells = CellBox::sized([(); 3].map(|()| stream.between(-8, 28)), [6, 4, 5]);
        let id = *stream.pick(&ids).unwrap();
        cells.cells().for_each(|cell| world.place(cell, id).unwrap());
    }

    let (all, mut found) = (world.bounds().grown([1; 3]), HashSet::new());
    let (mut mesher, mut surface) = (Mesher::new(), Surface::default());
    for chunk in world.chunks_in(all) {
        mesher.collider(&world, chunk, &mut surface);
        for quad in &surface.quads {
            let ([across, up], [width, height]) = (quad.face.axes(), quad.size.map(i32::from));
            let first = world.cells_of(chunk).min + IVec3::from(quad.cell.map(i32::from));
            for cell in CellBox::sized(first, across * (width - 1) + up * (height - 1) + 1).cells()
            {
                assert!(found.insert((cell, quad.face)) && world.block_at(cell) == quad.material);
            }
        }
    }
    let stops = |cell| world.kind_at(cell).blocks_bodies();
    let faces =
        all.cells().filter(|&cell| stops(cell)).flat_map(|cell| Face::ALL.map(|face| (cell, face)));
    let expected: HashSet<_> = faces.filter(|(cell, face)| !stops(cell + face.normal())).collect();
    assert!(expected.len() > 10_000 && found == expected);
}

#[test]
fn a_crater_takes_nothing_from_behind_a_wall_that_outlasts_it() {
    // A straight wall, and one of blocks that touch only along their edges.
    let walls: [fn(IVec3) -> i32; 2] = [|cell| cell.x - 2, |cell| cell.x + cell.z - 2];
    for (side, power, is_shielded) in
        walls.map(|wall| [(wall, 40, true), (wall, 99, false)]).concat()
    {
        let mut world = World::new([0; 3]);
        let [soft, hard] = [10, 60].map(|it| {
            world.add_material(Material::solid(it.to_string()).with_hardness(it)).unwrap()
        });
        let cells = CellBox::cell([0; 3]).grown([6; 3]);
        cells
            .cells()
            .for_each(|cell| world.place(cell, if side(cell) == 0 { hard } else { soft }).unwrap());
        world.crater([0.5; 3], 5.0, power).unwrap();
        for cell in cells.cells() {
            let is_gone = cell.length_squared() <= 25 && (side(cell) < 0 || !is_shielded);
            // A line that grazes the slanting wall may count as meeting it.
            let is_grazed = is_shielded && side(cell) == -1 && side(IVec3::Z) != side(IVec3::ZERO);
            assert!(is_grazed || is_gone == (world.block_at(cell) == MaterialId::AIR), "{cell}");
        }
    }
}
