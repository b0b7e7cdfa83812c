//! Contract: an edit is reported, and every mesh that it touches is made again.

use bevy_math::Vec3;
use bevy_tomb::{TombChunk, TombEvent, TombGate, TombWorld, tomb_core::*, tomb_voxel::WorldEvent};

use crate::rig::{Rig, tomb};

#[test]
fn an_edit_where_eight_chunks_meet_is_reported_and_remeshed_in_its_own_tomb_alone() {
    let mut rig = Rig::new();
    let [dug, other] = [7; 2].map(|seed| rig.spawn(tomb(seed)));
    rig.viewer([32.0, 0.0, 32.0], 4.0);
    rig.settle();
    let before = rig.chunks(dug);
    rig.events(dug);
    rig.events(other);

    let mut world = rig.edit::<TombWorld>(dug);
    world.crater([32.0, 0.0, 32.0], 3.0, 500).unwrap();
    let torch = world.materials().id("torch").unwrap();
    world.place([32, 0, 32], torch).unwrap();
    let happened = world.events().to_vec();
    rig.settle();

    assert!(happened.iter().any(|it| matches!(it, WorldEvent::Destroyed { .. })));
    assert_eq!(rig.events(dug), happened.into_iter().map(TombEvent::World).collect::<Vec<_>>());
    assert!(rig.chunks(dug) != before);
    rig.assert_shows(dug, [32, 0, 32], 1);
    assert!(rig.events(other).is_empty() && rig.chunks(other) == before);
}

#[test]
fn edits_made_while_jobs_run_all_show() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.viewer([32.0, 0.0, 32.0], 4.0);
    for step in 0..12 {
        rig.0.update();
        rig.edit::<TombWorld>(tomb).destroy([26 + step, -1, 32]);
    }
    rig.settle();
    rig.assert_shows(tomb, [32, 0, 32], 1);
}

#[test]
fn a_chunk_has_an_entity_only_while_there_is_something_in_it() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.viewer(Vec3::Y * 300.0, 4.0);
    rig.settle();
    let ice = rig.edit::<TombWorld>(tomb).add_material(Material::solid("mygame:ice")).unwrap();
    rig.edit::<TombWorld>(tomb).place([5, 300, 5], ice).unwrap();
    rig.settle();
    let [first] = rig.all::<TombChunk>()[..] else { panic!("one block makes one chunk") };

    rig.edit::<TombWorld>(tomb).place([7, 300, 5], ice).unwrap();
    rig.settle();
    assert_eq!(rig.get::<TombChunk>(first).unwrap().mesh().opaque.quads.len(), 12);

    // One that the user has despawned comes back with its next mesh.
    rig.entity(first).despawn();
    rig.edit::<TombWorld>(tomb).destroy([7, 300, 5]);
    rig.settle();
    rig.assert_shows(tomb, [5, 300, 5], 0);

    rig.edit::<TombWorld>(tomb).destroy([5, 300, 5]);
    rig.settle();
    assert!(rig.all::<TombChunk>().is_empty());
}

#[test]
fn each_gate_has_an_entity_and_opens_once() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.settle();
    let gates = Vec::from_iter(rig.children::<TombGate>(tomb).into_iter().map(|it| it.1.0.clone()));
    assert!(gates.len() > 8 && gates == rig.world(tomb).plan().gates());
    rig.viewer(rig.world(tomb).centre_of(gates[0].front()).to_array(), 4.0);
    rig.settle();
    let before = rig.chunks(tomb);

    let mut world = rig.edit::<TombWorld>(tomb);
    assert!(world.open_gate(&gates[0]) && !world.open_gate(&gates[0]) && world.is_shut(&gates[1]));
    rig.settle();
    assert!(rig.chunks(tomb) != before);
    rig.assert_shows(tomb, gates[0].front(), 1);
    rig.entity(tomb).remove::<bevy_tomb::Tomb>();
    rig.settle();
    assert!(rig.all::<TombGate>().is_empty());
}
