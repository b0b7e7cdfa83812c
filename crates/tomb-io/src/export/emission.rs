use tomb_core::Material;

/// The share of its own colour that a material shines with.
pub(super) fn glow(material: &Material) -> f32 {
    brightness(material.emission).into_iter().fold(0.0, f32::max)
}

/// Levels of emission as linear light. A level is a reach, so brightness grows much faster than it.
pub(super) fn brightness(emission: [u8; 3]) -> [f32; 3] {
    emission.map(|level| f32::from(u16::from(level.min(15)).pow(4)) / f32::from(15_u16.pow(4)))
}
