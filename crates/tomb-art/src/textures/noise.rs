//! Noise that repeats with the texture.

use tomb_core::{IVec2, Vec2};

use super::Texture;

const fn hash(x: u32, y: u32, salt: u32) -> u32 {
    let mut word =
        x.wrapping_mul(0x85eb_ca6b) ^ y.wrapping_mul(0xc2b2_ae35) ^ salt.wrapping_mul(0x27d4_eb2f);
    word = (word ^ word >> 15).wrapping_mul(0x2c1b_3c6d);
    (word ^ word >> 12).wrapping_mul(0x297a_2d39)
}

/// A number from 0 to 1 for each place and salt.
pub(super) fn random(at: IVec2, salt: u32) -> f32 {
    (hash(at.x as u32, at.y as u32, salt) >> 8) as f32 / (1 << 24) as f32
}

/// Painting is most of the viewer's load, and a table is much faster than four hashes.
#[cfg(not(target_family = "wasm"))]
static LATTICE: [[f32; 256]; 256] = {
    let (mut table, mut y) = ([[0.0; 256]; 256], 0);
    while y < 256 {
        table[y] = row(y);
        y += 1;
    }
    table
};
/// As data, it would be a quarter of a megabyte to download.
#[cfg(target_family = "wasm")]
static LATTICE: std::sync::LazyLock<Vec<[f32; 256]>> =
    std::sync::LazyLock::new(|| Vec::from_iter((0..256).map(row)));

const fn row(y: usize) -> [f32; 256] {
    let (mut row, mut x) = ([0.0; 256], 0);
    while x < 256 {
        row[x] = (hash((256 * y + x) as u32, 0, 0) >> 8) as f32 / (1 << 24) as f32;
        x += 1;
    }
    row
}

/// Like [`random`], for a lattice of `per_cell` to the metre that is wrapped round the texture.
#[inline(always)]
fn lattice(place: IVec2, per_cell: i32, salt: u32) -> f32 {
    let [.., right, down] = hash(0, 0, salt).to_le_bytes();
    let place = (place & (per_cell * Texture::CELLS as i32 - 1)).to_array().map(|it| it as u8);
    LATTICE[usize::from(place[1].wrapping_add(down))][usize::from(place[0].wrapping_add(right))]
}

pub(super) fn floor(at: Vec2) -> IVec2 {
    // Truncation is much faster than `floor` without SSE 4, and no texture coordinate is this low.
    const LIFT: i32 = 64;
    (at + LIFT as f32).as_ivec2() - LIFT
}

/// The corner of the unit square around a point, and the point's place in that.
#[inline(always)]
fn square(at: Vec2) -> (IVec2, Vec2) {
    // Adding this rounds to a whole number, which is then in the low bits. It is cheaper than a cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    let lifted = at - 0.5 + ROUNDER;
    let corner = lifted.to_array().map(|it| it.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32);
    (corner.into(), at - (lifted - ROUNDER))
}

/// Smooth noise from 0 to 1, with `per_cell` features to the metre: a power of two.
#[inline(always)]
pub(super) fn smooth(at: Vec2, per_cell: i32, salt: u32) -> f32 {
    let (corner, t) = square(at * per_cell as f32);
    let t = t * t * (3.0 - 2.0 * t);
    let value = |x, y| lattice(corner + IVec2::new(x, y), per_cell, salt);
    mix(mix(value(0, 0), value(1, 0), t.x), mix(value(0, 1), value(1, 1), t.x), t.y)
}

/// Three octaves of [`smooth`] noise.
#[inline(always)]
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

#[inline(always)]
pub(super) fn scattered(at: Vec2, per_cell: i32, salt: u32) -> Nearest {
    let (mut nearest, mut second, mut owner) = (f32::MAX, f32::MAX, IVec2::ZERO);
    for (place, offset) in points_around(at, per_cell, salt) {
        let squared = offset.length_squared();
        if squared < nearest {
            (second, nearest, owner) = (nearest, squared, place);
        } else if squared < second {
            second = squared;
        }
    }
    Nearest { margin: second.sqrt() - nearest.sqrt(), tag: lattice(owner, per_cell, salt + 2) }
}

/// Each square of the lattice has a point. For nine of them, the square and the way from its point.
#[inline(always)]
fn points_around(at: Vec2, per_cell: i32, salt: u32) -> impl Iterator<Item = (IVec2, Vec2)> {
    let (corner, within) = square(at * per_cell as f32);
    (0..9).map(move |n| {
        let step = IVec2::new(n % 3, n / 3) - 1;
        let random = |salt| lattice(corner + step, per_cell, salt);
        (corner + step, within - step.as_vec2() - Vec2::new(random(salt), random(salt + 1)))
    })
}

/// The scattered things within one square of a place. For each, the place in its own turned axes, and
/// a number from 0 to 1 that belongs to it.
#[inline(always)]
pub(super) fn strewn(at: Vec2, per_cell: i32, salt: u32) -> impl Iterator<Item = (Vec2, f32)> {
    let near = points_around(at, per_cell, salt).filter(|it| it.1.length_squared() < 1.0);
    near.map(move |(place, offset)| {
        let random = |n| lattice(place, per_cell, salt + n);
        let along = Vec2::new(random(2) - 0.5, random(3) - 0.3).normalize_or(Vec2::X);
        (Vec2::new(offset.dot(along), offset.perp_dot(along)), random(4))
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

#[test]
fn a_square_holds_its_point() {
    for step in -3000..3000 {
        let at = Vec2::new(step as f32 * 0.173, step as f32 / 4.0);
        let (corner, within) = square(at);
        assert!(within.min_element() >= 0.0 && within.max_element() <= 1.0, "{at}");
        assert!((corner.as_vec2() + within).abs_diff_eq(at, 1e-4), "{at}");
    }
}
