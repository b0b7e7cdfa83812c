//! The lists that a glTF file is made of, and its buffer.

use std::{borrow::Cow, fmt::Write};

use serde_json::{Value, json};

pub(super) const UNLIT: &str = "KHR_materials_unlit";
pub(super) const LIGHTS: &str = "KHR_lights_punctual";
pub(super) const SHAPES: &str = "OMI_physics_shape";
pub(super) const BODIES: &str = "OMI_physics_body";

/// A JSON array whose items become text at once: as trees of values they would take ten times the room.
#[derive(Default)]
pub(super) struct List {
    text: String,
    length: u32,
}

impl List {
    /// Adds an object without its fields that are null, and returns its index.
    pub(super) fn push(&mut self, mut item: Value) -> u32 {
        if let Some(fields) = item.as_object_mut() {
            fields.retain(|_, field| !field.is_null());
        }
        let comma = if self.length == 0 { "" } else { "," };
        write!(self.text, "{comma}{item}").expect("a string takes any text");
        self.length += 1;
        self.length - 1
    }
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) scenes: List,
    pub(super) nodes: List,
    pub(super) meshes: List,
    pub(super) accessors: List,
    pub(super) materials: List,
    pub(super) lights: List,
    pub(super) shapes: List,
    images: List,
    textures: List,
    views: List,
    /// The bytes of each view, with their padding.
    binary: Vec<Vec<u8>>,
    binary_length: u64,
}

impl Document {
    /// Adds bytes to the buffer, and returns the index of their view. `view` has its other fields.
    pub(super) fn view(&mut self, mut bytes: Vec<u8>, mut view: Value) -> u32 {
        [view["buffer"], view["byteOffset"], view["byteLength"]] =
            [0, self.binary_length, bytes.len() as u64].map(Value::from);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.binary_length += bytes.len() as u64;
        self.binary.push(bytes);
        self.views.push(view)
    }

    /// Adds a texture that tiles. Textures are numbered in the order that they are added.
    pub(super) fn texture(&mut self, name: &str, png: Vec<u8>) {
        let view = self.view(png, json!({}));
        let image = json!({ "name": name, "bufferView": view, "mimeType": "image/png" });
        self.textures.push(json!({ "source": self.images.push(image), "sampler": 0 }));
    }

    pub(super) fn binary(&self) -> &[Vec<u8>] {
        &self.binary
    }

    pub(super) fn binary_length(&self) -> u64 {
        self.binary_length
    }

    /// The JSON in parts, so that the long lists are not copied.
    pub(super) fn json(&self) -> Vec<Cow<'_, str>> {
        const LINEAR: u32 = 9729;
        const LINEAR_MIPMAP_LINEAR: u32 = 9987;
        let generator = concat!("tomb ", env!("CARGO_PKG_VERSION"));
        let mut parts = vec![
            format!(r#"{{"asset":{},"#, json!({ "version": "2.0", "generator": generator })).into(),
            format!(r#""scene":0,"buffers":[{{"byteLength":{}}}]"#, self.binary_length).into(),
        ];
        let lists = [
            ("bufferViews", &self.views),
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

        let (mut used, mut extensions) = (vec![UNLIT], Vec::new());
        for (name, key, list) in
            [(LIGHTS, "lights", &self.lights), (SHAPES, "shapes", &self.shapes)]
        {
            if list.length > 0 {
                used.push(name);
                extensions.push(format!(r#""{name}":{{"{key}":[{}]}}"#, list.text));
            }
        }
        used.extend(used.contains(&SHAPES).then_some(BODIES));
        let (used, extensions) = (json!(used), extensions.join(","));
        parts.push(format!(r#","extensionsUsed":{used},"extensions":{{{extensions}}}}}"#).into());
        parts
    }
}
