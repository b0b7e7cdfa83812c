//! Contract: textures tile, and models turn without changing shape.

use tomb_core::*;
use tomb_voxel::{Face, art};

#[test]
fn patterns_have_detail_and_the_smooth_ones_tile_without_a_seam() {
    use Pattern::*;
    for pattern in [
        Sand, Ashlar, Courses, Granite, Paving, Cracked, Glyphs, Frieze, Metal, Stars, Tiles,
        Reeds, Panels, Waves, Streaks, Bedding, Crag, Flowstone, Pebbles, Moss, Crust, Seals, Slit,
    ] {
        let material = Material::solid("test").with_pattern(pattern, [200, 160, 110]);
        let texture = art::texture(&material, Face::South, 64);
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
        let parts: Vec<_> = art::model(&torch, facing).collect();
        let depth = |point: Vec3| (point - 0.5).dot(facing.step().as_vec3()) + 0.5;
        let nearest =
            parts.iter().flat_map(|part| [part.min, part.max]).map(depth).fold(1.0, f32::min);
        assert_eq!(nearest, 0.0);
        assert!(parts.iter().all(|part| part.min.cmplt(part.max).all()));
        let flames: Vec<_> =
            parts.iter().filter(|part| part.kind == art::PartKind::Flame).collect();
        assert!(matches!(flames[..], [flame] if flame.colour == [255, 153, 0]));
    }
    assert_eq!(art::model(&Material::solid("block"), Facing::South).count(), 0);
}
