use tomb_core::{Look, Material, Pattern};

/// How a surface takes light, in the terms that other renderers use. Each is from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) metal: f32,
    pub(super) roughness: f32,
    /// The share of its own colour that it shines with.
    pub(super) glow: f32,
}

impl Finish {
    pub(super) const MATTE: Self = Self { metal: 0.0, roughness: 0.9, glow: 0.0 };
    /// Not wholly metal, which is black in a scene that has nothing to reflect.
    pub(super) const METAL: Self = Self { metal: 0.6, roughness: 0.35, glow: 0.0 };

    pub(super) fn of(material: &Material) -> Self {
        let finish = match material.look {
            Look::Block(Pattern::Metal | Pattern::Seals) => Self::METAL,
            Look::Block(Pattern::Waves | Pattern::Streaks) => {
                Self { roughness: 0.1, ..Self::MATTE }
            }
            Look::Block(Pattern::Granite | Pattern::Tiles) => {
                Self { roughness: 0.5, ..Self::MATTE }
            }
            _ => Self::MATTE,
        };
        Self { glow: brightness(material.emission).into_iter().fold(0.0, f32::max), ..finish }
    }
}

/// Levels of emission as linear light. A level is a reach, so brightness grows much faster than it.
pub(super) fn brightness(emission: [u8; 3]) -> [f32; 3] {
    emission.map(|level| f32::from(u16::from(level.min(15)).pow(4)) / f32::from(15_u16.pow(4)))
}
