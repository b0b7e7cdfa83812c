//! A [`Theme`], and all that it is made of.

mod assets;
mod check;
mod land;
mod partial;
mod skin;
mod values;

use std::collections::BTreeMap;

pub use assets::{ThemeImage, VoxelModel};
pub use check::ThemeError;
pub use land::{Fog, Land, PropDesign, PropShape, Sky, Sun};
use partial::Partial;
pub use skin::{Arrangement, Paint, Skin};
pub use values::{Colour, ShortName};

use crate::{Material, MaterialKind, Model, Orientation};

/// How a tomb looks. It changes no voxel of one, and no material's name, kind or hardness.
///
/// What it leaves out stays as it is, so the default changes nothing. `tomb-art` has the built-in
/// themes, and `tomb-io` reads files.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, expecting = "a theme"))]
#[non_exhaustive]
pub struct Theme {
    /// The colours that all its patterns and models share.
    pub paints: BTreeMap<Paint, Colour>,
    /// By the material's name.
    pub materials: BTreeMap<String, Skin>,
    /// By the name of the model that a creature asks for.
    pub creatures: BTreeMap<String, Skin>,
    /// By the item's name. A block that is carried looks like its material.
    pub items: BTreeMap<String, Skin>,
    /// The sun.
    pub sun: Sun,
    /// The sky.
    pub sky: Sky,
    /// The air.
    pub fog: Fog,
    /// The land.
    pub land: Land,
    /// What is scattered over the land, by its kind.
    pub props: BTreeMap<ShortName, PropDesign>,
    /// Patterns of its own. Serde leaves them out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub images: BTreeMap<ShortName, ThemeImage>,
    /// Models of its own. Serde leaves them out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub models: BTreeMap<ShortName, VoxelModel>,
}

impl Theme {
    /// What it gives, and for the rest what `base` gives, key by key.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        Self {
            paints: self.paints.merged(&base.paints),
            materials: by_key(&self.materials, &base.materials, Skin::over),
            creatures: by_key(&self.creatures, &base.creatures, Skin::over),
            items: by_key(&self.items, &base.items, Skin::over),
            sun: self.sun.merged(&base.sun),
            sky: self.sky.merged(&base.sky),
            fog: self.fog.merged(&base.fog),
            land: self.land.merged(&base.land),
            props: by_key(&self.props, &base.props, PropDesign::merged),
            images: self.images.merged(&base.images),
            models: self.models.merged(&base.models),
        }
    }

    /// Gives a material the skin that it has for its name, if any.
    pub fn apply(&self, material: &mut Material) {
        if let Some(skin) = self.materials.get(&material.name) {
            skin.apply(material);
        }
    }

    /// The material that a skin of this name makes by itself, for props.
    pub fn own_material(&self, name: &str) -> Option<Material> {
        let skin = self.materials.get(name)?;
        let mut material = Material::new(name, skin.kind.unwrap_or(MaterialKind::Solid));
        material.opacity = skin.opacity.unwrap_or(material.opacity);
        if let Some(model) = skin.model {
            material = material.with_model(Model::named(model, Orientation::Random), [150; 3]);
        }
        skin.apply(&mut material);
        Some(material)
    }

    /// Every skin and variant, with the keys that lead to it.
    pub fn skins(&self) -> impl Iterator<Item = (Vec<String>, &Skin)> {
        let tables = [
            ("materials", &self.materials),
            ("creatures", &self.creatures),
            ("items", &self.items),
        ];
        let named = tables.into_iter().flat_map(|(table, skins)| {
            skins.iter().map(move |(name, skin)| (vec![table.to_owned(), name.clone()], skin))
        });
        named.flat_map(|(keys, skin)| {
            let whole = (keys.clone(), skin);
            let variants =
                skin.variants.iter().flatten().enumerate().map(move |(index, variant)| {
                    ([&keys[..], &["variants".into(), index.to_string()]].concat(), variant)
                });
            std::iter::once(whole).chain(variants)
        })
    }
}

fn by_key<K: Ord + Clone, V: Clone>(
    own: &BTreeMap<K, V>,
    base: &BTreeMap<K, V>,
    over: fn(&V, &V) -> V,
) -> BTreeMap<K, V> {
    let merged = |(key, value): (&K, &V)| {
        (key.clone(), base.get(key).map_or_else(|| value.clone(), |old| over(value, old)))
    };
    base.clone().into_iter().chain(own.iter().map(merged)).collect()
}
