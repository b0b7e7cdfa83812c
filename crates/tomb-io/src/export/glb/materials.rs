//! glTF's materials and textures, each made when it is first used.

use std::{collections::BTreeMap, io};

use rayon::prelude::*;
use serde_json::{Value, json};
use tomb_scene::{LightMode, SceneMaterial, TombScene};

use super::{
    document::{Document, UNLIT},
    palette,
};
use crate::files::png;

/// Half of what the viewer has.
const PIXELS_PER_CELL: u32 = 64;

pub(super) struct Materials<'a> {
    scene: &'a TombScene,
    lighting: LightMode,
    /// By the place in the scene's list. With none, it is the colliders'.
    indices: BTreeMap<Option<usize>, u32>,
    /// The material of each texture, or none for the models' palette.
    textured: Vec<Option<usize>>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(scene: &'a TombScene, lighting: LightMode) -> Self {
        Self { scene, lighting, indices: BTreeMap::new(), textured: Vec::new() }
    }

    /// The index of one of the scene's materials, or of one that is never seen.
    pub(super) fn index(&mut self, place: Option<usize>, document: &mut Document) -> u32 {
        if let Some(&index) = self.indices.get(&place) {
            return index;
        }
        let index = document.materials.push(match place {
            Some(place) => self.describe(place),
            // For programs that draw a collider like any other mesh.
            None => json!({
                "name": "collider",
                "alphaMode": "MASK",
                "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0], "metallicFactor": 0 },
                "extensions": { UNLIT: {} },
            }),
        });
        self.indices.insert(place, index);
        index
    }

    fn describe(&mut self, place: usize) -> Value {
        let material @ SceneMaterial { colour, opacity, glow, finish, .. } =
            &self.scene.materials()[place];
        let mut value = json!({
            "name": material.name,
            "alphaMode": if *opacity < 1.0 { "BLEND" } else { "OPAQUE" },
            "doubleSided": material.is_double_sided,
            "pbrMetallicRoughness": {
                "baseColorFactor": [colour[0], colour[1], colour[2], opacity],
                "metallicFactor": finish.metallic(),
                "roughnessFactor": finish.roughness(),
            },
        });
        let texture = (material.is_textured() || material.is_model).then(|| {
            let source = (!material.is_model).then_some(place);
            let known = self.textured.iter().position(|&other| other == source);
            self.textured.extend(known.is_none().then_some(source));
            json!({ "index": known.unwrap_or(self.textured.len() - 1) })
        });
        // Unlit, a flame is not bleached by its own light.
        if self.lighting == LightMode::Baked || finish.style == tomb_art::Style::Glowing {
            value["extensions"] = json!({ UNLIT: {} });
        } else if *glow > 0.0 {
            value["emissiveFactor"] = json!(colour.map(|channel| channel * glow));
            value["emissiveTexture"] = json!(texture);
        }
        if let Some(texture) = texture {
            value["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        value
    }

    /// Paints and adds the textures that the materials refer to.
    pub(super) fn add_textures(&self, document: &mut Document) -> io::Result<()> {
        let paint = |&place: &Option<usize>| {
            let mut bytes = Vec::new();
            let Some(place) = place else {
                png::write_quickly([palette::SIZE; 2], &palette::pixels(), &mut bytes)?;
                return Ok(("model_colours".into(), bytes));
            };
            let material = &self.scene.materials()[place];
            let texture = self.scene.texture(material, PIXELS_PER_CELL).expect("it is textured");
            png::write_quickly([texture.size; 2], &texture.colour, &mut bytes)?;
            // Godot and Blender make a file of each picture, and name it so.
            Ok((format!("{}_{place}", identifier(&material.name)), bytes))
        };
        let pictures: Vec<_> = self.textured.par_iter().map(paint).collect::<io::Result<_>>()?;
        pictures.into_iter().for_each(|(name, png)| document.texture(&name, png));
        Ok(())
    }
}

/// A user's text with nothing left that an importer could take for a path or an instruction.
pub(super) fn identifier(text: &str) -> String {
    text.chars().take(48).map(|char| if char.is_alphanumeric() { char } else { '_' }).collect()
}
