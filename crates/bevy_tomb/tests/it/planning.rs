//! Contract: a tomb follows its component, leaves nothing behind, and survives bad settings.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tomb::{
    Tomb, TombChunk, TombError, TombEvent, TombMarker, TombWorld,
    tomb_core::*,
    tomb_plan::{Plan, Settings},
};
use bevy_transform::prelude::*;

use crate::rig::{Rig, tomb};

fn markers(rig: &Rig, tomb: Entity) -> Vec<Marker> {
    rig.children::<TombMarker>(tomb).iter().map(|(_, marker)| marker.0).collect()
}

#[test]
fn each_marker_has_an_entity_that_stands_in_its_cell_and_faces_its_way() {
    let mut rig = Rig::new();
    let mut asked = tomb(7);
    asked.settings.monument.base_position = IVec3::new(900_000, 40, -5);
    let plan = Plan::new(7, &asked.settings).unwrap();
    let tomb = rig.spawn((asked, Transform::from_xyz(10.0, 0.0, 0.0)));
    rig.0.update();

    assert_eq!(rig.events(tomb), [TombEvent::Planned]);
    assert_eq!(markers(&rig, tomb), plan.markers());
    for (entity, &TombMarker(marker)) in rig.children(tomb) {
        let placed = rig.get::<GlobalTransform>(entity).unwrap();
        let corner = Vec3::from((marker.at - IVec3::new(900_000, 40, -5)).as_vec3().to_array());
        assert_eq!(placed.translation(), corner + Vec3::new(10.5, 0.0, 0.5));
        assert!(
            placed.forward().abs_diff_eq(marker.facing.step().as_vec3().to_array().into(), 1e-5)
        );
        assert_eq!(rig.get::<Name>(entity).unwrap().as_str(), marker.kind.name());
    }
}

#[test]
fn a_ready_plan_is_used_until_the_seed_changes() {
    let mut rig = Rig::new();
    let nest = Marker::new(MarkerKind::Nest, [1, 2, 3], Facing::East, Floor(0));
    let plan = Plan::new(7, &Settings::default()).unwrap().with_markers([nest]);
    let tomb = rig.spawn(Tomb::from_plan(plan.clone()));
    rig.0.update();
    assert_eq!(markers(&rig, tomb), plan.markers());

    rig.edit::<Tomb>(tomb).seed = 8.into();
    rig.0.update();
    assert_eq!(markers(&rig, tomb), Plan::new(8, &Settings::default()).unwrap().markers());
}

#[test]
fn nothing_of_the_old_tomb_survives_a_new_seed_but_the_users_own_children() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    let own = rig.spawn((Transform::default(), ChildOf(tomb)));
    rig.viewer([0.0, -10.0, 0.0], 12.0);
    rig.settle();
    let old = [rig.all::<TombChunk>(), rig.all::<TombMarker>()].concat();
    rig.edit::<TombWorld>(tomb).crater([0.0, -10.0, 0.0], 6.0, 500).unwrap();
    // The jobs that mend the crater are still running when the seed changes.
    rig.0.update();
    assert!(rig.world(tomb).pending() > 0);
    rig.events(tomb);
    rig.edit::<Tomb>(tomb).seed = 8.into();
    let twin = rig.spawn(self::tomb(8));
    rig.settle();

    assert_eq!(rig.events(tomb), [TombEvent::Planned, TombEvent::Loaded]);
    assert!(old.iter().all(|&entity| rig.0.world().get_entity(entity).is_err()));
    assert!(!rig.chunks(tomb).is_empty() && rig.chunks(tomb) == rig.chunks(twin));
    assert_eq!(markers(&rig, tomb), markers(&rig, twin));
    assert_eq!(rig.get::<ChildOf>(own), Some(&ChildOf(tomb)));
}

