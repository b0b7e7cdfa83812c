use crate::{Atlas, PartKind, Texture};

/// The roughness of the glossiest surface.
const LEAST_ROUGH: f32 = 0.2;
/// A true metal is black in a scene that has nothing to reflect.
const MOST_METALLIC: f32 = 0.6;

/// What a renderer has to do about a surface besides colouring and lighting it. `style as u8` is
/// its number in [`wgsl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Nothing.
    Solid,
    /// Sand or snow, whose risers look best lit as the slope that they stand for.
    Drift,
    /// Still water, which ripples.
    Liquid,
    /// Water that streams down.
    Falling,
    /// It gives its own light, from between the plates of crust in its texture's relief.
    Lava,
    /// It gives its own light, evenly.
    Glowing,
    /// A flame, to be drawn as a sprite.
    Flame,
    /// A cloud of mist, to be drawn as a sprite.
    Mist,
}

impl Style {
    /// Whether it has no faces of its own, and is drawn on a rectangle that turns to the camera.
    pub fn is_sprite(self) -> bool {
        matches!(self, Self::Flame | Self::Mist)
    }
}

/// How a surface takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finish {
    /// From 0 for stone to 255 for metal.
    pub metal: u8,
    /// From 0 for a dull surface to 255 for a wet one.
    pub gloss: u8,
    /// What else it needs.
    pub style: Style,
}

impl Finish {
    pub(crate) const STONE: Self = Self::new(0, 10, Style::Solid);

    pub(crate) const fn new(metal: u8, gloss: u8, style: Style) -> Self {
        Self { metal, gloss, style }
    }

    /// The finish of a part of a model.
    pub fn of_part(kind: PartKind) -> Self {
        let (metal, gloss, style) = match kind {
            PartKind::Matte => (0, 60, Style::Solid),
            PartKind::Metal => (255, 200, Style::Solid),
            PartKind::Glowing => (0, 0, Style::Glowing),
            PartKind::Flame => (0, 0, Style::Flame),
            PartKind::Mist => (0, 0, Style::Mist),
        };
        Self { metal, gloss, style }
    }

    /// The metallic factor of a physically based material, from 0 to 1.
    pub fn metallic(self) -> f32 {
        MOST_METALLIC * f32::from(self.metal) / 255.0
    }

    /// The perceptual roughness of a physically based material, from 0 to 1.
    pub fn roughness(self) -> f32 {
        1.0 - (1.0 - LEAST_ROUGH) * f32::from(self.gloss) / 255.0
    }
}

/// WGSL source with a constant for each [`Style`], such as `LAVA`, and the functions that animate
/// water, lava, fire and mist. It has no bindings.
pub fn wgsl() -> String {
    use Style::*;
    let styles = [Solid, Drift, Liquid, Falling, Lava, Glowing, Flame, Mist].map(|style| {
        format!("const {}: u32 = {};\n", format!("{style:?}").to_uppercase(), style as u8)
    });
    let (untextured, cells) = (Atlas::MAX_LAYERS, Texture::CELLS);
    format!(
        "{}const UNTEXTURED: u32 = {untextured};\nconst CELLS_PER_TEXTURE: f32 = {cells};\n\
         const LEAST_ROUGH: f32 = {LEAST_ROUGH};\nconst MOST_METALLIC: f32 = {MOST_METALLIC};\n{}",
        styles.concat(),
        include_str!("effects.wgsl"),
    )
}
