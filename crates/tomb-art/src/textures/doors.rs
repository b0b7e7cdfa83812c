//! The doors that keys open. Each block is a dark plate with a sign in the material's colour.

use tomb_core::Vec2;

use super::{
    noise::{ramp, rough},
    texel::{Texel, from_middle, inside},
};
use crate::colours::Colours;

pub(super) fn disc(c: &Colours, at: Vec2) -> Texel {
    plate(c, at, from_middle(at).length() - 0.3)
}

pub(super) fn triangle(c: &Colours, at: Vec2) -> Texel {
    let Vec2 { x, y } = from_middle(at);
    plate(c, at, (0.87 * x.abs() + 0.5 * y - 0.155).max(-0.26 - y))
}

pub(super) fn diamond(c: &Colours, at: Vec2) -> Texel {
    plate(c, at, from_middle(at).abs().dot(Vec2::new(0.8, 0.6)) - 0.21)
}

pub(super) fn cross(c: &Colours, at: Vec2) -> Texel {
    let offset = from_middle(at).abs();
    plate(c, at, (offset.min_element() - 0.09).max(offset.max_element() - 0.31))
}

/// `distance` is from the edge of the sign, in metres.
fn plate(c: &Colours, at: Vec2, distance: f32) -> Texel {
    let rim = ramp(0.44, 0.46, from_middle(at).abs().max_element()).max(inside(distance - 0.03));
    let wear = 0.8 + 0.35 * rough(at, 2, 77);
    Texel { colour: c.dark * wear, relief: 0.3 + 0.4 * rim + 0.15 * inside(distance) }
        .painted(c.metal * 0.8 * wear, rim)
        .painted(c.main, inside(distance))
}
