use tomb_core::{Look, Material, Pattern};

use super::PartKind;

/// What a renderer has to do about a surface besides colouring and lighting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Nothing.
    Solid,
    /// Sand, whose risers look best lit as the slope that they stand for.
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
    /// The finish of a material's blocks.
    pub fn of_block(material: &Material) -> Self {
        let (metal, gloss, style) = match material.look {
            Look::Block(Pattern::Metal | Pattern::Seals) => (255, 200, Style::Solid),
            Look::Block(Pattern::Waves) => (0, 255, Style::Liquid),
            Look::Block(Pattern::Crust) => (0, 0, Style::Lava),
            Look::Block(Pattern::Streaks) => (0, 0, Style::Falling),
            Look::Block(Pattern::Flowstone | Pattern::Crag) => (0, 90, Style::Solid),
            Look::Block(Pattern::Granite | Pattern::Tiles) => (0, 150, Style::Solid),
            Look::Block(Pattern::Paving | Pattern::Panels) => (0, 70, Style::Solid),
            Look::Block(Pattern::Sand) => (0, 10, Style::Drift),
            _ => (0, 10, Style::Solid),
        };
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
}
