//! Contract: a mesh covers exactly the visible faces, and merging changes nothing in the picture.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

type Faces = BTreeMap<([i32; 3], Face), (MaterialId, bool)>;

/// Each face that shows, with its material and whether that is opaque.
fn visible_faces(world: &World, region: CellBox) -> Faces {
    let sides = region.cells().flat_map(|cell| Face::ALL.map(|face| (cell, face)));
    let shown = sides.filter_map(|(cell, face)| {
        let (own, front) = (world.material_at(cell), world.material_at(cell + face.normal()));
        let shows =
            matches!(own.look, Look::Block(_)) && !front.is_opaque() && front.name != own.name;
        shows.then(|| ((cell.to_array(), face), (world.block_at(cell), own.is_opaque())))
    });
    shown.collect()
}

/// The blocks behind a quad, found from its corners alone.
fn cells_under(quad: &Quad, chunk: CellBox) -> CellBox {
    let [a, b, c, d] = quad.corners();
    let normal = (b - a).cross(d - a).signum();
    assert_eq!(normal, quad.face.normal(), "{quad:?} is wound the wrong way");
    let behind = -quad.face.normal();
    CellBox::new(a.min(c) + behind.min(IVec3::ZERO), a.max(c) + behind.max(IVec3::ZERO))
        .moved(chunk.min)
}

fn covered_faces(mesh: &Mesh, chunk: CellBox) -> Faces {
    let mut faces = Faces::new();
    for (surface, opaque) in [(&mesh.opaque, true), (&mesh.translucent, false)] {
        for quad in &surface.quads {
            for cell in cells_under(quad, chunk).cells() {
                assert_eq!(
                    faces.insert((cell.to_array(), quad.face), (quad.material, opaque)),
                    None
                );
            }
        }
    }
    faces
}

