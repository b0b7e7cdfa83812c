#![doc = include_str!("../README.md")]

mod gate;
mod message;
mod planning;
#[cfg(feature = "render")]
mod render;
mod streaming;
mod tomb;

use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::schedule::{IntoScheduleConfigs, SystemSet};
use bevy_transform::TransformSystems;
pub use gate::TombGate;
pub use message::{TombError, TombEvent, TombMessage};
pub use planning::TombMarker;
pub use streaming::{TombChunk, TombViewer};
pub use tomb::{Tomb, world::TombWorld};
#[cfg(feature = "render")]
pub use tomb_art;
pub use tomb_core;
pub use tomb_plan;
pub use tomb_voxel;

/// Builds each entity's [`Tomb`] around the [`TombViewer`]s.
///
/// Add it after `DefaultPlugins`. Headless, it needs Bevy's `TaskPoolPlugin` and `TransformPlugin`.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "users add it by its name alone")]
pub struct TombPlugin;

/// The plugin's systems, to order yours by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TombSystems {
    /// In `PreUpdate`: plans tombs, and spawns and despawns markers and chunks.
    Spawn,
    /// In `PostUpdate`, once transforms have spread: reports edits, follows the viewers and starts
    /// jobs.
    Stream,
}

impl Plugin for TombPlugin {
    fn build(&self, app: &mut App) {
        let spawn = (planning::plan_tombs, streaming::take_results).chain();
        let stream = (streaming::report_edits, streaming::start_jobs).chain();
        app.add_message::<TombMessage>()
            .configure_sets(PostUpdate, TombSystems::Stream.after(TransformSystems::Propagate))
            .add_systems(PreUpdate, spawn.in_set(TombSystems::Spawn))
            .add_systems(PostUpdate, stream.in_set(TombSystems::Stream));
        #[cfg(feature = "render")]
        render::build(app);
    }

    #[cfg(feature = "render")]
    fn finish(&self, app: &mut App) {
        render::check_order(app);
    }
}
