//! Contract: a variant is chosen by position alone, and quads are cut to match.

use std::collections::BTreeMap;

use tomb_art::Atlas;
use tomb_core::*;
use tomb_voxel::{Light, Mesh, Mesher};

use crate::scene::{Scene, id, materials};

fn atlas(stone: &str) -> Atlas {
    let theme: Theme = toml::from_str(&format!("[materials.stone]\n{stone}")).unwrap();
    theme.validate_for(&materials()[id("stone")]).unwrap();
    Atlas::new(&materials(), &theme)
}

fn column(atlas: &Atlas, layers: impl Iterator<Item = i32>) -> Vec<usize> {
    layers.map(|y| atlas.variant_at(id("stone"), [-7, y, 12])).collect()
}

#[test]
fn stripes_repeat_upward_and_depths_go_down_once() {
    let bands = "variants = [{ layers = 2 }, {}, { layers = 1 }]";
    let stripes = atlas(&format!("arrange = 'stripe'\n{bands}"));
    assert_eq!(column(&stripes, -4..5), [0, 0, 1, 2, 0, 0, 1, 2, 0]);
    let depths = atlas(&format!("arrange = 'depth'\n{bands}"));
    assert_eq!(column(&depths, (-6..2).rev()), [0, 0, 0, 0, 1, 2, 2, 2]);
    assert_eq!(column(&depths, [i32::MAX, i32::MIN].into_iter()), [0, 2]);
}

#[test]
fn a_checker_changes_at_each_edge_of_a_patch() {
    let atlas = atlas("arrange = 'checker'\npatch = 3\nvariants = [{}, {}]");
    for cell in CellBox::new([-7; 3], [7; 3]).cells() {
        for axis in IVec3::AXES {
            let [here, next] = [cell, cell + axis].map(|cell| atlas.variant_at(id("stone"), cell));
            assert_eq!(here != next, cell.dot(axis).rem_euclid(3) == 2);
        }
    }
}

#[test]
fn weights_are_shares_on_any_wall() {
    let atlas = atlas("variants = [{ weight = 6 }, { weight = 3 }, {}]");
    for size in [[1, 100, 100], [100, 1, 100], [100, 100, 1]] {
        let mut counts = [0_u32; 3];
        CellBox::sized([-50; 3], size)
            .cells()
            .for_each(|cell| counts[atlas.variant_at(id("stone"), cell)] += 1);
        assert!(
            counts.iter().zip([6000, 3000, 1000]).all(|(count, share)| count.abs_diff(share) < 150),
            "{counts:?}"
        );
    }
}

#[test]
fn each_face_of_a_cell_is_in_one_piece_which_has_that_cells_variant() {
    let arrangements =
        ["patch = 1", "patch = 4", "arrange = 'stripe'", "arrange = 'checker'\npatch = 2"];
    for (seed, arrangement) in (0..).zip(arrangements) {
        let atlas = atlas(&format!("{arrangement}\nvariants = [{{}}, {{}}, {{}}]"));
        let (world, mut mesh, mut cuts) = (Scene::new(seed).world(), Mesh::default(), 0);
        for chunk in world.chunks_in(world.bounds()) {
            Mesher::new().lit(&world, &Light::new(), chunk, &mut mesh);
            for &quad in &mesh.opaque.quads {
                let cells = |quad: tomb_voxel::Quad| {
                    let ([across, up], [width, height]) =
                        (quad.face.axes(), quad.size.map(i32::from));
                    let first = IVec3::from(quad.cell.map(i32::from));
                    (0..width * height)
                        .map(move |n| first + across * (n % width) + up * (n / width))
                };
                let mut left: BTreeMap<_, _> = cells(quad)
                    .map(|cell| {
                        (cell.to_array(), atlas.variant_at(quad.material, chunk.offset() + cell))
                    })
                    .collect();
                for (piece, variant) in atlas.split(quad, chunk) {
                    cuts += usize::from(piece != quad);
                    assert!(
                        cells(piece).all(|cell| left.remove(&cell.to_array()) == Some(variant))
                    );
                }
                assert!(left.is_empty());
            }
        }
        assert!(cuts > 100, "{arrangement}");
    }
}
