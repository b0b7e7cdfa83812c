//! Contract: textures tile, and models turn without changing shape.

use tomb_art::{self as art, ArtKind};
use tomb_core::{theme::ShortName, *};
use tomb_voxel::{Face, Mesh, Mesher};

use crate::{drawn, scene::world_from};

#[test]
fn patterns_have_detail_and_the_smooth_ones_tile_without_a_seam() {
    for name in ArtKind::Pattern.names().into_iter().filter(|&name| name != "plain") {
        let pattern = Pattern::named(ShortName::of(name));
        let material = Material::solid("test").with_pattern(pattern, [200, 160, 110]);
        let texture = drawn(material).paint(Face::South, 64);
        let size = texture.size as usize;
        assert_eq!([texture.colour.len(), texture.relief.len()], [size * size; 2]);
        assert!(
            texture.relief.iter().any(|&height| height.abs_diff(texture.relief[0]) > 10),
            "{pattern:?} is flat"
        );

        // The wrap falls on a block's edge, so it may be as sharp as the other edges and no more.
        for (along, across) in [(1, size), (size, 1)] {
            let step = |line: usize| -> u32 {
                let pair = |n: usize| {
                    [line, (line + size - 1) % size]
                        .map(|at| texture.relief[at * across + n * along])
                };
                (0..size).map(pair).map(|[a, b]| u32::from(a.abs_diff(b))).sum()
            };
            assert!(
                step(0) <= 3 * (1..size).map(step).max().unwrap() / 2,
                "{pattern:?} has a seam"
            );
        }
    }
}

#[test]
fn a_torch_hangs_on_the_wall_behind_it_whichever_way_it_faces() {
    let torch = Material::solid("torch").with_model(Model::Torch, [1; 3]).with_emission([15, 9, 0]);
    for facing in Facing::ALL {
        let parts: Vec<_> = drawn(torch.clone()).parts(facing).collect();
        let depth = |point: Vec3| (point - 0.5).dot(facing.step().as_vec3()) + 0.5;
        let nearest =
            parts.iter().flat_map(|part| [part.min, part.max]).map(depth).fold(1.0, f32::min);
        assert_eq!(nearest, 0.0);
        assert!(parts.iter().all(|part| part.min.cmplt(part.max).all()));
        let flames: Vec<_> =
            parts.iter().filter(|part| part.kind == art::PartKind::Flame).collect();
        assert!(matches!(flames[..], [flame] if flame.colour == [255, 153, 0]));
    }
    assert_eq!(drawn(Material::solid("block")).parts(Facing::South).count(), 0);
}

#[test]
fn every_model_keeps_its_size_and_every_box_as_it_turns() {
    for model in ArtKind::Model.names() {
        let widest = match model {
            "pyramidion" | "palm_trunk" | "tussock" | "stones" => 1,
            "ribs" | "skull" => 3,
            "effigy" | "masked_king" | "sleeping_king" => 10,
            _ => 8,
        };
        let named = Model::named(ShortName::of(model), Orientation::Random);
        let variant = drawn(Material::solid("test").with_model(named, [200; 3]));
        let volumes = Facing::ALL.map(|facing| {
            let mut volume = 0.0_f32;
            for part in variant.parts(facing) {
                let reach = (part.min - 0.5).abs().max((part.max - 0.5).abs());
                assert!(2.0 * reach.x.max(reach.z) <= widest as f32, "{model:?} has {part:?}");
                assert!(part.min.cmplt(part.max).all(), "{model:?} has {part:?}");
                volume += (part.max - part.min).element_product();
            }
            volume
        });
        assert!(volumes.iter().all(|volume| (volume / volumes[0] - 1.0).abs() < 1e-3), "{model:?}");
    }
}

#[test]
fn every_pattern_and_model_shows_its_colour() {
    let (colours, plain) = ([[200, 40, 40], [40, 40, 200]], Material::solid("test"));
    for name in ArtKind::Pattern.names() {
        let pattern = Pattern::named(ShortName::of(name));
        let [red, blue] = colours.map(|colour| drawn(plain.clone().with_pattern(pattern, colour)));
        assert_ne!(red.paint(Face::South, 8), blue.paint(Face::South, 8), "{name}");
    }
    // A flame has the colour of its light, and a boot goes with a body that has the colour.
    for name in
        ArtKind::Model.names().into_iter().filter(|name| !["fire", "booted_leg"].contains(name))
    {
        let model = Model::named(ShortName::of(name), Orientation::Random);
        let [red, blue] = colours.map(|colour| drawn(plain.clone().with_model(model, colour)));
        assert_ne!(red.loose_parts(), blue.loose_parts(), "{name}");
    }
}

#[test]
fn a_skeleton_lies_along_its_spine_with_the_skull_turned_away() {
    for facing in Facing::ALL {
        let mut materials = Materials::new();
        let [ribs, skull] =
            [("ribs", Model::Ribs), ("skull", Model::Skull)].map(|(name, model)| {
                materials.add(Material::solid(name).with_model(model, [200; 3])).unwrap()
            });
        let bone = |(n, id)| Stroke::cuboid(CellBox::cell(facing.step() * n + 9), id);
        let strokes = [(-2, ribs), (-1, ribs), (0, skull)].map(bone).into();
        let world = world_from(IVec3::ZERO, Blueprint::new([0; 3], materials, strokes).unwrap());
        let mut mesh = Mesh::default();
        Mesher::new().flat(&world, world.chunk_of([9; 3]), &mut mesh);
        assert_eq!(mesh.fixtures.len(), 3);
        for fixture in &mesh.fixtures {
            let is_rib = world.materials()[fixture.material].name == "ribs";
            assert!(fixture.facing == facing || is_rib && fixture.facing == facing.opposite());
        }
    }
}
