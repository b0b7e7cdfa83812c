//! Noise that repeats with the texture.

use tomb_core::{IVec2, Vec2};

use super::Texture;

/// A number from 0 to 1 for each place and salt.
pub(super) fn random(at: IVec2, salt: u32) -> f32 {
    let mut word = (at.x as u32).wrapping_mul(0x85eb_ca6b)
        ^ (at.y as u32).wrapping_mul(0xc2b2_ae35)
        ^ salt.wrapping_mul(0x27d4_eb2f);
    word = (word ^ word >> 15).wrapping_mul(0x2c1b_3c6d);
    word = (word ^ word >> 12).wrapping_mul(0x297a_2d39);
    (word >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn floor(at: Vec2) -> IVec2 {
    // Truncation is much faster than `floor` without SSE 4, and no texture coordinate is this low.
    const LIFT: i32 = 64;
    (at + LIFT as f32).as_ivec2() - LIFT
}

/// A place in a lattice of `per_cell` to the metre, wrapped round the texture.
fn wrapped(place: IVec2, per_cell: i32) -> IVec2 {
    place & (per_cell * Texture::CELLS as i32 - 1)
}

/// Smooth noise from 0 to 1, with `per_cell` features to the metre: a power of two.
pub(super) fn smooth(at: Vec2, per_cell: i32, salt: u32) -> f32 {
    let at = at * per_cell as f32;
    let corner = floor(at);
    let t = at - corner.as_vec2();
    let t = t * t * (3.0 - 2.0 * t);
    let value = |x, y| random(wrapped(corner + IVec2::new(x, y), per_cell), salt);
    mix(mix(value(0, 0), value(1, 0), t.x), mix(value(0, 1), value(1, 1), t.x), t.y)
}

/// Three octaves of [`smooth`] noise.
pub(super) fn rough(at: Vec2, per_cell: i32, salt: u32) -> f32 {
    0.55 * smooth(at, per_cell, salt)
        + 0.3 * smooth(at, 4 * per_cell, salt + 1)
        + 0.15 * smooth(at, 16 * per_cell, salt + 2)
}

/// The nearest of some scattered points.
pub(super) struct Nearest {
    /// How much farther the second nearest is: zero on the border between the two.
    pub(super) margin: f32,
    /// A number from 0 to 1 that belongs to the point.
    pub(super) tag: f32,
}

pub(super) fn scattered(at: Vec2, per_cell: i32, salt: u32) -> Nearest {
    let at = at * per_cell as f32;
    let (mut nearest, mut second, mut owner) = (f32::MAX, f32::MAX, IVec2::ZERO);
    for place in (0..9).map(|n| floor(at) + IVec2::new(n % 3, n / 3) - 1) {
        let key = wrapped(place, per_cell);
        let distance =
            at.distance(place.as_vec2() + Vec2::new(random(key, salt), random(key, salt + 1)));
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, owner) = (distance, key);
        }
    }
    Nearest { margin: second - nearest, tag: random(owner, salt + 2) }
}

/// The scattered things around a place. For each, the place in its own turned axes, and a number from
/// 0 to 1 that belongs to it.
pub(super) fn strewn(at: Vec2, per_cell: i32, salt: u32) -> impl Iterator<Item = (Vec2, f32)> {
    let at = at * per_cell as f32;
    (0..9).map(move |n| {
        let place = floor(at) + IVec2::new(n % 3, n / 3) - 1;
        let [x, y, aside, down, tag] =
            [0, 1, 2, 3, 4].map(|n| random(wrapped(place, per_cell), salt + n));
        let along = Vec2::new(aside - 0.5, down - 0.3).normalize_or(Vec2::X);
        let offset = at - place.as_vec2() - Vec2::new(x, y);
        (Vec2::new(offset.dot(along), offset.perp_dot(along)), tag)
    })
}

pub(super) fn mix(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub(super) fn fraction(value: f32) -> f32 {
    value - floor(Vec2::splat(value)).x as f32
}

/// Goes smoothly from 0 to 1 and back as `phase` goes from one whole number to the next.
pub(super) fn wave(phase: f32) -> f32 {
    ramp(0.5, 0.0, (fraction(phase) - 0.5).abs())
}
