//! Vertices and indices as glTF's primitives.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use tomb_core::Vec3;
use tomb_scene::{Batch, LightMode, Triangles};

use super::{document::Document, palette::Palette};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// The most quads in a primitive. All of them share one list of 16-bit indices, which is this long.
const MAX_QUADS: usize = 16_383;

pub(super) struct Primitives {
    lighting: LightMode,
    palette: Palette,
    /// The view of the shared indices, and their accessor for each number of quads.
    shared: u32,
    accessors: BTreeMap<usize, u32>,
}

impl Primitives {
    pub(super) fn new(lighting: LightMode, document: &mut Document) -> Self {
        let indices = Batch::indices(MAX_QUADS).flat_map(|index| (index as u16).to_le_bytes());
        let shared = document.view(indices.collect(), json!({ "target": INDICES }));
        Self { lighting, palette: Palette::new(), shared, accessors: BTreeMap::new() }
    }

    /// Baked light needs no normals. A program that wants some makes flat ones, as glTF asks.
    pub(super) fn of_batch(
        &mut self,
        batch: &Batch,
        (material, is_model): (u32, bool),
        document: &mut Document,
    ) -> Vec<Value> {
        let is_baked = self.lighting == LightMode::Baked;
        let primitive = |first: usize| {
            let range = first..(first + 4 * MAX_QUADS).min(batch.positions.len());
            let (quads, mut attributes) = (range.len() / 4, Map::new());
            let mut add =
                |name: &str, accessor: u32| attributes.insert(name.into(), accessor.into());
            add("POSITION", positions(&batch.positions[range.clone()], document));
            if !is_baked {
                add("NORMAL", floats(&batch.normals[range.clone()], json!({}), document));
            }
            if let Some(uvs) = batch.uvs.get(range.clone()) {
                add("TEXCOORD_0", floats(uvs, json!({}), document));
            }
            if is_model {
                let places = batch.colours[range].iter().step_by(4);
                let places = places.flat_map(|&colour| [self.palette.place_of(colour); 4]);
                add("TEXCOORD_0", shorts(places, document));
            } else if is_baked {
                // In 16 bits, since 8 are too few for the dark in linear light.
                let packed = |&[red, green, blue]: &[f32; 3]| {
                    [red, green, blue, 1.0].map(|channel| (channel * 65535.0) as u16)
                };
                add("COLOR_0", shorts(batch.colours[range].iter().map(packed), document));
            }
            let indices = *self.accessors.entry(quads).or_insert_with(|| {
                document.accessors.push(index_accessor(self.shared, UNSIGNED_SHORT, 6 * quads))
            });
            json!({ "attributes": attributes, "indices": indices, "material": material })
        };
        (0..batch.positions.len()).step_by(4 * MAX_QUADS).map(primitive).collect()
    }
}

/// All in one primitive, so that an importer that rounds vertices rounds a shared one alike.
pub(super) fn of_triangles(triangles: &Triangles, material: u32, document: &mut Document) -> Value {
    let indices = triangles.indices.iter();
    let (bytes, component) = match u16::try_from(triangles.positions.len()) {
        Ok(_) => (indices.flat_map(|&n| (n as u16).to_le_bytes()).collect(), UNSIGNED_SHORT),
        Err(_) => (indices.flat_map(|n| n.to_le_bytes()).collect(), UNSIGNED_INT),
    };
    let view = document.view(bytes, json!({ "target": INDICES }));
    json!({
        "indices": document.accessors.push(index_accessor(view, component, triangles.indices.len())),
        "attributes": { "POSITION": positions(&triangles.positions, document) },
        "material": material,
    })
}

fn index_accessor(view: u32, component: u32, count: usize) -> Value {
    json!({ "bufferView": view, "componentType": component, "count": count, "type": "SCALAR" })
}

fn positions(points: &[[f32; 3]], document: &mut Document) -> u32 {
    let corners = points.iter().map(|&point| Vec3::from(point));
    let [min, max] =
        corners.fold([Vec3::MAX, Vec3::MIN], |[min, max], point| [min.min(point), max.max(point)]);
    floats(points, json!({ "min": min.to_array(), "max": max.to_array() }), document)
}

fn floats<const N: usize>(vectors: &[[f32; N]], accessor: Value, document: &mut Document) -> u32 {
    let bytes = Vec::from_iter(vectors.as_flattened().iter().map(|float| float.to_le_bytes()));
    attribute(bytes.into_flattened(), (FLOAT, N), vectors.len(), accessor, document)
}

/// Shares from 0 to 1.
fn shorts<const N: usize>(vectors: impl Iterator<Item = [u16; N]>, document: &mut Document) -> u32 {
    let bytes = Vec::from_iter(vectors.map(|vector| vector.map(u16::to_le_bytes)));
    let (count, accessor) = (bytes.len(), json!({ "normalized": true }));
    attribute(
        bytes.into_flattened().into_flattened(),
        (UNSIGNED_SHORT, N),
        count,
        accessor,
        document,
    )
}

fn attribute(
    bytes: Vec<u8>,
    (component, width): (u32, usize),
    count: usize,
    mut accessor: Value,
    document: &mut Document,
) -> u32 {
    accessor["bufferView"] = document.view(bytes, json!({ "target": VERTICES })).into();
    accessor["componentType"] = component.into();
    (accessor["count"], accessor["type"]) = (count.into(), format!("VEC{width}").into());
    document.accessors.push(accessor)
}
