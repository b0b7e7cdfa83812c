use std::collections::BTreeMap;

use glam::IVec3;

use super::{
    Colour, ShortName,
    partial::{Partial, partial},
};
use crate::{Look, Material, MaterialKind, Model, Pattern};

/// A colour that built-in patterns and models use beside their material's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Paint {
    /// The first colour of ornament.
    Primary,
    /// The second.
    Secondary,
    /// The third.
    Accent,
    /// Bright details, such as stars.
    Highlight,
    /// Precious metal.
    Metal,
    /// Iron, and soot.
    Dark,
    /// What gathers on floors and in joints.
    Dust,
    /// Cloth and bone.
    Cloth,
    /// Wood and dead leaves.
    Wood,
    /// What overgrows stone, such as moss or frost.
    Growth,
    /// Eyes and embers, which shine.
    Glow,
}

/// How a material's variants are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Arrangement {
    /// Each patch draws one by weight.
    #[default]
    Weight,
    /// Level bands that repeat, from the ground up.
    Stripe,
    /// Patches take turns along each axis.
    Checker,
    /// Level bands from the ground down. The first goes on upward, and the last downward.
    Depth,
}

partial! {
    /// The look of a material, of one of its variants, of a creature or of an item.
    Skin {
        /// What the HUD calls it.
        word: Option<String>,
        /// Its block in a Minecraft schematic, such as `oak_log[axis=y]`.
        minecraft: Option<String>,
        /// `Solid` or `Decor`, for a material that only the theme's props are made of.
        kind: Option<MaterialKind>,
        /// A block's pattern or image.
        pattern: Option<ShortName>,
        /// Another for its top and bottom.
        top: Option<ShortName>,
        /// What grows over the pattern.
        overlay: Option<ShortName>,
        /// How much of it that covers, from 0 to 1.
        cover: Option<f32>,
        /// A model.
        model: Option<ShortName>,
        /// The model of each of a creature's two legs.
        legs: Option<ShortName>,
        /// The size of a model against its usual one, or the blocks that an image spans.
        scale: Option<f32>,
        /// The colours of a voxel model that shine.
        glowing: Option<Vec<Colour>>,
        /// The colour of a voxel model that stands for its flame.
        flame: Option<Colour>,
        /// The main colour.
        colour: Option<Colour>,
        /// The other colours, where they are not the theme's.
        paints: BTreeMap<Paint, Colour>,
        /// From 0 for stone to 1 for metal.
        metal: Option<f32>,
        /// From 0 for a dull block to 1 for a wet one.
        gloss: Option<f32>,
        /// [`Material::opacity`], for a block that is translucent.
        opacity: Option<u8>,
        /// [`Material::emission`].
        emission: Option<[u8; 3]>,
        /// What is drawn in its place, by position. Each takes from it what it leaves out.
        variants: Option<Vec<Skin>>,
        /// How they are laid out.
        arrange: Option<Arrangement>,
        /// Cells along the edge of a patch of one variant.
        patch: Option<u8>,
        /// How often a variant is drawn, against the others.
        weight: Option<u8>,
        /// How thick a variant's band is.
        layers: Option<u16>,
    }
}

impl Skin {
    /// What it gives, and for the rest what `base` gives. A new pattern or model does not take what
    /// went with the old one, and new variants do not take the old arrangement.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        let mut base = base.clone();
        let is_new = |own: Option<ShortName>, old| own.is_some() && own != old;
        if is_new(self.pattern, base.pattern) || is_new(self.model, base.model) {
            let Self { word, minecraft, kind, colour, paints, opacity, emission, .. } = base;
            base = Self {
                word,
                minecraft,
                kind,
                colour,
                paints,
                opacity,
                emission,
                ..Self::default()
            };
        }
        if self.variants.is_some() {
            (base.arrange, base.patch) = (None, None);
        }
        self.merged(&base)
    }

    /// The index of the variant in a cell, which is counted from the world's origin.
    pub fn variant_at(&self, cell: IVec3) -> usize {
        let Some(variants @ [_, _, ..]) = self.variants.as_deref() else { return 0 };
        let patch = cell.div_euclid(IVec3::splat(self.patch.unwrap_or(1).max(1).into()));
        let share =
            |skin: &Self| i64::from(skin.layers.or(skin.weight.map(u16::from)).unwrap_or(1));
        let total = variants.iter().map(share).sum::<i64>().max(1);
        let mut left = match self.arrange.unwrap_or_default() {
            Arrangement::Weight => (scrambled(patch) * total) >> 32,
            Arrangement::Stripe => i64::from(cell.y).rem_euclid(total),
            Arrangement::Checker => {
                patch.to_array().map(i64::from).iter().sum::<i64>().rem_euclid(total)
            }
            Arrangement::Depth => -1 - i64::from(cell.y),
        };
        let is_reached = |skin| {
            left -= share(skin);
            left < 0
        };
        variants.iter().position(is_reached).unwrap_or(variants.len() - 1)
    }

    /// Gives a material its pattern or model, colour, opacity and emission, if it suits that.
    pub fn apply(&self, material: &mut Material) {
        if self.misfit(material).is_some() {
            return;
        }
        material.look = match (material.look, self.pattern, self.model) {
            (Look::Block(_), Some(name), _) => Look::Block(Pattern::named(name)),
            (Look::Model(old), _, Some(name)) => Look::Model(Model::named(name, old.orientation())),
            (look, ..) => look,
        };
        material.colour = self.colour.map_or(material.colour, |colour| colour.0);
        material.opacity = self.opacity.unwrap_or(material.opacity);
        material.emission = self.emission.unwrap_or(material.emission);
    }

    /// The key that would change what a material hides, and why it may not. Creatures see and spawn
    /// by that.
    pub(super) fn misfit(&self, material: &Material) -> Option<(&'static str, &'static str)> {
        let is_clear = |opacity| opacity < u8::MAX;
        Some(match material.look {
            Look::Invisible => (self.given().next()?, "this material is not drawn"),
            Look::Block(_) if self.model.is_some() => {
                ("model", "this material is a block, and takes a `pattern`")
            }
            Look::Model(_) if self.pattern.is_some() => {
                ("pattern", "this material is not a whole block, and takes a `model`")
            }
            _ if self.opacity.is_some_and(|new| is_clear(new) != is_clear(material.opacity)) => {
                ("opacity", "what is opaque stays at 255, and what is translucent stays under that")
            }
            _ => return None,
        })
    }
}

/// 32 even bits for each cell.
fn scrambled(cell: IVec3) -> i64 {
    let mix = |word: u64, axis: i32| {
        let word = (word ^ u64::from(axis as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    (cell.to_array().into_iter().fold(1, mix) >> 32) as i64
}
