use tomb_core::{
    Theme, Vec3,
    theme::{Paint, Skin},
};

/// What a pattern or a model is painted with, in sRGB from 0 to 255.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colours {
    pub(crate) main: Vec3,
    pub(crate) primary: Vec3,
    pub(crate) secondary: Vec3,
    pub(crate) accent: Vec3,
    pub(crate) highlight: Vec3,
    pub(crate) metal: Vec3,
    pub(crate) dark: Vec3,
    pub(crate) dust: Vec3,
    pub(crate) cloth: Vec3,
    pub(crate) wood: Vec3,
    pub(crate) growth: Vec3,
    pub(crate) glow: Vec3,
}

impl Colours {
    pub(crate) fn of(skin: &Skin, theme: &Theme) -> Self {
        let channels = |colour: [u8; 3]| Vec3::from(colour.map(f32::from));
        let paint = |paint| {
            let colour = skin.paints.get(&paint).or(theme.paints.get(&paint));
            channels(colour.copied().unwrap_or_default().0)
        };
        Self {
            main: channels(skin.colour.map_or([150; 3], |colour| colour.0)),
            primary: paint(Paint::Primary),
            secondary: paint(Paint::Secondary),
            accent: paint(Paint::Accent),
            highlight: paint(Paint::Highlight),
            metal: paint(Paint::Metal),
            dark: paint(Paint::Dark),
            dust: paint(Paint::Dust),
            cloth: paint(Paint::Cloth),
            wood: paint(Paint::Wood),
            growth: paint(Paint::Growth),
            glow: paint(Paint::Glow),
        }
    }
}

pub(crate) fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| channel as u8)
}

/// An sRGB colour in linear light.
pub fn linear(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4).min(1.0),
    })
}

/// A material's [emission](tomb_core::Material::emission) as linear light from 0 to 1. A level is a
/// reach, so brightness grows much faster than it.
pub fn brightness(emission: [u8; 3]) -> Vec3 {
    let share = |level: u8| f32::from(u16::from(level.min(15)).pow(4)) / f32::from(15_u16.pow(4));
    emission.map(share).into()
}
