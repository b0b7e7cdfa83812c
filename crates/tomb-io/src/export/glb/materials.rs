//! glTF's materials and textures, each made when it is first used.

use std::{collections::BTreeMap, io};

use rayon::prelude::*;
use serde_json::{Value, json};
use tomb_art::{Atlas, Finish, PartKind, linear};
use tomb_core::MaterialId;
use tomb_voxel::{Face, Quad};

use super::document::Document;
use crate::{Picture, export::emission::glow};

/// Half of what the viewer has. Textures are then about a quarter of the default tomb's file.
const PIXELS_PER_CELL: u32 = 64;

/// The faces of one variant of a material's blocks that share a texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side(MaterialId, usize, Face);

impl Side {
    pub(super) fn of(quad: &Quad, variant: usize, atlas: &Atlas) -> Self {
        let is_top = atlas.variants(quad.material)[variant].texture_of(quad.face) == Some(1);
        Self(quad.material, variant, if is_top { Face::Up } else { Face::South })
    }
}

/// What a primitive is drawn with. Colours are in sRGB.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Paint {
    Block(Side),
    /// In the colours of the vertices, as are metal and mist.
    Matte,
    Metal,
    Mist,
    Shining([u8; 3]),
    /// For programs that draw a collider like any other mesh.
    Invisible,
}

pub(super) struct Looks<'a> {
    pub(super) atlas: &'a Atlas,
    indices: BTreeMap<Paint, u32>,
    textured: Vec<Side>,
}

impl<'a> Looks<'a> {
    pub(super) fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, indices: BTreeMap::new(), textured: Vec::new() }
    }

    /// The index of a paint's material.
    pub(super) fn index(&mut self, paint: Paint, document: &mut Document) -> u32 {
        if let Some(&index) = self.indices.get(&paint) {
            return index;
        }
        let index = document.materials.push(self.describe(paint));
        self.indices.insert(paint, index);
        index
    }

    fn describe(&mut self, paint: Paint) -> Value {
        const WHITE: [f32; 3] = [1.0; 3];
        let [matte, metal] = [PartKind::Matte, PartKind::Metal].map(Finish::of_part);
        match paint {
            Paint::Block(side) => self.block(side),
            Paint::Matte => material("model matte", WHITE, 1.0, matte),
            Paint::Metal => material("model metal", WHITE, 1.0, metal),
            Paint::Mist => material("model mist", WHITE, 0.06, matte),
            Paint::Shining(colour @ [red, green, blue]) => {
                let name = format!("model glow {red:02x}{green:02x}{blue:02x}");
                // Black, or the light of its own flame would bleach it.
                let mut shining = material(&name, [0.0; 3], 1.0, matte);
                shining["emissiveFactor"] = json!(linear(colour));
                shining
            }
            Paint::Invisible => {
                let mut invisible = material("collider", WHITE, 0.0, matte);
                invisible["alphaMode"] = "MASK".into();
                invisible
            }
        }
    }

    fn block(&mut self, side: Side) -> Value {
        let (block, variant) =
            (&self.atlas.materials()[side.0], &self.atlas.variants(side.0)[side.1]);
        let (finish, is_plain) = (variant.finish, variant.textures() == 0);
        let colour = if is_plain { linear(variant.colour) } else { [1.0; 3] };
        let mut value =
            material(&self.name(side), colour, f32::from(block.opacity) / 255.0, finish);
        // Water is seen from under its surface too.
        value["doubleSided"] = (!block.is_opaque()).into();
        let texture = (!is_plain).then(|| {
            self.textured.push(side);
            json!({ "index": self.textured.len() - 1 })
        });
        if glow(block) > 0.0 {
            value["emissiveFactor"] = json!(colour.map(|channel| channel * glow(block)));
            texture.iter().for_each(|texture| value["emissiveTexture"] = texture.clone());
        }
        texture
            .into_iter()
            .for_each(|texture| value["pbrMetallicRoughness"]["baseColorTexture"] = texture);
        value
    }

    fn name(&self, Side(id, variant, face): Side) -> String {
        let number = if variant > 0 { format!(" {}", variant + 1) } else { String::new() };
        format!(
            "{}{number}{}",
            self.atlas.materials()[id].name,
            if face == Face::Up { " top" } else { "" }
        )
    }

    /// Paints and adds the textures that the materials refer to.
    pub(super) fn add_textures(&self, document: &mut Document) -> io::Result<()> {
        let paint = |&Side(id, variant, face): &Side| {
            let texture = self.atlas.variants(id)[variant].paint(face, PIXELS_PER_CELL);
            let pixel = |x, y| texture.colour[(y * texture.size + x) as usize];
            let mut png = Vec::new();
            Picture::from_fn(texture.size, texture.size, pixel).write_png(&mut png).map(|()| png)
        };
        let pictures: Vec<_> = self.textured.par_iter().map(paint).collect::<io::Result<_>>()?;
        for (&side, png) in self.textured.iter().zip(pictures) {
            // Godot and Blender make a file of each picture, and name it so.
            document.texture(&format!("{}_{}", identifier(&self.name(side)), side.0.index()), &png);
        }
        Ok(())
    }
}

fn material(name: &str, [red, green, blue]: [f32; 3], opacity: f32, finish: Finish) -> Value {
    json!({
        "name": name,
        "alphaMode": if opacity < 1.0 { "BLEND" } else { "OPAQUE" },
        "pbrMetallicRoughness": {
            "baseColorFactor": [red, green, blue, opacity],
            "metallicFactor": finish.metallic(),
            "roughnessFactor": finish.roughness(),
        },
    })
}

/// A user's text with nothing left that an importer could take for a path or an instruction.
pub(super) fn identifier(text: &str) -> String {
    text.chars().take(48).map(|char| if char.is_alphanumeric() { char } else { '_' }).collect()
}
