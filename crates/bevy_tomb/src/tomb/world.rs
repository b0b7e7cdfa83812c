use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use bevy_ecs::{
    component::Component, entity::Entity, lifecycle::HookContext, world::DeferredWorld,
};
use bevy_math::{Ray3d, Vec3};
use bevy_tasks::Task;
use bevy_transform::components::GlobalTransform;
use tomb_core::{IVec3, Material};
use tomb_plan::Plan;
use tomb_voxel::{ChunkPos, Finished, Focus, Generator, LightLevel, RayHit, Streamer, World};

use super::Tomb;
use crate::TombError;

/// A tomb's voxels. It derefs to a [`tomb_voxel::World`], which you read and edit.
///
/// That world's points are in the tomb entity's own space, and its cells are the plan's. The plugin
/// takes the world's events and sends them on as [messages](crate::TombMessage), so do not clear
/// them. Streaming does not count as a change to this component. Remove it to have the same tomb built afresh.
#[derive(Component, Debug)]
#[component(on_discard = despawn_parts)]
pub struct TombWorld {
    /// What it was built from.
    pub(crate) source: Tomb,
    plan: Arc<Plan>,
    pub(crate) voxels: World,
    pub(crate) streamer: Streamer,
    pub(crate) foci: Vec<Focus>,
    pub(crate) jobs: Vec<Task<Finished>>,
    /// With the gates.
    pub(crate) markers: Vec<Entity>,
    pub(crate) chunks: BTreeMap<ChunkPos, Entity>,
    /// The chunks whose newest mesh is not on show yet.
    pub(crate) undrawn: usize,
    pub(crate) loaded_is_due: bool,
}

impl TombWorld {
    pub(crate) fn new(tomb: &Tomb) -> Result<Self, TombError> {
        let plan = tomb.plan()?;
        let origin = plan.settings().monument.base_position;
        let blueprint: Arc<dyn Generator> = Arc::new(plan.blueprint().clone());
        let mut voxels = World::new(origin);
        voxels.regenerate(origin, tomb.ground.iter().cloned().chain([blueprint]))?;
        // `TombEvent::Planned` stands for these.
        voxels.clear_events();
        Ok(Self {
            source: tomb.clone(),
            plan,
            voxels,
            streamer: Streamer::new(tomb.detail),
            foci: Vec::new(),
            jobs: Vec::new(),
            markers: Vec::new(),
            chunks: BTreeMap::new(),
            undrawn: 0,
            loaded_is_due: false,
        })
    }

    /// The plan that it was built from. Edits do not change it.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How much work is waiting or running, in chunks and jobs.
    pub fn pending(&self) -> usize {
        self.streamer.pending() + self.undrawn
    }

    /// The voxel light in a cell, or `None` if its chunk has not been lit.
    pub fn light_at(&self, cell: impl Into<IVec3>) -> Option<LightLevel> {
        self.streamer.light().at(&self.voxels, cell)
    }

    /// The cell that holds a point of Bevy's world. `placed` is the tomb entity's transform.
    pub fn cell_at_global(&self, placed: &GlobalTransform, point: Vec3) -> IVec3 {
        self.cell_at(placed.affine().inverse().transform_point3(point).to_array())
    }

    /// The middle of a cell, in Bevy's world. `placed` is the tomb entity's transform.
    pub fn global_centre_of(&self, placed: &GlobalTransform, cell: impl Into<IVec3>) -> Vec3 {
        placed.transform_point(to_bevy(self.centre_of(cell)))
    }

    /// The first block that `stops` accepts along a ray in Bevy's world. `placed` is the tomb
    /// entity's transform. `reach` and the hit's distance are in Bevy's units.
    pub fn raycast_global(
        &self,
        placed: &GlobalTransform,
        ray: Ray3d,
        reach: f32,
        stops: impl FnMut(&Material) -> bool,
    ) -> Option<RayHit> {
        let to_tomb = placed.affine().inverse();
        let from = to_tomb.transform_point3(ray.origin).to_array();
        let unit = to_tomb.transform_vector3(*ray.direction);
        let mut hit = self.raycast_where(from, unit.to_array(), reach * unit.length(), stops)?;
        hit.distance /= unit.length();
        Some(hit)
    }
}

impl Deref for TombWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.voxels
    }
}

impl DerefMut for TombWorld {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.voxels
    }
}

/// The tomb's other children are the user's, and stay.
fn despawn_parts(mut ecs: DeferredWorld, context: HookContext) {
    let (entities, mut commands) = ecs.entities_and_commands();
    let world = entities.get(context.entity).ok().and_then(|tomb| tomb.get::<TombWorld>());
    for &part in world.iter().flat_map(|world| world.markers.iter().chain(world.chunks.values())) {
        commands.entity(part).try_despawn();
    }
}

/// Bevy has another version of glam.
pub(crate) fn to_bevy(point: tomb_core::Vec3) -> Vec3 {
    point.to_array().into()
}
