use bevy_ecs::prelude::*;
use tomb_core::MaterialError;
use tomb_plan::SettingsError;
use tomb_voxel::WorldEvent;

/// News of one tomb. Read it with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TombMessage {
    /// The entity with the [`Tomb`](crate::Tomb).
    pub tomb: Entity,
    /// What happened.
    pub event: TombEvent,
}

/// Something that happened to a tomb.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TombEvent {
    /// It has a new [`TombWorld`](crate::TombWorld) and new markers. All of the old one is gone.
    Planned,
    /// It could not be planned, and is as it was.
    Failed(TombError),
    /// All that the viewers reach is ready. It comes again when they have moved on.
    Loaded,
    /// Its voxels were struck or changed.
    World(WorldEvent),
}

/// Why a [`Tomb`](crate::Tomb) could not be planned. It stays on the entity until that is mended.
#[derive(Component, Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TombError {
    /// The settings are not valid.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The materials of the tomb and its ground do not fit in one table.
    #[error(transparent)]
    Materials(#[from] MaterialError),
}
