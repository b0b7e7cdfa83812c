//! What batches are drawn with.

use tomb_art::{Atlas, Finish, PartKind, brightness, linear};
use tomb_core::{Look, MaterialId};
use tomb_voxel::Face;

/// The look of a [`Batch`](crate::Batch). With baked light, draw its colour, times its texture, times
/// the vertex colours, and apply no light.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneMaterial {
    /// The block's name, then the number of its variant from 2 and `top` where it has several looks.
    /// Those of models start with `model`.
    pub name: String,
    /// In linear light. It is white if there is a texture.
    pub colour: [f32; 3],
    /// From 0 to 1. Under 1 it is blended.
    pub opacity: f32,
    /// Whether its back is seen too, as water's is.
    pub is_double_sided: bool,
    /// The share of its own colour that it shines with, from 0 to 1.
    pub glow: f32,
    /// Whether it is of models. Each of their quads has one colour at all four corners.
    pub is_model: bool,
    /// How it takes real lights.
    pub finish: Finish,
    pub(crate) picture: Option<(MaterialId, usize, Face)>,
}

impl SceneMaterial {
    /// Whether [`TombScene::texture`](crate::TombScene::texture) has one for it.
    pub fn is_textured(&self) -> bool {
        self.picture.is_some()
    }
}

/// The first materials. All models share them, and have their colours in their vertices.
const OF_MODELS: [(&str, PartKind, f32); 4] = [
    ("model matte", PartKind::Matte, 1.0),
    ("model metal", PartKind::Metal, 1.0),
    ("model glow", PartKind::Glowing, 1.0),
    ("model mist", PartKind::Mist, 0.06),
];

#[derive(Debug)]
pub(crate) struct MaterialTable {
    pub(crate) all: Vec<SceneMaterial>,
    /// By block and variant, the place of its sides' material and of its top's.
    places: Vec<Vec<[usize; 2]>>,
}

impl MaterialTable {
    pub(crate) fn new(atlas: &Atlas) -> Self {
        let of_models = OF_MODELS.map(|(name, kind, opacity)| SceneMaterial {
            name: name.into(),
            colour: [1.0; 3],
            opacity,
            is_double_sided: false,
            glow: f32::from(kind == PartKind::Glowing),
            finish: Finish::of_part(kind),
            is_model: true,
            picture: None,
        });
        let (mut all, mut places) = (Vec::from(of_models), Vec::new());
        for (id, block) in atlas.materials().iter() {
            let variants = atlas.variants(id).iter().enumerate();
            let variants = variants.filter(|_| matches!(block.look, Look::Block(_)));
            places.push(Vec::from_iter(variants.map(|(index, variant)| {
                let (first, is_plain) = (all.len(), variant.textures() == 0);
                let number = if index > 0 { format!(" {}", index + 1) } else { String::new() };
                let sides = [(Face::South, ""), (Face::Up, " top")];
                for (face, suffix) in sides.into_iter().take(variant.textures().max(1).into()) {
                    all.push(SceneMaterial {
                        name: format!("{}{number}{suffix}", block.name),
                        colour: if is_plain { linear(variant.colour) } else { [1.0; 3] },
                        opacity: f32::from(block.opacity) / 255.0,
                        is_double_sided: !block.is_opaque(),
                        glow: brightness(block.emission).max_element(),
                        finish: variant.finish,
                        is_model: false,
                        picture: (!is_plain).then_some((id, index, face)),
                    });
                }
                [first, all.len() - 1]
            })));
        }
        Self { all, places }
    }

    pub(super) fn of_block(&self, id: MaterialId, variant: usize, face: Face) -> usize {
        self.places[usize::from(id.index())][variant][usize::from(face.normal().y != 0)]
    }

    pub(super) fn of_part(kind: PartKind) -> usize {
        OF_MODELS.iter().position(|model| model.1 == kind).unwrap_or(0)
    }
}
