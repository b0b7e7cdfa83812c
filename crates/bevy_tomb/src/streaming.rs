//! Runs each tomb's `Streamer` on Bevy's task pool, and keeps an entity for each of its meshes.

use std::{cell::RefCell, sync::Arc};

use bevy_ecs::prelude::*;
use bevy_tasks::{AsyncComputeTaskPool, futures::check_ready};
use bevy_transform::components::{GlobalTransform, Transform};
use tomb_voxel::{ChunkPos, Focus, Mesh, StreamEvent, Worker, WorldEvent};

use crate::{TombEvent, TombMessage, TombWorld, tomb::world::to_bevy};

/// Jobs that a tomb may have running: enough to last a frame, and few for an edit to wait behind.
const JOBS: usize = 256;
/// Cells that a viewer may move before the focus follows. A power of two.
const SLACK: i32 = 8;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Every tomb streams its chunks around each entity that has this: a camera, or a player.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct TombViewer {
    /// How far it reaches, in Bevy's units: 160 by default. In a tomb's own cells, more than
    /// [`Focus::MAX_RADIUS`] counts as that.
    pub distance: f32,
}

impl TombViewer {
    /// A viewer that reaches this far.
    pub fn new(distance: f32) -> Self {
        Self { distance }
    }
}

impl Default for TombViewer {
    fn default() -> Self {
        Self::new(160.0)
    }
}

/// A chunk with something in it to see, as a child of the tomb. It is replaced with each new mesh,
/// so `Changed<TombChunk>` tells when to make a collider with
/// [`Mesher::collider`](tomb_voxel::Mesher::collider).
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[cfg_attr(feature = "render", require(bevy::prelude::Visibility))]
pub struct TombChunk {
    position: ChunkPos,
    pub(crate) mesh: Arc<Mesh>,
}

impl TombChunk {
    /// Its place in the tomb's grid.
    pub fn position(&self) -> ChunkPos {
        self.position
    }

    /// Its quads and models, in this entity's own space.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }
}

pub(crate) fn report_edits(
    mut tombs: Query<(Entity, &mut TombWorld)>,
    mut messages: MessageWriter<TombMessage>,
) {
    for (tomb, mut world) in &mut tombs {
        let TombWorld { voxels, streamer, .. } = world.bypass_change_detection();
        for &event in voxels.events() {
            if let WorldEvent::ChunkChanged { cells, .. } = event {
                streamer.changed(voxels, cells);
            }
            messages.write(TombMessage { tomb, event: TombEvent::World(event) });
        }
        voxels.clear_events();
    }
}

pub(crate) fn start_jobs(
    mut tombs: Query<(Entity, &mut TombWorld, &GlobalTransform)>,
    viewers: Query<(&TombViewer, &GlobalTransform)>,
    mut messages: MessageWriter<TombMessage>,
) {
    for (tomb, mut world, placed) in &mut tombs {
        let world = world.bypass_change_detection();
        let foci: Vec<_> =
            viewers.iter().filter_map(|viewer| focus(world, placed, viewer)).collect();
        if foci != world.foci {
            world.streamer.set_focus(&mut world.voxels, &foci);
            (world.foci, world.loaded_is_due) = (foci, false);
        }
        while world.jobs.len() < JOBS
            && let Some(job) = world.streamer.next_job(&world.voxels)
        {
            let run = async move { WORKER.with_borrow_mut(|worker| worker.run(job)) };
            world.jobs.push(AsyncComputeTaskPool::get().spawn(run));
        }
        if world.pending() == 0 && std::mem::take(&mut world.loaded_is_due) {
            messages.write(TombMessage { tomb, event: TombEvent::Loaded });
        }
    }
}

/// `None` if either transform makes no sense, as when the tomb is scaled to nothing.
fn focus(
    world: &TombWorld,
    placed: &GlobalTransform,
    (viewer, eye): (&TombViewer, &GlobalTransform),
) -> Option<Focus> {
    let radius = viewer.distance / placed.scale().abs().min_element();
    let cell = world.cell_at_global(placed, eye.translation()) & -SLACK | (SLACK / 2);
    let is_sound = placed.affine().inverse().is_finite() && eye.translation().is_finite();
    is_sound.then(|| Focus::around(cell, (radius + SLACK as f32) as u32))
}

pub(crate) fn take_results(ecs: &mut World, tombs: &mut QueryState<(Entity, &mut TombWorld)>) {
    let mut news = Vec::new();
    for (tomb, mut world) in tombs.iter_mut(ecs) {
        let TombWorld { voxels, streamer, jobs, .. } = world.bypass_change_detection();
        jobs.retain_mut(|job| {
            check_ready(job).map(|finished| streamer.finish(voxels, finished)).is_none()
        });
        news.extend(streamer.drain_events().map(|event| (tomb, event)));
    }
    for (tomb, event) in news {
        apply(ecs, tomb, event);
    }
}

fn apply(ecs: &mut World, tomb: Entity, event: StreamEvent) {
    let Some(mut world) = ecs.get_mut::<TombWorld>(tomb) else { return };
    let world = world.bypass_change_detection();
    match event {
        StreamEvent::Meshed(position, mesh) if !mesh.is_empty() => {
            let old = world.chunks.get(&position).copied();
            show(ecs, tomb, old, TombChunk { position, mesh: Arc::new(mesh) });
        }
        StreamEvent::Meshed(position, _) | StreamEvent::Dropped(position) => {
            if let Some(chunk) = world.chunks.remove(&position) {
                // The user may have despawned it already.
                _ = ecs.try_despawn(chunk);
            }
        }
        StreamEvent::Loaded => world.loaded_is_due = true,
        _ => {}
    }
}

fn show(ecs: &mut World, tomb: Entity, old: Option<Entity>, chunk: TombChunk) {
    if let Some(mut entity) = old.and_then(|old| ecs.get_entity_mut(old).ok()) {
        entity.insert(chunk);
        return;
    }
    let position = chunk.position;
    let corner = Transform::from_translation(to_bevy(position.offset().as_vec3()));
    let entity = ecs.spawn((chunk, corner, ChildOf(tomb))).id();
    if let Some(mut world) = ecs.get_mut::<TombWorld>(tomb) {
        world.bypass_change_detection().chunks.insert(position, entity);
    }
}
