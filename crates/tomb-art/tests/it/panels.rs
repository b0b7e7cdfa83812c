//! Contract: panels, the atlas and texture coordinates are all that a renderer needs.

use std::collections::BTreeSet;

use tomb_art::{self as art, Atlas, Panel, Style, Texture};
use tomb_core::*;
use tomb_voxel::{Face, Light, Mesh, Mesher};

use crate::{
    drawn,
    scene::{Scene, id, materials, world_of},
};

fn atlas(table: &Materials) -> Atlas {
    Atlas::new(table, &Theme::default())
}

/// Twice each triangle's area, along the way that it faces.
fn areas(panel: &Panel) -> [Vec3; 2] {
    let at = panel.triangles().map(|corner| panel.corners[corner as usize]);
    [0, 3].map(|n| (at[n + 1] - at[n]).cross(at[n + 2] - at[n]))
}

#[test]
fn triangles_face_outward_and_cover_their_panel_with_no_dark_diagonal() {
    let (world, mut mesh) = (Scene::new(1).world(), Mesh::default());
    let (mut diagonals, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    for chunk in world.chunks_in(world.bounds()) {
        Mesher::new().lit(&world, &Light::new(), chunk, &mut mesh);
        let panels: Vec<_> = atlas(world.materials()).panels(&mesh, chunk).collect();
        let surfaces = [&mesh.opaque, &mesh.translucent];
        let quads = surfaces.iter().flat_map(|surface| surface.quads.iter().zip(&surface.shades));
        let blocks = panels.iter().filter(|panel| !panel.is_model);
        let expected =
            quads.map(|(quad, shades)| (quad.corners().map(|corner| corner.as_vec3()), *shades));
        assert!(blocks.map(|panel| (panel.corners, panel.shades)).eq(expected));

        for panel in &panels {
            let size = (panel.corners[2] - panel.corners[0]).abs();
            let area: f32 = panel.face.axes().iter().map(|it| it.as_vec3().dot(size)).product();
            let outward = panel.face.normal().as_vec3() * area;
            assert!(area > 0.0 && areas(panel).iter().all(|area| area.abs_diff_eq(outward, 1e-3)));

            let triangles = panel.triangles();
            let (first, second) = triangles.split_at(3);
            let (joint, tips): (Vec<_>, Vec<_>) =
                (0..4).partition(|corner| first.contains(corner) && second.contains(corner));
            let dark = |ends: &[u32]| {
                ends.iter().map(|&n| panel.shades[n as usize].occlusion()).sum::<u8>()
            };
            assert!(dark(&joint) <= dark(&tips));
            diagonals.insert(joint);
            kinds.insert((panel.is_model, panel.is_translucent()));
        }
    }
    assert_eq!(diagonals, BTreeSet::from([vec![0, 2], vec![1, 3]]));
    assert_eq!(kinds.len(), 4);
}

#[test]
fn a_models_boxes_are_closed_and_in_their_cell_and_its_flame_is_one_sprite() {
    let world = world_of(&[([4, 5, 6], [5, 6, 7], "stone"), ([5, 5, 6], [6, 6, 7], "torch")]);
    let mut mesh = Mesh::default();
    let (chunk, atlas) = (world.chunk_of([0; 3]), atlas(world.materials()));
    Mesher::new().flat(&world, chunk, &mut mesh);
    let mut panels = atlas.panels(&mesh, chunk).skip(6);
    for part in atlas.variants(id("torch"))[0].parts(Facing::East) {
        let [min, max] = [part.min, part.max].map(|it| it + Vec3::new(5.0, 5.0, 6.0));
        if part.kind == art::PartKind::Flame {
            let (sprite, middle) = (panels.next().unwrap(), (min.z + max.z) / 2.0);
            assert_eq!(sprite.finish.style, Style::Flame);
            assert!(sprite.corners[0].abs_diff_eq(min.with_z(middle), 1e-5));
            assert!(sprite.corners[2].abs_diff_eq(max.with_z(middle), 1e-5));
            continue;
        }
        for face in Face::ALL {
            let side = panels.next().unwrap();
            let middle = (min + max + face.normal().as_vec3() * (max - min)) / 2.0;
            assert!(side.corners[0].midpoint(side.corners[2]).abs_diff_eq(middle, 1e-5));
            assert_eq!((side.face, side.colour), (face, part.colour));
        }
    }
    assert_eq!(panels.next(), None);

    // Widening keeps a panel in its plane.
    for side in atlas.panels(&mesh, chunk).take(6) {
        assert!(side.widened(f32::NAN).triangles().iter().all(|&corner| corner < 4));
        let wide = side.widened(0.25);
        assert_eq!(areas(&wide), [side.face.normal().as_vec3() * 1.5 * 1.5; 2]);
        assert_eq!(wide.corners[0] + wide.corners[2], side.corners[0] + side.corners[2]);
    }
}

#[test]
fn textures_are_upright_and_unmirrored_on_every_side_and_on_top() {
    for face in Face::ALL.into_iter().filter(|&face| face != Face::Down) {
        let up = if face == Face::Up { Vec3::NEG_Z } else { Vec3::Y };
        let right = (-face.normal().as_vec3()).cross(up);
        assert_eq!(Texture::coordinates(face, right * 4.0), Vec2::X, "{face:?}");
        assert_eq!(Texture::coordinates(face, up * 2.0), Vec2::new(0.0, -0.5), "{face:?}");
    }
}

#[test]
fn each_patterned_face_has_a_layer_with_its_picture_until_the_atlas_is_full() {
    let mut table = materials();
    let mut patterned = |n: u8, pattern| {
        table.add(Material::solid(format!("own {n}")).with_pattern(pattern, [n, 9, 9])).unwrap()
    };
    let frieze = patterned(255, Pattern::Frieze);
    let sands: Vec<_> = (0..255).map(|n| patterned(n, Pattern::Sand)).collect();
    let atlas = atlas(&table);

    assert_eq!(atlas.layers(), Atlas::MAX_LAYERS);
    for face in Face::ALL {
        for material in [frieze, sands[0], sands[252]] {
            let painted = atlas.paint(atlas.variants(material)[0].layer(face).unwrap(), 2);
            assert_eq!(painted, Some(drawn(table[material].clone()).paint(face, 2)));
        }
        for plain in [MaterialId::AIR, id("stone"), id("torch"), sands[253]] {
            assert_eq!(atlas.variants(plain)[0].layer(face), None);
        }
    }
    assert_eq!(atlas.paint(Atlas::MAX_LAYERS, 2), None);
    assert_eq!(self::atlas(&Materials::new()).variants(frieze)[0].layer(Face::Up), None);
}

#[test]
fn each_mip_pixel_is_the_mean_of_those_that_it_covers() {
    let material = Material::solid("test").with_pattern(Pattern::Tiles, [200, 160, 110]);
    let texture = drawn(material).paint(Face::South, 3);
    let levels: Vec<_> = texture.mip_levels().collect();
    assert_eq!(levels.iter().map(Vec::len).collect::<Vec<_>>(), [144, 36, 9, 1]);
    for (level, span) in [(0, 1), (1, 2), (2, 4)] {
        for (n, pixel) in levels[level].iter().enumerate() {
            let corner = (n / (12 / span) * 12 + n % (12 / span)) * span;
            let covered = (0..span * span).map(|k| corner + k / span * 12 + k % span);
            let green: f32 = covered.clone().map(|at| f32::from(texture.colour[at][1])).sum();
            let relief: f32 = covered.map(|at| f32::from(texture.relief[at])).sum();
            for (sum, mean) in [(green, pixel[1]), (relief, pixel[3])] {
                assert!((sum / (span * span) as f32 - f32::from(mean)).abs() <= 1.0);
            }
        }
    }
}

#[test]
fn art_takes_any_size_layer_and_id() {
    let atlas = atlas(&Materials::new());
    assert_eq!(
        (atlas.variants(id("lava"))[0].layer(Face::Up), atlas.paint(u8::MAX, u32::MAX)),
        (None, None)
    );
    assert_eq!(
        drawn(Material::solid("plain")).paint(Face::Up, u32::MAX).size,
        512 * Texture::CELLS
    );
    for name in art::ArtKind::Pattern.names().into_iter().chain(["unknown"]) {
        let pattern = Pattern::named(theme::ShortName::of(name));
        let material = Material::solid("it").with_pattern(pattern, [u8::MAX; 3]);
        let mut picture = drawn(material).paint(Face::North, 0);
        assert_eq!(picture.size, Texture::CELLS);
        picture.relief.truncate(11);
        assert_eq!(picture.mip_levels().map(|level| level.len()).collect::<Vec<_>>(), [11, 1]);
    }
    assert!(Texture::coordinates(Face::Up, Vec3::NAN).is_nan());
}

#[test]
fn a_torch_with_no_wall_reaches_the_floor_or_the_ceiling_that_holds_it() {
    for (y, support, touched) in [(4, Face::Down, 5.0), (6, Face::Up, 6.0)] {
        let world =
            world_of(&[([5, y, 6], [6, y + 1, 7], "stone"), ([5, 5, 6], [6, 6, 7], "torch")]);
        let mut mesh = Mesh::default();
        let (chunk, atlas) = (world.chunk_of([0; 3]), atlas(world.materials()));
        Mesher::new().flat(&world, chunk, &mut mesh);
        assert_eq!(mesh.fixtures[0].support, support);
        let mut torch = atlas.panels(&mesh, chunk).filter(|panel| panel.is_model);
        assert!(torch.any(|panel| panel.face == support && panel.corners[0].y == touched));
        // Materials that a table lacks count as air, which has no model.
        assert_eq!(
            self::atlas(&Materials::new()).panels(&mesh, chunk).count(),
            mesh.opaque.quads.len()
        );
    }
}