#[test]
fn edits_outlast_a_change_that_changes_nothing_but_not_the_removal_of_the_world() {
    let mut rig = Rig::new();
    let tomb = rig.spawn(tomb(7));
    rig.0.update();
    rig.edit::<TombWorld>(tomb).place([0, 500, 0], MaterialId::AIR).unwrap();
    rig.entity(tomb).insert(self::tomb(7));
    rig.0.update();
    assert_eq!(rig.world(tomb).block_at([0, 500, 0]), MaterialId::AIR);

    rig.entity(tomb).remove::<TombWorld>();
    rig.0.update();
    assert_eq!(rig.world(tomb).block_at([0, 500, 0]), MaterialId::UNTOUCHED);
    assert_eq!(rig.all::<TombMarker>().len(), rig.world(tomb).plan().markers().len());
}

#[test]
fn bad_settings_are_named_once_and_cost_nothing() {
    let mut rig = Rig::new();
    let mut asked = tomb(7);
    asked.settings.maze.floors = 0;
    let tomb = rig.spawn(asked);
    rig.settle();
    let error = rig.get::<TombError>(tomb).unwrap().clone();
    assert!(error.to_string().contains("maze.floors"), "{error}");
    assert_eq!(rig.events(tomb), [TombEvent::Failed(error)]);
    assert!(rig.get::<TombWorld>(tomb).is_none());

    rig.entity(tomb).insert(self::tomb(7));
    rig.0.update();
    assert!(rig.get::<TombError>(tomb).is_none());
    rig.edit::<TombWorld>(tomb).place([0, 500, 0], MaterialId::AIR).unwrap();
    rig.0.update();
    rig.events(tomb);

    // Written again and again, as a slider would. NaN is not even equal to itself.
    for _ in 0..3 {
        rig.edit::<Tomb>(tomb).settings.lights.torch_density = f64::NAN;
        rig.0.update();
    }
    assert!(matches!(rig.events(tomb)[..], [TombEvent::Failed(_)]));
    assert!(rig.get::<TombError>(tomb).unwrap().to_string().contains("lights.torch_density"));
    rig.entity(tomb).insert(self::tomb(7));
    rig.0.update();
    assert!(rig.get::<TombError>(tomb).is_none());
    assert_eq!(rig.world(tomb).block_at([0, 500, 0]), MaterialId::AIR);
}

#[test]
fn a_tomb_can_be_taken_away_in_the_middle_of_loading() {
    let mut rig = Rig::new();
    let [despawned, stripped] = [7, 8].map(|seed| rig.spawn(tomb(seed)));
    let viewer = rig.viewer(Vec3::ZERO, 4.0);
    rig.settle();
    rig.edit::<Transform>(viewer).translation.x = 40.0;
    rig.0.update();
    assert!(rig.world(stripped).pending() > 0 && !rig.chunks(stripped).is_empty());

    rig.entity(despawned).despawn();
    rig.entity(stripped).remove::<Tomb>();
    rig.settle();
    let mut left = rig.all::<Transform>();
    left.retain(|&entity| entity != viewer);
    assert_eq!(left, [stripped]);
    assert!(rig.all::<TombWorld>().is_empty());
}

#[test]
fn the_tomb_paints_over_its_ground() {
    let mut materials = Materials::new();
    let clay = materials.add(Material::solid("clay")).unwrap();
    let slab = Stroke::cuboid(CellBox::new([-200, -90, -200], [200, 0, 200]), clay);
    let mut rig = Rig::new();
    let ground = Blueprint::new([0; 3], materials, vec![slab]).unwrap();
    let tomb = rig.spawn(tomb(7).with_ground(ground));
    rig.0.update();

    let world = rig.world(tomb);
    let chamber = world.plan().markers_of(MarkerKind::BurialChamber).next().unwrap().at;
    assert!(chamber.y < 0);
    assert_eq!(world.material_at(chamber).name, "air");
    assert_eq!(world.material_at([190, -1, 0]).name, "clay");
}
