//! A theme's sun, sky and fog, as the shaders take them.

use bytemuck::{Pod, Zeroable};
use tomb_art::Atlas;
use tomb_core::{MaterialKind, Theme, theme::Colour};

use crate::lamps::Vector;

/// `Weather` in `frame.wgsl` reads it, and names its parts.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Weather([Vector; 14]);

impl Weather {
    pub(super) fn of(atlas: &Atlas) -> Self {
        let Theme { sun, sky, fog, .. } = atlas.theme();
        let mut materials = atlas.materials().iter().map(|(_, material)| material);
        let water = materials.find(|material| material.kind == MaterialKind::Water);
        let rows = [
            (sun.colour, sun.strength),
            (sun.beam, None),
            (sky.zenith, sky.stars),
            (sky.middle, None),
            (sky.horizon, fog.haze),
            (sky.sunward, None),
            (sky.light, None),
            (sky.bounce, None),
            (sky.cloud, sky.cloud_cover),
            (sky.aurora, None),
            (sky.hills, sky.hill_height),
            (fog.colour, fog.density),
            (fog.gloom, None),
            (water.map(|water| Colour(water.colour)), None),
        ];
        Self(
            rows.map(|(colour, number)| {
                linear(colour.unwrap_or_default().0, number.unwrap_or(0.0))
            }),
        )
    }
}

/// An sRGB colour in linear light, and a number with it.
pub(super) fn linear(colour: [u8; 3], number: f32) -> Vector {
    let [red, green, blue] = tomb_art::linear(colour);
    [red, green, blue, number]
}
