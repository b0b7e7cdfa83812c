//! Walls and floors that were built. Places are in metres, with y up.

use tomb_core::{IVec2, Vec2, Vec3};

use super::{
    Texture, nature,
    noise::{floor, fraction, mix, ramp, random, rough, scattered, smooth},
    texel::{Texel, inside, paint_left, stone},
};
use crate::colours::Colours;

/// The block of a bond that a place is in, and the distance to its nearest joint.
pub(super) fn bond(at: Vec2, block: Vec2, stagger: f32) -> (IVec2, f32) {
    let course = floor(at / block).y;
    let at = at / block + Vec2::X * stagger * (course % 2) as f32;
    let within = at - floor(at).as_vec2();
    let count = (Texture::CELLS as f32 / block).as_ivec2();
    (floor(at) % count, (within.min(1.0 - within) * block).min_element())
}

fn masonry(base: Vec3, at: Vec2, block: Vec2, roughness: f32) -> Texel {
    let (which, to_joint) = bond(at, block, 0.5);
    let warmth = (random(which, 2) - 0.5) * Vec3::new(0.03, 0.0, -0.05);
    let tone = 1.0 + (random(which, 1) - 0.5) * (0.1 + 0.16 * roughness);
    let chipped = ramp(0.45, 0.9, rough(at, 4, 3)) * (0.03 + 0.03 * roughness);
    let pitted = ramp(0.8, 0.95, smooth(at, 32, 6)) * ramp(0.5, 0.8, smooth(at, 2, 7));
    let joint = ramp(0.022 + 0.02 * roughness, 0.0, to_joint - chipped);
    stone(base * (tone + warmth), at, roughness).sunk(0.75 * joint.max(0.4 * pitted))
}

pub(super) fn ashlar(c: &Colours, at: Vec2) -> Texel {
    masonry(c.main, at, Vec2::new(2.0, 1.0), 0.35)
}

pub(super) fn courses(c: &Colours, at: Vec2) -> Texel {
    masonry(c.main, at, Vec2::new(1.0, 0.5), 1.0)
}

/// Boulders that were fitted together without mortar.
pub(super) fn polygonal(c: &Colours, at: Vec2) -> Texel {
    let block = scattered(at, 1, 45);
    let mut texel = stone(c.main * (0.86 + 0.26 * block.tag), at, 0.8);
    texel.relief -= 0.4 * ramp(0.3, 0.0, block.margin);
    texel.sunk(0.8 * ramp(0.07, 0.015, block.margin - 0.03 * rough(at, 4, 48)))
}

/// Sawn blocks of ice, with rime in the joints.
pub(super) fn ice_bricks(c: &Colours, at: Vec2) -> Texel {
    let (which, to_joint) = bond(at, Vec2::new(2.0, 1.0), 0.5);
    let mut texel = nature::ice(c, at + Vec2::new(which.y as f32, which.x as f32));
    texel.colour *= 0.9 + 0.16 * random(which, 1);
    texel.relief -= 0.5 * ramp(0.03, 0.0, to_joint);
    texel.painted(c.growth, 0.8 * ramp(0.13, 0.0, to_joint + 0.12 * (rough(at, 4, 49) - 0.4)))
}

/// Upright boards, bound with riveted iron.
pub(super) fn staves(c: &Colours, at: Vec2) -> Texel {
    let across = (fraction(at.x * 4.0) - 0.5).abs();
    let grain = rough(Vec2::new(at.x * 16.0, at.y), 1, 90);
    let tone = 0.72 + 0.3 * grain + 0.2 * random(floor(at * Vec2::new(4.0, 0.0)), 93);
    let wood =
        Texel { colour: c.main * tone, relief: 0.5 + 0.2 * grain }.sunk(ramp(0.43, 0.5, across));
    let from_band = (fraction(at.y / 2.0) * 2.0 - 0.5).abs();
    let (band, rivet) =
        (inside(from_band - 0.1), inside(Vec2::new(across / 4.0, from_band).length() - 0.03));
    Texel { relief: mix(wood.relief, 0.8, band) + 0.2 * rivet, ..wood }
        .painted(c.dark, band)
        .painted(c.metal, rivet)
}

pub(super) fn granite(c: &Colours, at: Vec2) -> Texel {
    let crystal = smooth(at, 64, 30);
    let speckle = 1.0 + 0.22 * ramp(0.65, 0.85, crystal) - 0.28 * ramp(0.35, 0.15, crystal);
    masonry(c.main * speckle, at, Vec2::new(2.0, 1.0), 0.0)
}

pub(super) fn paving(c: &Colours, at: Vec2) -> Texel {
    let (_, to_joint) = bond(at, Vec2::ONE, 0.5);
    let hairline =
        ramp(0.02, 0.0, scattered(at, 1, 40).margin) * ramp(0.55, 0.7, smooth(at, 1, 43));
    let dust = ramp(0.5, 0.75, rough(at, 1, 44) + 0.2 * ramp(0.15, 0.0, to_joint));
    let mut texel =
        masonry(c.main, at, Vec2::ONE, 0.7).sunk(0.5 * hairline).painted(c.dust, 0.6 * dust);
    // Feet have hollowed each flag a little.
    texel.relief = mix(texel.relief - 0.12 * ramp(0.1, 0.5, to_joint), 0.7, 0.7 * dust);
    texel
}

pub(super) fn cracked(c: &Colours, at: Vec2) -> Texel {
    let at = at + (Vec2::new(smooth(at, 8, 50), smooth(at, 8, 51)) - 0.5) * 0.06;
    let shard = scattered(at, 2, 52);
    let crack = ramp(0.1, 0.02, shard.margin);
    stone(c.main * (0.85 + 0.25 * shard.tag), at, 0.6).sunk(crack).painted(Vec3::ZERO, 0.7 * crack)
}

pub(super) fn tiles(c: &Colours, at: Vec2) -> Texel {
    let (which, to_joint) = bond(at, Vec2::splat(0.25), 0.0);
    let glaze =
        if random(which, 80) < 0.12 { c.primary } else { c.main * (0.8 + 0.3 * random(which, 81)) };
    let joint = ramp(0.022, 0.004, to_joint);
    stone(glaze, at, 0.0).painted(c.dust, 0.7 * joint).sunk(0.5 * joint)
}

pub(super) fn panels(c: &Colours, at: Vec2) -> Texel {
    let (_, to_joint) = bond(at, Vec2::new(0.5, 1.0), 0.0);
    let inlay = ramp(0.022, 0.012, (to_joint - 0.07).abs());
    stone(c.main, at, 0.1)
        .painted(c.highlight, inlay * paint_left(at))
        .sunk(0.35 * ramp(0.12, 0.15, to_joint))
}
