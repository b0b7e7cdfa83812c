//! Contract: every chunk is drawn whole, and assets live only as long as the tombs that use them.

use bevy::prelude::*;
use bevy_tomb::{Tomb, TombChunk, TombWorld, tomb_core};
use tomb_art::Atlas;

use crate::rig::{Rig, tomb};

fn rig() -> Rig {
    Rig::with(|app| {
        _ = app
            .add_plugins(AssetPlugin::default())
            .init_asset::<Mesh>()
            .init_asset::<Image>()
            .init_asset::<Shader>()
    })
}

/// Dropped handles free materials in one frame, and the materials' images in the next.
fn count<A: Asset>(rig: &mut Rig) -> usize {
    (0..3).for_each(|_| rig.0.update());
    rig.0.world().resource::<Assets<A>>().len()
}

#[track_caller]
fn assert_drawn_with_no_mesh_to_spare(rig: &mut Rig) {
    let mut layers = 0;
    for entity in rig.all::<TombChunk>() {
        let world = rig.world(rig.get::<ChildOf>(entity).unwrap().parent());
        let atlas = Atlas::new(world.materials(), &Default::default());
        let chunk = rig.get::<TombChunk>(entity).unwrap();
        let panels = atlas.panels(chunk.mesh(), chunk.position());
        let meshes = rig.0.world().resource::<Assets<Mesh>>();
        let children = rig.children::<Mesh3d>(entity);
        let vertices = children.iter().map(|(_, it)| meshes.get(*it).unwrap().count_vertices());
        assert_eq!(vertices.sum::<usize>(), 4 * panels.count());
        layers += children.len();
    }
    assert!(layers > 0);
    assert_eq!(count::<Mesh>(rig), layers);
}

#[test]
fn tombs_share_their_textures_and_free_all_that_they_no_longer_need() {
    let mut rig = rig();
    let [first, second] = [7, 8].map(|seed| rig.spawn(tomb(seed)));
    rig.viewer([0.0, -10.0, 0.0], 12.0);
    rig.settle();
    assert_drawn_with_no_mesh_to_spare(&mut rig);
    assert_eq!(count::<Image>(&mut rig), 1);

    rig.edit::<Tomb>(first).seed = 9.into();
    let mut world = rig.edit::<TombWorld>(second);
    let ice =
        world.add_material(tomb_core::Material::solid("mygame:ice").with_opacity(99)).unwrap();
    world.crater([0.0, -10.0, 0.0], 5.0, 500).unwrap();
    world.place([0, -10, 0], ice).unwrap();
    rig.settle();
    assert_drawn_with_no_mesh_to_spare(&mut rig);
    assert_eq!(count::<Image>(&mut rig), 2);

    rig.entity(first).despawn();
    assert_drawn_with_no_mesh_to_spare(&mut rig);
    assert_eq!(count::<Image>(&mut rig), 1);
    rig.entity(second).remove::<Tomb>();
    assert_eq!([count::<Mesh>(&mut rig), count::<Image>(&mut rig)], [0, 0]);
}

#[test]
fn a_server_that_has_meshes_for_its_colliders_draws_nothing() {
    let mut rig = Rig::with(|app| _ = app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>());
    let tomb = rig.spawn(tomb(7));
    rig.viewer(Vec3::ZERO, 4.0);
    rig.settle();
    assert!(!rig.chunks(tomb).is_empty());
    assert_eq!(count::<Mesh>(&mut rig), 0);
}
