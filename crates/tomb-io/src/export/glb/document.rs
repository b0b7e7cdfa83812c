//! The lists that a glTF file is made of, and the layout of its buffer.

use std::{borrow::Cow, collections::BTreeMap, fmt::Write};

use serde_json::{Map, Value, json};

use super::geometry::{self, Batch};

const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// A JSON array whose items become text at once: as trees of values they would take ten times the room.
#[derive(Default)]
pub(super) struct List {
    text: String,
    length: u32,
}

impl List {
    /// Returns the item's index.
    pub(super) fn push(&mut self, item: Value) -> u32 {
        let comma = if self.length == 0 { "" } else { "," };
        write!(self.text, "{comma}{item}").expect("a string takes any text");
        self.length += 1;
        self.length - 1
    }
}

/// Where bytes are until the file is written. The buffer has all the held ones first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    /// In the document: indices, models and pictures.
    Held,
    /// Nowhere. The caller makes them again, in the same order.
    Remade,
}

/// A range of the buffer.
struct View {
    store: Store,
    /// From the start of its store.
    offset: u64,
    length: u64,
    /// What it holds, unless that is a picture.
    target: Option<u32>,
    stride: Option<usize>,
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) nodes: List,
    pub(super) materials: List,
    pub(super) lights: List,
    pub(super) scenes: List,
    meshes: List,
    accessors: List,
    images: List,
    textures: List,
    views: Vec<View>,
    /// The accessor of the shared indices for each number of vertices.
    indices: BTreeMap<usize, u32>,
    held: Vec<u8>,
    remade: u64,
}

impl Document {
    pub(super) fn new() -> Self {
        let mut document = Self::default();
        document.hold(&geometry::indices(), Some(INDICES), None);
        document
    }

    /// Adds a mesh of batches, each with the index of its material. With no batch there is no mesh.
    pub(super) fn mesh(
        &mut self,
        name: &str,
        batches: Vec<(u32, &Batch)>,
        store: Store,
    ) -> Option<u32> {
        let primitive = |(material, batch)| self.primitive(material, batch, store);
        let primitives: Vec<_> = batches.into_iter().map(primitive).collect();
        (!primitives.is_empty())
            .then(|| self.meshes.push(json!({ "name": name, "primitives": primitives })))
    }

    fn primitive(&mut self, material: u32, batch: &Batch, store: Store) -> Value {
        let (count, stride) = (batch.vertex_count(), 4 * batch.floats_per_vertex());
        let (view, target) = (self.views.len(), Some(VERTICES));
        if store == Store::Held {
            self.hold(&batch.bytes(), target, Some(stride));
        } else {
            let (offset, length) = (self.remade, (count * stride) as u64);
            self.views.push(View { store, offset, length, target, stride: Some(stride) });
            self.remade += length;
        }
        let (mut attributes, mut offset) = (Map::new(), 0);
        for &(name, floats) in batch.attributes {
            let mut accessor = json!({
                "bufferView": view,
                "componentType": FLOAT,
                "count": count,
                "type": format!("VEC{floats}"),
            });
            if offset == 0 {
                [accessor["min"], accessor["max"]] =
                    batch.bounds().map(|corner| json!(corner.to_array()));
            } else {
                accessor["byteOffset"] = offset.into();
            }
            attributes.insert(name.into(), self.accessors.push(accessor).into());
            offset += 4 * floats;
        }
        let indices = *self.indices.entry(count).or_insert_with(|| {
            self.accessors.push(json!({
                "bufferView": 0,
                "componentType": UNSIGNED_SHORT,
                "count": count / 4 * 6,
                "type": "SCALAR",
            }))
        });
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    /// Adds a texture that tiles. Textures are numbered in the order that they are added.
    pub(super) fn texture(&mut self, name: &str, png: &[u8]) {
        let image =
            json!({ "name": name, "bufferView": self.views.len(), "mimeType": "image/png" });
        self.hold(png, None, None);
        self.textures.push(json!({ "source": self.images.push(image), "sampler": 0 }));
    }

    fn hold(&mut self, bytes: &[u8], target: Option<u32>, stride: Option<usize>) {
        let (offset, length) = (self.held.len() as u64, bytes.len() as u64);
        self.views.push(View { store: Store::Held, offset, length, target, stride });
        self.held.extend(bytes);
        self.held.resize(self.held.len().next_multiple_of(4), 0);
    }

    /// The start of the buffer.
    pub(super) fn held(&self) -> &[u8] {
        &self.held
    }

    pub(super) fn binary_length(&self) -> u64 {
        self.held.len() as u64 + self.remade
    }

    /// No more than the file will take.
    pub(super) fn bytes(&self) -> u64 {
        let lists = [&self.nodes, &self.meshes, &self.accessors];
        self.binary_length() + lists.iter().map(|list| list.text.len() as u64).sum::<u64>()
    }

    /// The JSON in parts, so that the long lists are not copied.
    pub(super) fn json(&self) -> Vec<Cow<'_, str>> {
        const LINEAR: u32 = 9729;
        const LINEAR_MIPMAP_LINEAR: u32 = 9987;
        let generator = concat!("tomb ", env!("CARGO_PKG_VERSION"));
        let mut views = List::default();
        for &View { store, offset, length, target, stride } in &self.views {
            let offset = offset + if store == Store::Held { 0 } else { self.held.len() as u64 };
            let mut view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
            target.into_iter().for_each(|target| view["target"] = target.into());
            stride.into_iter().for_each(|stride| view["byteStride"] = stride.into());
            views.push(view);
        }
        let mut parts = vec![
            format!(r#"{{"asset":{},"#, json!({ "version": "2.0", "generator": generator })).into(),
            format!(r#""scene":0,"buffers":[{{"byteLength":{}}}],"#, self.binary_length()).into(),
            r#""bufferViews":["#.into(),
            views.text.into(),
            "]".into(),
        ];
        let lists = [
            ("scenes", &self.scenes),
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("accessors", &self.accessors),
            ("materials", &self.materials),
            ("textures", &self.textures),
            ("images", &self.images),
        ];
        // glTF forbids empty arrays.
        for (name, list) in lists.into_iter().filter(|(_, list)| list.length > 0) {
            parts.extend([format!(r#","{name}":["#).into(), list.text.as_str().into(), "]".into()]);
        }
        if self.textures.length > 0 {
            let sampler = json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR });
            parts.push(format!(r#","samplers":[{sampler}]"#).into());
        }
        if self.lights.length > 0 {
            let start = r#","extensionsUsed":["KHR_lights_punctual"],"extensions":{"KHR_lights_punctual":{"lights":["#;
            parts.extend([start, &self.lights.text, "]}}"].map(Cow::from));
        }
        parts.push("}".into());
        parts
    }
}
