use tomb_core::{Theme, Vec3, theme::Skin};

use crate::{
    Part,
    colours::{Colours, bytes},
    models,
};

/// The model of something that is not a block. It faces +z, and its boxes are in metres from the
/// middle of its soles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Figure {
    /// All but its legs.
    pub body: Vec<Part>,
    /// One of its two legs, which hangs from zero. Empty if it has none.
    pub leg: Vec<Part>,
    /// Where the left leg hangs. The right one is at the opposite x.
    pub hip: Vec3,
    /// The colour of the light that it gives, in sRGB.
    pub glow: [u8; 3],
}

impl Figure {
    pub(crate) fn new(skin: &Skin, theme: &Theme) -> Self {
        let glow = bytes(Colours::of(skin, theme).glow);
        let parts = |name: Option<_>, lift: f32| -> Vec<_> {
            let parts = name.into_iter().flat_map(|name| models::parts(name, skin, theme, glow));
            parts.map(|part| part.moved(Vec3::new(-0.5, lift, -0.5))).collect()
        };
        let leg = parts(skin.legs, 0.0);
        let top = leg.iter().map(|part| part.max.y).fold(f32::MIN, f32::max);
        let height = leg.iter().map(|part| top - part.min.y).fold(0.0, f32::max);
        let hip = Vec3::new(0.18, 1.0, 0.0) * height;
        Self { body: parts(skin.model, 0.0), leg: parts(skin.legs, -top), hip, glow }
    }
}
