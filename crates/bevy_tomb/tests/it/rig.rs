//! A headless app, and the slow, obvious answer to which chunks it should hold.

use std::{collections::BTreeMap, thread, time::Duration};

use bevy_app::{App, Last, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tomb::{
    Tomb, TombChunk, TombEvent, TombMessage, TombPlugin, TombViewer, TombWorld,
    tomb_core::{CellBox, IVec3},
    tomb_plan::Settings,
    tomb_voxel::{ChunkPos, Light, Mesh, Mesher},
};
use bevy_transform::{TransformPlugin, prelude::*};

#[derive(Resource, Default)]
struct Heard(Vec<TombMessage>);

pub(crate) struct Rig(pub(crate) App);

pub(crate) fn tomb(seed: u64) -> Tomb {
    let mut settings = Settings::default();
    settings.maze.floors = 4;
    Tomb::new(seed).with_settings(settings)
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(prepare: impl FnOnce(&mut App)) -> Self {
        let listen = |mut messages: MessageReader<TombMessage>, mut heard: ResMut<Heard>| {
            heard.0.extend(messages.read().cloned());
        };
        let mut app = App::new();
        prepare(app.add_plugins((TaskPoolPlugin::default(), TransformPlugin)));
        app.add_plugins(TombPlugin).init_resource::<Heard>().add_systems(Last, listen).finish();
        Self(app)
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub(crate) fn viewer(&mut self, at: impl Into<Vec3>, distance: f32) -> Entity {
        self.spawn((TombViewer::new(distance), Transform::from_translation(at.into())))
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.0.world().get(entity)
    }

    pub(crate) fn edit<C>(&mut self, entity: Entity) -> Mut<'_, C>
    where
        C: Component<Mutability = bevy_ecs::component::Mutable>,
    {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn world(&self, tomb: Entity) -> &TombWorld {
        self.get(tomb).unwrap()
    }

    pub(crate) fn all<C: Component>(&mut self) -> Vec<Entity> {
        let ecs = self.0.world_mut();
        ecs.query_filtered::<Entity, With<C>>().iter(ecs).collect()
    }

    /// Runs frames until no tomb has had any work for three of them.
    pub(crate) fn settle(&mut self) {
        let mut idle = 0;
        for _ in 0..100_000 {
            self.0.update();
            let is_busy = self.all::<TombWorld>().iter().any(|&it| self.world(it).pending() > 0);
            idle = if is_busy { 0 } else { idle + 1 };
            if idle == 3 {
                return;
            }
            thread::sleep(Duration::from_millis(2));
        }
        panic!("the tombs never finish their work");
    }

    /// What has happened to a tomb since this was last asked.
    pub(crate) fn events(&mut self, tomb: Entity) -> Vec<TombEvent> {
        let heard = &mut self.0.world_mut().resource_mut::<Heard>().0;
        heard.extract_if(.., |it| it.tomb == tomb).map(|it| it.event).collect()
    }

    pub(crate) fn children<C: Component>(&self, tomb: Entity) -> Vec<(Entity, &C)> {
        let children = self.get::<Children>(tomb).into_iter().flatten();
        children.filter_map(|&child| Some((child, self.get(child)?))).collect()
    }

    pub(crate) fn chunks(&self, tomb: Entity) -> BTreeMap<ChunkPos, Mesh> {
        let children = self.children::<TombChunk>(tomb);
        let chunks: BTreeMap<_, _> =
            children.iter().map(|(_, it)| (it.position(), it.mesh().clone())).collect();
        assert_eq!(chunks.len(), children.len(), "a chunk has two entities");
        chunks
    }

    /// Each of the tomb's chunks has the mesh that one made from scratch has, and none that has
    /// something to show within `reach` cells of `cell` along each axis is missing.
    #[track_caller]
    pub(crate) fn assert_shows(&self, tomb: Entity, cell: impl Into<IVec3>, reach: i32) {
        let (world, chunks) = (self.world(tomb), self.chunks(tomb));
        assert!(!chunks.is_empty());
        let near = world.chunks_in(CellBox::cell(cell).grown([reach; 3]));
        let (mut mesher, light, mut fresh) = (Mesher::new(), Light::new(), Mesh::default());
        for position in near.chain(chunks.keys().copied()) {
            mesher.lit(world, &light, position, &mut fresh);
            let expected = Some(&fresh).filter(|it| !it.is_empty());
            assert!(chunks.get(&position) == expected, "{position:?} is wrong or missing");
        }
    }
}
