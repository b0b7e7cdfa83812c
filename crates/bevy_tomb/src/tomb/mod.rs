pub(crate) mod world;

use std::{fmt, sync::Arc};

use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_transform::components::Transform;
use tomb_core::Seed;
use tomb_plan::{Plan, Settings, SettingsError};
use tomb_voxel::{Detail, Generator};
use world::TombWorld;

use crate::TombError;

/// Asks for a tomb, with the middle of its base at the entity's `Transform`.
///
/// The entity gets a [`TombWorld`], or a [`TombError`], in the next `PreUpdate`. Change anything
/// here and the tomb is built afresh; remove this and it is gone.
#[derive(Component, Clone)]
#[component(on_remove = clear_away)]
#[require(Transform)]
#[cfg_attr(feature = "render", require(bevy::prelude::Visibility))]
pub struct Tomb {
    /// What it grows from.
    pub seed: Seed,
    /// All else that shapes it.
    pub settings: Settings,
    /// How much is made of each chunk. Only lit meshes, the default, are drawn.
    pub detail: Detail,
    ready: Option<Arc<Plan>>,
    pub(crate) ground: Vec<Arc<dyn Generator>>,
}

impl Tomb {
    /// The tomb of a seed, with the default settings.
    pub fn new(seed: impl Into<Seed>) -> Self {
        Self {
            seed: seed.into(),
            settings: Settings::default(),
            detail: Detail::LitMeshes,
            ready: None,
            ground: Vec::new(),
        }
    }

    /// A tomb or level that is planned already. The plan is used for as long as
    /// [`seed`](Self::seed) and [`settings`](Self::settings) are its own.
    pub fn from_plan(plan: impl Into<Arc<Plan>>) -> Self {
        let plan = plan.into();
        let tomb = Self::new(plan.seed().clone()).with_settings(plan.settings().clone());
        Self { ready: Some(plan), ..tomb }
    }

    /// Sets [`settings`](Self::settings).
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Sets [`detail`](Self::detail).
    #[must_use]
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Adds voxels for the tomb to stand in, such as a `Blueprint` or your own terrain. Each paints
    /// over those before it, and the tomb over all.
    #[must_use]
    pub fn with_ground(mut self, ground: impl Generator + 'static) -> Self {
        self.ground.push(Arc::new(ground));
        self
    }

    pub(crate) fn plan(&self) -> Result<Arc<Plan>, SettingsError> {
        let fits =
            |plan: &Arc<Plan>| *plan.seed() == self.seed && *plan.settings() == self.settings;
        let anew = || Plan::new(self.seed.clone(), &self.settings).map(Arc::new);
        self.ready.clone().filter(fits).map_or_else(anew, Ok)
    }

    /// Generators cannot be compared, so only clones of one count as the same.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (&self.seed, &self.settings, self.detail, &self.ready)
            == (&other.seed, &other.settings, other.detail, &other.ready)
            && self.ground.len() == other.ground.len()
            && self.ground.iter().zip(&other.ground).all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

fn clear_away(mut ecs: DeferredWorld, context: HookContext) {
    ecs.commands().entity(context.entity).try_remove::<(TombWorld, TombError)>();
}

impl fmt::Debug for Tomb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tomb")
            .field("seed", &self.seed)
            .field("settings", &self.settings)
            .field("detail", &self.detail)
            .finish_non_exhaustive()
    }
}
