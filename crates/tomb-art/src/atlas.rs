use std::collections::BTreeMap;

use tomb_core::{Facing, IVec3, MaterialId, Materials, Theme, Vec3, theme::Skin};
use tomb_voxel::Face;

use crate::{Figure, Texture, Variant, completed, themes::creatures_by_model, variant::skin_of};

/// All that it takes to draw a table of materials in a theme: each material's variants, their textures
/// as the layers of one array, and the figures of creatures and items.
///
/// A variant with no layer is drawn in its plain colour: one whose pattern is `Plain`, or one that
/// came after the array was [full](Self::MAX_LAYERS).
#[derive(Clone, Debug)]
pub struct Atlas {
    materials: Materials,
    theme: Theme,
    /// For each material, what picks among its variants, and those.
    looks: Vec<(Skin, Vec<Variant>)>,
    /// What each layer shows: a material, the index of its variant, and a face.
    pictures: Vec<(MaterialId, usize, Face)>,
    creatures: BTreeMap<String, Figure>,
    items: BTreeMap<String, Figure>,
}

impl Atlas {
    /// The most layers. Every graphics API takes an array of this many.
    pub const MAX_LAYERS: u8 = u8::MAX;

    /// Numbers the layers, and paints none of them. Pass the theme that the table is in, such as a
    /// plan's: each material is drawn with its own pattern or model, and the theme adds the rest.
    pub fn new(materials: &Materials, theme: &Theme) -> Self {
        let (theme, mut pictures, mut looks) = (completed(theme), Vec::new(), Vec::new());
        for (id, material) in materials.iter() {
            let skin = skin_of(material, &theme);
            let mut skins: Vec<_> =
                skin.variants.iter().flatten().map(|it| it.over(&skin)).collect();
            skins.extend(skins.is_empty().then(|| skin.clone()));
            let mut variants: Vec<_> =
                skins.iter().map(|skin| Variant::new(material, skin, &theme)).collect();
            for (index, variant) in variants.iter_mut().enumerate() {
                let faces = &[Face::South, Face::Up][..variant.textures().into()];
                if pictures.len() + faces.len() <= Self::MAX_LAYERS.into() {
                    variant.layer = Some(pictures.len() as u8);
                    pictures.extend(faces.iter().map(|&face| (id, index, face)));
                }
            }
            looks.push((skin, variants));
        }
        let figure = |(name, skin): (&str, &Skin)| (name.to_owned(), Figure::new(skin, &theme));
        let [creatures, items] = [&theme.creatures, &theme.items]
            .map(|skins| skins.iter().map(|(name, skin)| (name.as_str(), skin)));
        let creatures = creatures_by_model().into_iter().chain(creatures).map(figure).collect();
        let items = items.map(figure).collect();
        Self { materials: materials.clone(), theme, looks, pictures, creatures, items }
    }

    /// The table that it was made for.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Its theme, [completed].
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Whether it is the atlas of this table and theme.
    pub fn is_for(&self, materials: &Materials, theme: &Theme) -> bool {
        self.materials == *materials && self.theme == completed(theme)
    }

    /// The ways in which a material is drawn: one or more. An id that the table lacks counts as
    /// `untouched`.
    pub fn variants(&self, material: MaterialId) -> &[Variant] {
        &self.look(material).1
    }

    /// The index of the one in a cell, which is counted from the world's origin.
    pub fn variant_at(&self, material: MaterialId, cell: impl Into<IVec3>) -> usize {
        self.look(material).0.variant_at(cell.into())
    }

    fn look(&self, material: MaterialId) -> &(Skin, Vec<Variant>) {
        self.looks.get(usize::from(material.index())).unwrap_or(&self.looks[0])
    }

    /// How many layers there are.
    pub fn layers(&self) -> u8 {
        self.pictures.len() as u8
    }

    /// Paints a layer, if there is one of this number, as [`Variant::paint`] does.
    pub fn paint(&self, layer: u8, pixels_per_cell: u32) -> Option<Texture> {
        let &(id, variant, face) = self.pictures.get(usize::from(layer))?;
        Some(self.variants(id)[variant].paint(face, pixels_per_cell))
    }

    /// The figure of a creature, by the name of its model.
    pub fn creature(&self, name: &str) -> Option<&Figure> {
        self.creatures.get(name)
    }

    /// The figure of an item.
    pub fn item(&self, name: &str) -> Option<&Figure> {
        self.items.get(name)
    }

    /// The way to the sun, at unit length, from a tomb whose entrance faces `front`.
    pub fn to_sun(&self, front: Facing) -> Vec3 {
        let (sun, out) = (&self.theme.sun, front.step().as_vec3());
        let [(rise, run), (aside, ahead)] = [sun.height, sun.bearing]
            .map(|degrees| libm::sincosf(degrees.unwrap_or_default().to_radians()));
        (out * ahead + out.cross(Vec3::Y) * aside) * run + Vec3::Y * rise
    }

    /// The colour of the land from afar, in sRGB.
    pub fn ground(&self) -> [u8; 3] {
        self.theme.materials["sand"].colour.unwrap_or_default().0
    }

    /// What the theme calls a material or an item. By default it is the name, with spaces.
    pub fn word(&self, name: &str) -> String {
        let skin = self.theme.materials.get(name).or(self.theme.items.get(name));
        skin.and_then(|skin| skin.word.clone()).unwrap_or_else(|| name.replace('_', " "))
    }
}
