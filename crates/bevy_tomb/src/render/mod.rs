//! Draws the chunks.

mod material;
mod meshes;
mod textures;

use std::sync::Arc;

use bevy::{
    light::NotShadowCaster,
    pbr::PbrPlugin,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use material::TombMaterial;
use textures::{TextureCache, TextureSet};
use tomb_voxel::Detail;

use crate::{TombChunk, TombSystems, TombWorld, streaming};

pub(crate) fn build(app: &mut App) {
    // One build may serve as the game and as its server, which has nothing to draw with.
    let ecs = app.world();
    if ecs.contains_resource::<Assets<Mesh>>()
        && ecs.contains_resource::<Assets<Image>>()
        && ecs.contains_resource::<Assets<Shader>>()
    {
        let draw = (textures::paint, draw_chunks).chain().after(streaming::take_results);
        let cache = TextureCache::new(app);
        app.add_plugins(material::plugin)
            .insert_resource(cache)
            .add_systems(PreUpdate, draw.in_set(TombSystems::Spawn));
    }
}

pub(crate) fn check_order(app: &App) {
    if app.is_plugin_added::<PbrPlugin>() && !app.world().contains_resource::<TextureCache>() {
        log::error!("no tomb will be drawn: add `TombPlugin` after `DefaultPlugins`");
    }
}

/// What a chunk was last asked to show.
#[derive(Component)]
struct Drawing {
    mesh: Arc<tomb_voxel::Mesh>,
    textures: Arc<TextureSet>,
    /// Makes the opaque and the translucent mesh. `None` once they are on show.
    building: Option<Task<[Option<Mesh>; 2]>>,
}

/// The children that draw a chunk. Any others are the user's.
#[derive(Component)]
struct Layers(Vec<Entity>);

fn draw_chunks(
    mut commands: Commands,
    mut tombs: Query<&mut TombWorld>,
    mut chunks: Query<(Entity, &TombChunk, Option<&mut Drawing>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    cache: Res<TextureCache>,
) {
    for mut world in tombs.iter_mut().filter(|world| is_drawn(world)) {
        let world = world.bypass_change_detection();
        world.undrawn = world.chunks.len();
        let Some(textures) = cache.get(world) else { continue };
        world.undrawn = 0;
        let mut own = chunks.iter_many_mut(world.chunks.values());
        while let Some((entity, chunk, drawing)) = own.fetch_next() {
            let is_current = |drawing: &Mut<Drawing>| {
                Arc::ptr_eq(&drawing.mesh, &chunk.mesh) && Arc::ptr_eq(&drawing.textures, textures)
            };
            let Some(mut drawing) = drawing.filter(is_current) else {
                commands.entity(entity).try_insert(Drawing::start(chunk, textures));
                world.undrawn += 1;
                continue;
            };
            if let Some(built) = drawing.building.as_mut().and_then(check_ready) {
                drawing.building = None;
                let handles = built.map(|layer| layer.map(|mesh| meshes.add(mesh)));
                commands.entity(entity).queue_silenced(swap_layers(handles, textures.clone()));
            }
            world.undrawn += usize::from(drawing.building.is_some());
        }
    }
}

fn is_drawn(world: &TombWorld) -> bool {
    world.source.detail == Detail::LitMeshes
}

impl Drawing {
    fn start(chunk: &TombChunk, textures: &Arc<TextureSet>) -> Self {
        let (copy, atlas) = (chunk.clone(), textures.look.atlas.clone());
        let task = AsyncComputeTaskPool::get().spawn(async move { meshes::of(&copy, &atlas) });
        Self { mesh: chunk.mesh.clone(), textures: textures.clone(), building: Some(task) }
    }
}

fn swap_layers(
    [opaque, translucent]: [Option<Handle<Mesh>>; 2],
    textures: Arc<TextureSet>,
) -> impl FnOnce(EntityWorldMut) {
    let layer =
        |mesh, material: &Handle<TombMaterial>| (Mesh3d(mesh), MeshMaterial3d(material.clone()));
    move |mut chunk| {
        let old = chunk.take::<Layers>().map_or(Vec::new(), |layers| layers.0);
        chunk.world_scope(|ecs| old.into_iter().for_each(|layer| _ = ecs.try_despawn(layer)));
        let mut new = Vec::new();
        chunk.with_children(|chunk| {
            new.extend(opaque.map(|mesh| chunk.spawn(layer(mesh, &textures.opaque)).id()));
            let clear =
                translucent.map(|mesh| (layer(mesh, &textures.translucent), NotShadowCaster));
            new.extend(clear.map(|bundle| chunk.spawn(bundle).id()));
        });
        chunk.insert(Layers(new));
    }
}
