//! A level as plain data. This is all of the slow work, and it never calls Godot.

use std::collections::BTreeMap;

use tomb_art::Texture;
use tomb_embed::{
    EmbedError, EmbeddedTomb, TombSource,
    tomb_core::Vec3,
    tomb_game,
    tomb_plan::Plan,
    tomb_scene::{
        LightMode, NavLink, NavMesh, NavRegion, SceneMaterial, SceneMesh, SceneObject, TombScene,
        Triangles, Volume, chunk_name, tomb_voxel::Mesher,
    },
};

const PIXELS_PER_CELL: u32 = 64;

/// The node's properties.
#[derive(Clone, PartialEq)]
pub(crate) struct Request {
    pub(crate) seed: String,
    pub(crate) preset: String,
    pub(crate) theme: String,
    pub(crate) settings: String,
    pub(crate) land: bool,
}

/// One node, or a few small ones.
pub(crate) enum Piece {
    Material(usize, SceneMaterial, Option<Texture>),
    Chunk { name: String, offset: Vec3, mesh: SceneMesh, collider: Triangles },
    Object(SceneObject, SceneMesh, Triangles),
    Volume(Volume),
    Markers,
    Links(Vec<NavLink>),
    Region(NavRegion),
}

pub(crate) struct Baked {
    pub(crate) plan: Plan,
    pub(crate) info: String,
    /// Materials and gates come before what uses them.
    pub(crate) pieces: Vec<Piece>,
}

impl Request {
    pub(crate) fn bake(&self) -> Result<Baked, EmbedError> {
        let mut source = TombSource::default();
        (source.preset, source.theme, source.settings) =
            (&self.preset, &self.theme, &self.settings);
        let tomb = EmbeddedTomb::new(self.seed.as_str(), &source)?;
        let plan = tomb.plan_with_nests()?;
        let plan = if self.land { tomb_game::with_land(plan)? } else { plan.clone() };
        let (scene, mut mesher) = (TombScene::new(&plan, LightMode::Baked)?, Mesher::new());

        let (mut pieces, mut used) = (Vec::new(), BTreeMap::new());
        let mut noted = |mesh: SceneMesh| {
            used.extend(
                mesh.batches.iter().map(|it| (it.material, &scene.materials()[it.material])),
            );
            mesh
        };
        for chunk in scene.chunks() {
            pieces.push(Piece::Chunk {
                name: chunk_name(chunk),
                offset: chunk.offset().as_vec3(),
                mesh: noted(scene.mesh(chunk, &mut mesher)),
                collider: scene.collider(chunk, &mut mesher),
            });
        }
        for object in scene.objects() {
            let mesh = noted(scene.object_mesh(object, &mut mesher));
            pieces.push(Piece::Object(object.clone(), mesh, scene.object_collider(object)));
        }
        pieces.extend(scene.volumes().into_iter().map(Piece::Volume));
        let NavMesh { regions, links, .. } = scene.navmesh();
        pieces.extend([Piece::Markers, Piece::Links(links)]);
        // A chunk's region comes last, and is the one that the node waits for.
        pieces.extend(regions.into_iter().rev().map(Piece::Region));
        let materials = used.into_iter().map(|(place, material)| {
            Piece::Material(place, material.clone(), scene.texture(material, PIXELS_PER_CELL))
        });
        let pieces = materials.chain(pieces).collect();
        Ok(Baked { info: tomb.info()?, pieces, plan })
    }
}
