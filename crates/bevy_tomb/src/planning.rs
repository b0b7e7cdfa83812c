//! Gives each new or changed [`Tomb`] its world and its markers.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use tomb_core::Marker;

use crate::{Tomb, TombError, TombEvent, TombMessage, TombWorld, tomb::world::to_bevy};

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
