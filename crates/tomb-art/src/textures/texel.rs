//! One point of a texture, and the plain stone that most patterns start from.

use tomb_core::{Vec2, Vec3};

use super::noise::{fraction, ramp, rough, smooth};

pub(crate) struct Texel {
    pub(super) colour: Vec3,
    /// From 0 to 1.
    pub(super) relief: f32,
}

impl Texel {
    pub(super) fn painted(self, paint: Vec3, cover: f32) -> Self {
        Self { colour: self.colour.lerp(paint, cover), ..self }
    }

    /// Cut in by `depth`, and darker for the dirt that gathers there.
    pub(super) fn sunk(self, depth: f32) -> Self {
        Self { colour: self.colour * (1.0 - 0.6 * depth), relief: self.relief - 0.7 * depth }
    }
}

pub(super) fn stone(base: Vec3, at: Vec2, roughness: f32) -> Texel {
    let (blotch, grain) = (rough(at, 2, 10) - 0.5, smooth(at, 64, 13) - 0.5);
    let bedding = smooth(Vec2::new(at.x, 8.0 * at.y + blotch), 1, 14) - 0.5;
    Texel {
        colour: base * (1.0 + 0.2 * blotch + 0.07 * grain + 0.07 * bedding),
        relief: 0.8 + blotch * (0.1 + 0.4 * roughness) + grain * 0.035,
    }
}

/// How much of some old paint is left.
pub(super) fn paint_left(at: Vec2) -> f32 {
    0.25 + 0.68 * ramp(0.26, 0.44, rough(at, 2, 20))
}

/// The distance from the nearer of the top and the bottom of the block.
pub(super) fn from_edge(at: Vec2) -> f32 {
    0.5 - (fraction(at.y) - 0.5).abs()
}

/// The place from the middle of its block.
pub(super) fn from_middle(at: Vec2) -> Vec2 {
    Vec2::new(fraction(at.x), fraction(at.y)) - 0.5
}

/// From 1 inside a shape to 0 outside, by the distance from its edge in metres.
pub(super) fn inside(distance: f32) -> f32 {
    ramp(0.008, -0.008, distance)
}
