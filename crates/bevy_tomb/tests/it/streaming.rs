//! Contract: each tomb holds the right chunks around each viewer, wherever either is put.

use bevy_math::{Dir3, Quat, Ray3d, Vec3};
use bevy_tomb::{
    TombChunk, TombEvent, TombViewer, TombWorld, tomb_core::IVec3, tomb_voxel::Detail,
};
use bevy_transform::prelude::*;

use crate::rig::{Rig, tomb};

#[test]
fn chunks_come_and_go_with_the_viewers() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.settle();
    assert!(rig.chunks(tomb).is_empty());

    let [stays, moves] = [-60.0, 60.0].map(|x| rig.viewer([x, -10.0, x], 9.0));
    rig.settle();
    assert_eq!(rig.events(tomb), [TombEvent::Planned, TombEvent::Loaded]);
    rig.assert_shows(tomb, [-60, -10, -60], 5);
    rig.assert_shows(tomb, [60, -10, 60], 5);
    let left_behind = rig.world(tomb).chunk_of([60, -10, 60]);
    assert!(rig.chunks(tomb).contains_key(&left_behind));
    assert!(rig.world(tomb).light_at([60, -10, 60]).is_some());

    rig.edit::<Transform>(moves).translation = Vec3::new(60.0, -10.0, -60.0);
    rig.settle();
    assert_eq!(rig.events(tomb), [TombEvent::Loaded]);
    rig.assert_shows(tomb, [60, -10, -60], 5);
    assert!(!rig.chunks(tomb).contains_key(&left_behind));

    rig.entity(stays).despawn();
    rig.entity(moves).remove::<TombViewer>();
    rig.settle();
    assert!(rig.all::<TombChunk>().is_empty());
    assert_eq!(rig.world(tomb).memory(), 0);
}

#[test]
fn a_moved_turned_and_shrunk_tomb_streams_and_is_hit_where_it_is_seen() {
    let mut rig = Rig::new();
    let quarter = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let placed = Transform::from_xyz(1000.0, 50.0, 0.0).with_rotation(quarter);
    let tomb = rig.spawn((tomb(7), placed.with_scale(Vec3::splat(0.25))));
    let elsewhere = rig.spawn(self::tomb(8));
    // A quarter turn takes the tomb's x to the world's negative z, and its z to the world's x.
    let (cell, point) = (IVec3::new(40, 2, 20), Vec3::new(1005.125, 50.625, -10.125));
    rig.viewer(point, 9.0);
    rig.settle();

    // Nine of the world's units are 36 cells.
    rig.assert_shows(tomb, cell, 20);
    assert!(rig.chunks(elsewhere).is_empty());
    for (entity, chunk) in rig.children::<TombChunk>(tomb) {
        let [x, y, z] = (chunk.position().offset().as_vec3() / 4.0).to_array();
        let corner = rig.get::<GlobalTransform>(entity).unwrap().translation();
        assert!(corner.abs_diff_eq(Vec3::new(1000.0 + z, 50.0 + y, -x), 1e-3));
    }

    let (world, placed) = (rig.world(tomb), rig.get::<GlobalTransform>(tomb).unwrap());
    assert_eq!(world.cell_at_global(placed, point), cell);
    assert!(world.global_centre_of(placed, cell).abs_diff_eq(point, 1e-3));
    let down = Ray3d::new(point.with_y(100.0), Dir3::NEG_Y);
    let top = (0..200).rev().find(|&y| !world.material_at(cell.with_y(y)).kind.is_empty()).unwrap();
    let hit = world.raycast_global(placed, down, 50.0, |_| true).unwrap();
    assert_eq!(hit.cell, cell.with_y(top));
    assert!((hit.distance - (50.0 - (top + 1) as f32 / 4.0)).abs() < 1e-3);
    assert_eq!(world.raycast_global(placed, down, hit.distance - 0.1, |_| true), None);
}

#[test]
fn senseless_transforms_and_distances_do_no_harm() {
    let mut rig = Rig::new();
    let [sound, flat] =
        [1.0, 0.0].map(|it| rig.spawn((tomb(7), Transform::from_scale(Vec3::splat(it)))));
    for at in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN] {
        rig.viewer([at; 3], f32::INFINITY);
    }
    rig.viewer([0.0, 5000.0, 0.0], f32::NAN);
    rig.viewer([0.0, 5000.0, 0.0], -1e9);
    rig.settle();
    assert!(rig.all::<TombChunk>().is_empty());

    rig.viewer(Vec3::ZERO, 1.0);
    rig.settle();
    rig.assert_shows(sound, [0; 3], 0);
    assert!(rig.chunks(flat).is_empty());
}

#[test]
fn a_server_makes_no_light_and_meshes_only_if_it_asks() {
    let mut rig = Rig::new();
    let [blocks, flat] =
        [Detail::Blocks, Detail::FlatMeshes].map(|detail| rig.spawn(tomb(7).with_detail(detail)));
    rig.viewer(Vec3::ZERO, 4.0);
    rig.settle();

    let middle = rig.world(blocks).chunk_of([0; 3]);
    assert!(rig.world(blocks).is_loaded(middle) && rig.chunks(blocks).is_empty());
    let surface = &rig.chunks(flat)[&middle].opaque;
    assert!(!surface.quads.is_empty() && surface.shades.is_empty());
    assert!([blocks, flat].iter().all(|&tomb| rig.world(tomb).light_at([0; 3]).is_none()));
}

#[test]
fn streaming_is_not_a_change_to_the_world() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.0.update();
    let planned = rig.entity(tomb).get_change_ticks::<TombWorld>().unwrap().changed;
    rig.viewer(Vec3::ZERO, 4.0);
    rig.settle();
    assert!(!rig.chunks(tomb).is_empty());
    assert_eq!(rig.entity(tomb).get_change_ticks::<TombWorld>().unwrap().changed, planned);
}
