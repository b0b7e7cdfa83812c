//! What a theme says of the world around the tomb.

use super::{
    Colour,
    partial::{Partial, partial},
};
use crate::CellBox;

partial! {
    /// The sun, or the moon.
    Sun {
        /// The colour of its light.
        colour: Option<Colour>,
        /// How bright it is, from 0 to 4. At 1 it is a late afternoon.
        strength: Option<f32>,
        /// Degrees over the horizon, from 1 to 89.
        height: Option<f32>,
        /// Degrees round from the way that the entrance faces, from -180 to 180.
        bearing: Option<f32>,
        /// The colour of the beam in the shaft.
        beam: Option<Colour>,
    }
}

partial! {
    /// The sky, and what lies along the horizon.
    Sky {
        /// Straight up.
        zenith: Option<Colour>,
        /// A little over the horizon.
        middle: Option<Colour>,
        /// The horizon, and the haze.
        horizon: Option<Colour>,
        /// The horizon toward the sun.
        sunward: Option<Colour>,
        /// The light that falls from it into the shade.
        light: Option<Colour>,
        /// The light that the ground throws back.
        bounce: Option<Colour>,
        /// The clouds.
        cloud: Option<Colour>,
        /// How much they cover, from 0 to 1.
        cloud_cover: Option<f32>,
        /// How bright the stars are, from 0 to 1.
        stars: Option<f32>,
        /// The foot of the aurora. Black is none.
        aurora: Option<Colour>,
        /// The far hills.
        hills: Option<Colour>,
        /// Their height, from 0 to 8. At 1 they are dunes.
        hill_height: Option<f32>,
    }
}

partial! {
    /// The air.
    Fog {
        /// How thick the haze is outside, from 0 to 100. At 1 it is a clear day.
        haze: Option<f32>,
        /// What things fade to inside.
        colour: Option<Colour>,
        /// How fast they do, from 0 to 10. At 1 half is lost in about 40 m.
        density: Option<f32>,
        /// The colour of the least light, which is everywhere.
        gloom: Option<Colour>,
    }
}

partial! {
    /// The land as a whole.
    Land {
        /// What the HUD calls it.
        word: Option<String>,
        /// How many props it gets for each that the settings ask for, from 0 to 16.
        density: Option<f32>,
    }
}

partial! {
    /// A kind of prop.
    PropDesign {
        /// How often it is drawn, against the others: 0 to 100.
        weight: Option<u8>,
        /// Its blocks. Later ones paint over earlier ones.
        shapes: Option<Vec<PropShape>>,
        /// The most cells by which one is taller than its shapes, from 0 to 8.
        stretch: Option<u8>,
        /// Whether it may stand on a slope.
        on_slopes: Option<bool>,
    }
}

/// A box of a prop that faces south. The cell zero is over the ground in its middle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "a table"))]
#[non_exhaustive]
pub struct PropShape {
    /// The name of one of the planner's materials, or of the theme's own.
    pub material: String,
    /// The cell in one corner.
    pub from: [i8; 3],
    /// The cell in the opposite corner.
    pub to: [i8; 3],
    /// Whether it is the ellipsoid in that box.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub round: bool,
}

impl PropShape {
    /// All that a prop may cover, before it is stretched.
    pub const SPACE: CellBox =
        CellBox { min: glam::IVec3::new(-12, -2, -12), max: glam::IVec3::new(13, 24, 13) };

    /// A box between two cells, which it includes.
    pub fn new(material: impl Into<String>, from: [i8; 3], to: [i8; 3]) -> Self {
        Self { material: material.into(), from, to, round: false }
    }

    /// Its box.
    pub fn cells(&self) -> CellBox {
        CellBox::cell(self.from.map(i32::from)).union(CellBox::cell(self.to.map(i32::from)))
    }
}