/// The occlusion and the mean light at the lattice point `point` of a block's face.
fn plain_corner(
    world: &World,
    light: &Light,
    cell: IVec3,
    face: Face,
    point: IVec3,
) -> (u8, [f32; 4]) {
    let front = cell + face.normal();
    let [u, v] = face.axes().map(|axis| axis * (2 * (point - cell) - 1));
    let open = |cell: &IVec3| !world.material_at(*cell).is_opaque();
    let mut cells = vec![front, front + u, front + v];
    cells.retain(open);
    cells.extend(Some(front + u + v).filter(|corner| cells.len() > 1 && open(corner)));
    let mean = std::array::from_fn(|channel| {
        let level = |&cell: &IVec3| {
            let level = light.at(world, cell).unwrap();
            f32::from(*level.colour.get(channel).unwrap_or(&level.sky))
        };
        cells.iter().map(level).sum::<f32>() / (15 * cells.len()) as f32
    });
    (4 - cells.len() as u8, mean)
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn flat_and_lit_meshes_cover_exactly_the_visible_faces(seed: u64) {
        let mut scene = Scene::new(seed);
        let mut world = scene.world();
        world.load(CellBox::SPACE);
        (0..20).for_each(|_| drop(scene.edit(&mut world)));
        let (mut mesher, mut mesh) = (Mesher::new(), Mesh::default());
        for chunk in world.chunks_in(scene.middle()) {
            let cells = world.cells_of(chunk);
            let expected = visible_faces(&world, cells);
            mesher.lit(&world, &Light::new(), chunk, &mut mesh);
            assert!(covered_faces(&mesh, cells) == expected);
            mesher.flat(&world, chunk, &mut mesh);
            assert!(covered_faces(&mesh, cells) == expected);
            assert_eq!(mesh.opaque.shades, Vec::<[Corner; 4]>::new());

            let mut fixtures: Vec<_> = mesh.fixtures.iter().map(|fixture| fixture.cell.map(i32::from)).collect();
            fixtures.sort_by_key(|&[x, y, z]| [y, z, x]);
            let models = cells.cells().filter(|&cell| matches!(world.material_at(cell).look, Look::Model(_)));
            assert_eq!(fixtures, models.map(|cell| (cell - cells.min).to_array()).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_face_under_a_quad_has_the_quads_light_and_occlusion(seed: u64) {
        let scene = Scene::new(seed);
        let (mut world, mut light) = (scene.world(), Light::new());
        world.load(CellBox::SPACE);
        light.build(&world, scene.middle().grown([1; 3]));
        let (mut mesher, mut mesh, mut unaided) = (Mesher::new(), Mesh::default(), Mesh::default());
        for chunk in world.chunks_in(scene.middle()) {
            mesher.lit(&world, &light, chunk, &mut mesh);
            mesher.lit(&world, &Light::new(), chunk, &mut unaided);
            assert!(mesh == unaided, "stored light and light worked out on the spot differ");

            let cells = world.cells_of(chunk);
            for surface in [&mesh.opaque, &mesh.translucent] {
                assert_eq!(surface.quads.len(), surface.shades.len());
                for (quad, shades) in surface.quads.iter().zip(&surface.shades) {
                    let under = cells_under(quad, cells);
                    for (n, (corner, shade)) in quad.corners().into_iter().zip(shades).enumerate() {
                        let side = (corner + cells.min - under.min).signum();
                        for cell in under.cells() {
                            let expected = plain_corner(&world, &light, cell, quad.face, cell + side);
                            assert_eq!((shade.occlusion(), shade.light()), expected, "corner {n} of {quad:?}");
                        }
                        // Stretched over several faces, light must not change along the stretch.
                        let edge = (quad.corners()[(n + 1) % 4] - corner).abs().max_element();
                        assert!(edge == 1 || shades[(n + 1) % 4] == *shade, "{quad:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn each_quad_has_its_material_however_many_a_chunk_holds() {
    let (mut world, mut mesher, mut mesh) = (World::new([0; 3]), Mesher::new(), Mesh::default());
    let chunk = world.chunk_of([0; 3]);
    for (n, cell) in CellBox::sized([0, 3, 5], [30, 2, 5]).cells().enumerate() {
        let id = world.add_material(Material::solid(format!("mygame:{n}"))).unwrap();
        world.place(cell, id).unwrap();
        if [20, 254, 255, 299].contains(&n) {
            mesher.lit(&world, &Light::new(), chunk, &mut mesh);
            let cells = world.cells_of(chunk);
            assert!(covered_faces(&mesh, cells) == visible_faces(&world, world.bounds()));
        }
    }
}

#[test]
fn a_mist_is_drawn_though_it_fills_no_cell() {
    let (mut world, mut mesh) = (World::new([0; 3]), Mesh::default());
    let mist = Material::new("mist", MaterialKind::Air).with_pattern(Pattern::Plain, [200; 3]);
    let mist = world.add_material(mist.with_opacity(40)).unwrap();
    world.place([3, 4, 5], mist).unwrap();
    Mesher::new().flat(&world, world.chunk_of([0; 3]), &mut mesh);
    assert_eq!(mesh.translucent.quads.len(), 6);
}

#[test]
fn a_box_is_six_quads_with_light_or_without() {
    let world =
        world_of(&[([-64, 40, -64], [64, 41, 64], "stone"), ([0; 3], [32, 9, 32], "brick")]);
    let (mut mesher, mut mesh) = (Mesher::new(), Mesh::default());
    mesher.flat(&world, world.chunk_of([0; 3]), &mut mesh);
    assert_eq!(mesh.opaque.quads.len(), 6);
    mesher.lit(&world, &Light::new(), world.chunk_of([0; 3]), &mut mesh);
    assert_eq!(mesh.opaque.quads.len(), 6);
}

#[test]
fn a_uniform_chunk_shows_only_the_sides_that_are_open() {
    for (name, quads) in [("stone", [1, 0]), ("water", [0, 1])] {
        let world = world_of(&[([-64; 3], [64, 32, 64], name)]);
        let mut mesh = Mesh::default();
        for (cell, quads) in [([0; 3], quads), ([0, -1, 0], [0, 0])] {
            Mesher::new().lit(&world, &Light::new(), world.chunk_of(cell), &mut mesh);
            assert_eq!([&mesh.opaque, &mesh.translucent].map(|surface| surface.quads.len()), quads);
        }
    }
}

#[test]
fn a_fixture_faces_away_from_its_wall_or_along_its_plinth() {
    for way in Facing::ALL {
        let wall = [-way.step()].to_vec();
        let niche = [1, 2, 3].map(|quarters| way.turned(quarters).step()).to_vec();
        let plinth = [IVec3::NEG_Y, IVec3::NEG_Y + way.step()].to_vec();
        for blocks in [wall, niche, plinth] {
            let mut world = world_of(&[([0; 3], [1; 3], "torch")]);
            blocks.iter().for_each(|&cell| world.place(cell, id("stone")).unwrap());
            let mut mesh = Mesh::default();
            Mesher::new().flat(&world, world.chunk_of([0; 3]), &mut mesh);
            assert_eq!(mesh.fixtures[0].facing, way, "beside {blocks:?}");
        }
    }
}
