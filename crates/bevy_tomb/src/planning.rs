//! Gives each new or changed [`Tomb`] its world, its markers and its gates.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use tomb_core::Marker;
use tomb_plan::Gate;

use crate::{Tomb, TombError, TombEvent, TombGate, TombMessage, TombWorld, tomb::world::to_bevy};

/// One of the plan's markers, as a child of the tomb. It stands in the middle of its cell's floor,
/// and its `Transform` looks the way that the marker faces.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "render", require(bevy::prelude::Visibility))]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct TombMarker(pub Marker);

type Due = Or<(Changed<Tomb>, (Without<TombWorld>, Without<TombError>))>;

pub(crate) fn plan_tombs(ecs: &mut World, due: &mut QueryState<Entity, (With<Tomb>, Due)>) {
    for entity in due.iter(ecs).collect::<Vec<_>>() {
        // A user's observer of an earlier tomb may have despawned this one.
        let Ok(mut tomb) = ecs.get_entity_mut(entity) else { continue };
        if let Some(event) = plan(&mut tomb) {
            ecs.write_message(TombMessage { tomb: entity, event });
        }
    }
}

fn plan(entity: &mut EntityWorldMut) -> Option<TombEvent> {
    let tomb = entity.get::<Tomb>()?;
    if entity.get::<TombWorld>().is_some_and(|world| world.source.is_same_as(tomb)) {
        entity.remove::<TombError>();
        return None;
    }
    match TombWorld::new(tomb) {
        Ok(mut world) => {
            entity.remove::<(TombWorld, TombError)>().with_children(|tomb| {
                let markers = world.plan().markers().iter();
                world.markers =
                    markers.map(|&placed| tomb.spawn(marker(&world, placed)).id()).collect();
                let gates = world.plan().gates().iter().map(|it| tomb.spawn(gate(&world, it)).id());
                let gates = Vec::from_iter(gates);
                world.markers.extend(gates);
            });
            entity.insert(world);
            Some(TombEvent::Planned)
        }
        // Compared as text, because an error that holds a NaN is not equal to itself.
        Err(error) if entity.get().map(TombError::to_string) == Some(error.to_string()) => None,
        Err(error) => {
            log::error!("cannot plan the tomb of seed {} on {}: {error}", tomb.seed, entity.id());
            entity.insert(error.clone());
            Some(TombEvent::Failed(error))
        }
    }
}

fn marker(world: &TombWorld, marker: Marker) -> impl Bundle {
    let foot = to_bevy(world.centre_of(marker.at)) - Vec3::Y / 2.0;
    let ahead = to_bevy(marker.facing.step().as_vec3());
    let transform = Transform::from_translation(foot).looking_to(ahead, Vec3::Y);
    (TombMarker(marker), Name::new(marker.kind.name().to_owned()), transform)
}

fn gate(world: &TombWorld, gate: &Gate) -> impl Bundle + use<> {
    let corner = to_bevy(world.centre_of(gate.bounds.min)) - 0.5;
    let sill = corner + to_bevy(gate.bounds.size().with_y(0).as_vec3()) / 2.0;
    let ahead = to_bevy(gate.facing.step().as_vec3());
    let transform = Transform::from_translation(sill).looking_to(ahead, Vec3::Y);
    (TombGate(gate.clone()), Name::new(gate.kind.name()), transform)
}
