//! The patterns of natural things, which have no joints.

use tomb_core::{Vec2, Vec3};

use super::{
    noise::{mix, ramp, rough, scattered, smooth},
    texel::{Texel, stone},
};

/// The place, pushed about by up to half of `metres` each way.
fn warped(at: Vec2, per_cell: i32, metres: f32) -> Vec2 {
    at + (Vec2::new(smooth(at, per_cell, 110), smooth(at, per_cell, 111)) - 0.5) * metres
}

pub(super) fn streaks(base: Vec3, at: Vec2) -> Texel {
    let foam = rough(Vec2::new(at.x * 8.0, at.y), 1, 112);
    Texel { colour: base * (0.7 + 0.4 * foam), relief: foam }
}

pub(super) fn bedding(base: Vec3, at: Vec2) -> Texel {
    let height = warped(at, 1, 0.16).y;
    let layers = |per_metre: f32, salt| smooth(Vec2::new(at.x, height * per_metre), 1, salt);
    let (thick, thin) = (layers(7.0, 113), layers(26.0, 114));
    let parting = ramp(0.3, 0.15, thick);
    let mut texel = stone(base * (0.84 + 0.2 * thick + 0.12 * thin), at, 0.5);
    texel.relief += 0.4 * (thick - 0.9) + 0.1 * thin;
    texel.sunk(0.25 * parting)
}

pub(super) fn crag(base: Vec3, at: Vec2) -> Texel {
    let facet = scattered(warped(at, 4, 0.14), 1, 115);
    let crack = ramp(0.05, 0.0, facet.margin) * ramp(0.35, 0.6, smooth(at, 1, 118));
    let mut texel = stone(base * (0.92 + 0.14 * facet.tag), at, 1.0);
    texel.relief += 0.35 * (facet.margin.min(0.6) - 0.6);
    texel.sunk(0.45 * crack)
}

pub(super) fn flowstone(base: Vec3, at: Vec2) -> Texel {
    let ribs = smooth(Vec2::new(warped(at, 1, 0.1).x * 9.0, at.y), 1, 120);
    let mut texel = stone(base * (0.84 + 0.24 * ribs), at, 0.2);
    texel.relief += 0.6 * (ribs - 0.9);
    texel
}

pub(super) fn pebbles(base: Vec3, at: Vec2) -> Texel {
    let pebble = scattered(at, 4, 121);
    let bare =
        ramp(0.08, 0.3, pebble.margin) * ramp(0.45, 0.6, smooth(at, 1, 124) + 0.3 * pebble.tag);
    let mut texel = stone(base * 0.9, at, 0.3).painted(base * (0.75 + 0.5 * pebble.tag), bare);
    texel.relief = mix(texel.relief - 0.5, 0.5 + 0.5 * pebble.margin, bare);
    texel
}

pub(super) fn moss(base: Vec3, at: Vec2) -> Texel {
    let (cushions, fronds) = (rough(at, 2, 125), smooth(at, 32, 128));
    let bare = ramp(0.42, 0.3, cushions);
    let green =
        base * (0.6 + 0.5 * cushions + 0.25 * fronds) * Vec3::new(0.8 + 0.4 * cushions, 1.0, 1.0);
    Texel { colour: green, relief: 0.75 * cushions + 0.2 * fronds }
        .painted(Vec3::new(104.0, 94.0, 74.0), bare)
}

/// The relief is the thickness of the crust, so a renderer can let the low parts glow.
pub(super) fn crust(base: Vec3, at: Vec2) -> Texel {
    let plate = scattered(warped(at, 2, 0.3), 1, 130);
    let cooled = ramp(0.0, 0.25 + 0.5 * plate.tag, plate.margin) * (0.6 + 0.4 * rough(at, 4, 133));
    Texel { colour: base, relief: cooled }
        .painted(Vec3::new(44.0, 22.0, 18.0), ramp(0.2, 0.8, cooled))
}
