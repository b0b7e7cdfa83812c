use tomb_core::{Look, MaterialId, Materials, Pattern};
use tomb_voxel::Face;

use crate::{Texture, texture};

/// Numbers the textures that a table of materials needs, as the layers of one array.
///
/// A material with no layer is drawn in its plain colour: one whose pattern is `Plain`, or one that
/// came after the array was [full](Self::MAX_LAYERS).
#[derive(Clone, Debug)]
pub struct Atlas {
    materials: Materials,
    /// What each layer shows.
    pictures: Vec<(MaterialId, Face)>,
    /// For each material, the layers of its sides and of its top and bottom.
    layers: Vec<[Option<u8>; 2]>,
}

impl Atlas {
    /// The most layers. Every graphics API takes an array of this many.
    pub const MAX_LAYERS: u8 = u8::MAX;

    /// Numbers the layers. It paints none of them.
    pub fn new(materials: &Materials) -> Self {
        let mut pictures = Vec::new();
        let mut add = |id, face| {
            let layer =
                u8::try_from(pictures.len()).ok().filter(|&layer| layer < Self::MAX_LAYERS)?;
            pictures.push((id, face));
            Some(layer)
        };
        let layers = (materials.iter())
            .map(|(id, material)| match material.look {
                Look::Block(Pattern::Plain) => [None; 2],
                Look::Block(_) if Texture::differs_on_top(material) => {
                    [add(id, Face::South), add(id, Face::Up)]
                }
                Look::Block(_) => [add(id, Face::South); 2],
                _ => [None; 2],
            })
            .collect();
        Self { materials: materials.clone(), pictures, layers }
    }

    /// The table that it was made for.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// How many layers there are.
    pub fn layers(&self) -> u8 {
        self.pictures.len() as u8
    }

    /// The layer for one face of a material's blocks.
    pub fn layer(&self, material: MaterialId, face: Face) -> Option<u8> {
        self.layers.get(usize::from(material.index()))?[usize::from(face.normal().y != 0)]
    }

    /// Paints a layer, if there is one of this number, as [`texture`] does.
    pub fn paint(&self, layer: u8, pixels_per_cell: u32) -> Option<Texture> {
        let &(id, face) = self.pictures.get(usize::from(layer))?;
        Some(texture(&self.materials[id], face, pixels_per_cell))
    }
}
