//! Meshes, their materials, and colliders.

use std::f64::consts::PI;

use serde_json::{Value, json};
use tomb_embed::{
    tomb_core::{IVec3, Vec3, theme::Colour},
    tomb_io::tomb_art::Atlas,
    tomb_scene::{
        ObjectKind, SceneObject, TombScene,
        tomb_voxel::{ChunkPos, Mesher},
    },
};
use wasm_bindgen::prelude::*;

use crate::{
    failure::{Failure, Fallible},
    tomb::Tomb,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ batch(material: number, positions: Float32Array, normals: Float32Array, uvs: Float32Array, colours: Float32Array): void }"
    )]
    pub(crate) type MeshSink;
    #[wasm_bindgen(method)]
    fn batch(
        this: &MeshSink,
        material: usize,
        positions: &[f32],
        normals: &[f32],
        uvs: &[f32],
        colours: &[f32],
    );

    #[wasm_bindgen(
        typescript_type = "{ triangles(positions: Float32Array, indices: Uint32Array): void }"
    )]
    pub(crate) type ColliderSink;
    #[wasm_bindgen(method)]
    fn triangles(this: &ColliderSink, positions: &[f32], indices: &[u32]);
}

/// A scene's chunks and then its objects, by number.
#[wasm_bindgen]
pub(crate) struct Pieces {
    chunks: Vec<ChunkPos>,
    mesher: Mesher,
}

#[wasm_bindgen]
impl Pieces {
    #[wasm_bindgen(constructor)]
    pub fn new(tomb: &Tomb) -> Fallible<Self> {
        Ok(Self { chunks: tomb.with_room()?.scene()?.chunks(), mesher: Mesher::new() })
    }

    /// Where each one is.
    pub fn places(&self, tomb: &Tomb) -> Fallible<String> {
        let chunks =
            self.chunks.iter().map(|it| place(it.offset().as_vec3(), IVec3::Z, Value::Null));
        let objects = tomb.0.scene()?.objects().iter().map(|it| {
            let index = match it.kind {
                ObjectKind::Gate(index) => index,
                ObjectKind::Container(index) | ObjectKind::Need(index) => Some(index),
                _ => None,
            };
            place(it.origin, it.facing.step(), json!({ "kind": it.kind.name(), "index": index }))
        });
        Ok(Value::from_iter(chunks.chain(objects)).to_string())
    }

    pub fn mesh(&mut self, tomb: &Tomb, number: usize, sink: &MeshSink) -> Fallible {
        let scene = tomb.0.scene()?;
        let mesh = match self.object(scene, number) {
            Some(object) => scene.object_mesh(object, &mut self.mesher),
            None => scene.mesh(self.chunks[number], &mut self.mesher),
        };
        for it in &mesh.batches {
            let [positions, normals, colours] =
                [&it.positions, &it.normals, &it.colours].map(|all| all.as_flattened());
            sink.batch(it.material, positions, normals, it.uvs.as_flattened(), colours);
        }
        Ok(())
    }

    pub fn collider(&mut self, tomb: &Tomb, number: usize, sink: &ColliderSink) -> Fallible {
        let scene = tomb.0.scene()?;
        let collider = match self.object(scene, number) {
            Some(object) => scene.object_collider(object),
            None => scene.collider(self.chunks[number], &mut self.mesher),
        };
        sink.triangles(collider.positions.as_flattened(), &collider.indices);
        Ok(())
    }
}

impl Pieces {
    fn object<'a>(&self, scene: &'a TombScene, number: usize) -> Option<&'a SceneObject> {
        scene.objects().get(number.checked_sub(self.chunks.len())?)
    }
}

fn place(origin: Vec3, ahead: IVec3, object: Value) -> Value {
    let turn = if ahead.z < 0 { PI } else { f64::from(ahead.x) * PI / 2.0 };
    json!({ "origin": origin.to_array(), "turn": turn, "object": object })
}

#[wasm_bindgen]
impl Tomb {
    pub fn materials(&self) -> Fallible<String> {
        let materials = self.with_room()?.scene()?.materials().iter().map(|it| {
            json!({
                "name": it.name,
                "colour": it.colour,
                "opacity": it.opacity,
                "doubleSided": it.is_double_sided,
                "glow": it.glow,
                "textured": it.is_textured(),
            })
        });
        Ok(Value::from_iter(materials).to_string())
    }

    /// Its RGB pixels, if it has any.
    pub fn texture(&self, material: f64, pixels_per_cell: f64) -> Fallible<Option<Vec<u8>>> {
        let scene = self.with_room()?.scene()?;
        let whole = |name, value: f64, least, most| {
            let whole = value as usize;
            let reason = || {
                format!("`{name}` is {value}, but must be a whole number from {least} to {most}")
            };
            let is_allowed = whole as f64 == value && (least..=most).contains(&whole);
            is_allowed.then_some(whole).ok_or_else(|| Failure::new(reason(), &[]))
        };
        let material = whole("material", material, 0, scene.materials().len() - 1)?;
        let pixels = whole("pixelsPerCell", pixels_per_cell, 1, 512)? as u32;
        Ok(scene.texture(&scene.materials()[material], pixels).map(|it| it.colour.into_flattened()))
    }

    pub fn sky(&self) -> String {
        let (plan, settings) = (self.0.plan(), self.0.plan().settings());
        let atlas = Atlas::new(plan.blueprint().materials(), &settings.theme);
        let (sky, sun) = (&atlas.theme().sky, &atlas.theme().sun);
        let [zenith, middle, horizon, sun] = [sky.zenith, sky.middle, sky.horizon, sun.colour]
            .map(|it| it.unwrap_or_default().to_string());
        let ground = Colour(atlas.ground()).to_string();
        let to_sun = atlas.to_sun(settings.monument.facing).to_array();
        json!({ "zenith": zenith, "middle": middle, "horizon": horizon, "sun": sun, "toSun": to_sun, "ground": ground })
            .to_string()
    }
}
