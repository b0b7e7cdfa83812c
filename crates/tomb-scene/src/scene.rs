use std::sync::OnceLock;

use hashbrown::HashMap;
use tomb_art::{Atlas, Texture};
use tomb_core::{BlueprintError, Body, CellBox, IVec3, MaterialError};
use tomb_nav::{NavError, NavGraph};
use tomb_plan::Plan;
use tomb_voxel::{ChunkPos, Light};

use crate::{
    LightMode, ObjectKind, SceneMaterial, SceneObject,
    blocks::Blocks,
    mesh::{lighting::Baker, materials::MaterialTable},
    objects,
    ramps::Ramps,
};

/// Why no [`TombScene`] was made. Only a plan at the limits of its format has none.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// Its table has no room for one more material.
    #[error(transparent)]
    Materials(#[from] MaterialError),
    /// It has no room for the ground around it.
    #[error(transparent)]
    Ground(#[from] BlueprintError),
    /// It is too large for a walk graph.
    #[error(transparent)]
    Navigation(#[from] NavError),
}

/// A plan, carved and ready to be meshed. Any number of threads may use it at once.
///
/// Faces against the untouched ground under the base are left out. To have ground, make the scene of
/// a plan that has its land.
#[derive(Debug)]
pub struct TombScene {
    pub(crate) blocks: Blocks,
    pub(crate) atlas: Atlas,
    pub(crate) baker: Baker,
    pub(crate) materials: MaterialTable,
    pub(crate) objects: Vec<SceneObject>,
    /// The object that a cell belongs to.
    pub(crate) owners: HashMap<IVec3, usize>,
    light: OnceLock<Light>,
    unbaked: NavGraph,
    walking: OnceLock<(NavGraph, Ramps)>,
}

impl TombScene {
    /// Carves the plan. Light and the walk graph are made when they are first needed.
    pub fn new(plan: &Plan, lighting: LightMode) -> Result<Self, SceneError> {
        let blocks = Blocks::new(plan)?;
        let atlas = Atlas::new(plan.blueprint().materials(), &plan.settings().theme);
        let objects = objects::find(&blocks);
        let cells = objects.iter().enumerate();
        let cells = cells.flat_map(|(index, it)| it.cells.iter().map(move |&cell| (cell, index)));
        // A body can stand on the highest block.
        let walked = plan.bounds().grown(IVec3::Y).intersection(CellBox::SPACE);
        Ok(Self {
            baker: Baker::new(lighting, &atlas, plan.settings().monument.facing),
            materials: MaterialTable::new(&atlas),
            owners: cells.collect(),
            unbaked: NavGraph::without_paths(Body::STANDARD, blocks.world.origin(), walked)?,
            light: OnceLock::new(),
            walking: OnceLock::new(),
            blocks,
            atlas,
            objects,
        })
    }

    /// The plan that it is of.
    pub fn plan(&self) -> &Plan {
        &self.blocks.plan
    }

    /// Each chunk that the plan's bounds meet, from the bottom up. Some have nothing in them.
    pub fn chunks(&self) -> Vec<ChunkPos> {
        self.blocks.world.chunks_in(self.plan().bounds()).collect()
    }

    /// What is not part of any chunk's mesh.
    pub fn objects(&self) -> &[SceneObject] {
        &self.objects
    }

    /// Every material that a batch may name. A tomb uses only some.
    pub fn materials(&self) -> &[SceneMaterial] {
        &self.materials.all
    }

    /// Paints a material's texture, if it has one, with 1 to 512 pixels to the metre.
    pub fn texture(&self, material: &SceneMaterial, pixels_per_cell: u32) -> Option<Texture> {
        let (id, variant, face) = material.picture?;
        Some(self.atlas.variants(id).get(variant)?.paint(face, pixels_per_cell))
    }

    /// The gate or the door in a cell.
    pub(crate) fn barrier_at(&self, cell: IVec3) -> Option<usize> {
        let is_barrier = |&index: &usize| {
            matches!(self.objects[index].kind, ObjectKind::Gate(_) | ObjectKind::Door)
        };
        self.owners.get(&cell).copied().filter(is_barrier)
    }

    pub(crate) fn light(&self) -> &Light {
        self.light.get_or_init(|| {
            let mut light = Light::new();
            // A mesh reads the light of its neighbours too.
            light.build(&self.blocks.world, self.plan().bounds().grown([ChunkPos::SIZE; 3]));
            light
        })
    }

    /// The walk graph with every gate open, and the ramps at its steps.
    pub(crate) fn walking(&self) -> &(NavGraph, Ramps) {
        self.walking.get_or_init(|| {
            let mut graph = self.unbaked.clone();
            graph.bake(&self.blocks.world, u32::MAX);
            let ramps = Ramps::at_steps(&self.blocks, &graph);
            (graph, ramps)
        })
    }
}

/// What a chunk is called in every engine, such as `chunk_0_-1_2`.
pub fn chunk_name(chunk: ChunkPos) -> String {
    let IVec3 { x, y, z } = chunk.coordinates();
    format!("chunk_{x}_{y}_{z}")
}
