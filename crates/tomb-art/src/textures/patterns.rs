//! One function for each pattern. Places are in metres, with y up, and colours run from 0 to 255.

use tomb_core::{IVec2, Pattern, Vec2, Vec3};

use super::{
    Texture, glyphs, nature,
    noise::{floor, fraction, mix, ramp, random, rough, scattered, smooth, wave},
    texel::{Texel, stone},
};

const BLUE: Vec3 = Vec3::new(38.0, 72.0, 140.0);
const TURQUOISE: Vec3 = Vec3::new(52.0, 140.0, 132.0);
const RED: Vec3 = Vec3::new(158.0, 62.0, 40.0);
const YELLOW: Vec3 = Vec3::new(236.0, 186.0, 80.0);
const SOOT: Vec3 = Vec3::new(62.0, 44.0, 32.0);
const DUST: Vec3 = Vec3::new(196.0, 166.0, 120.0);

pub(super) fn paint(pattern: Pattern, base: Vec3, at: Vec2) -> Texel {
    match pattern {
        Pattern::Sand => sand(base, at),
        Pattern::Ashlar => masonry(base, at, Vec2::new(2.0, 1.0), 0.35),
        Pattern::Courses => masonry(base, at, Vec2::new(1.0, 0.5), 1.0),
        Pattern::Granite => granite(base, at),
        Pattern::Paving => paving(base, at),
        Pattern::Cracked => cracked(base, at),
        Pattern::Glyphs => glyph_band(base, at),
        Pattern::Frieze => frieze(base, at),
        Pattern::Metal => metal(base, at),
        Pattern::Stars => stars(base, at),
        Pattern::Tiles => tiles(base, at),
        Pattern::Reeds => reeds(base, at),
        Pattern::Panels => panels(base, at),
        Pattern::Waves => {
            Texel { colour: base, relief: mix(smooth(at, 1, 1), smooth(at, 4, 2), 0.3) }
        }
        Pattern::Streaks => nature::streaks(base, at),
        Pattern::Bedding => nature::bedding(base, at),
        Pattern::Crag => nature::crag(base, at),
        Pattern::Flowstone => nature::flowstone(base, at),
        Pattern::Pebbles => nature::pebbles(base, at),
        Pattern::Moss => nature::moss(base, at),
        Pattern::Crust => nature::crust(base, at),
        Pattern::Slit => slit(base, at),
        Pattern::Seals => seals(base, at),
        _ => Texel { colour: base, relief: 0.5 },
    }
}

/// How much of some old paint is left.
fn paint_left(at: Vec2) -> f32 {
    0.25 + 0.68 * ramp(0.26, 0.44, rough(at, 2, 20))
}

/// The block of a bond that a place is in, and the distance to its nearest joint.
fn bond(at: Vec2, block: Vec2, stagger: f32) -> (IVec2, f32) {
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

fn granite(base: Vec3, at: Vec2) -> Texel {
    let crystal = smooth(at, 64, 30);
    let speckle = 1.0 + 0.22 * ramp(0.65, 0.85, crystal) - 0.28 * ramp(0.35, 0.15, crystal);
    masonry(base * speckle, at, Vec2::new(2.0, 1.0), 0.0)
}

fn paving(base: Vec3, at: Vec2) -> Texel {
    let (_, to_joint) = bond(at, Vec2::ONE, 0.5);
    let hairline =
        ramp(0.02, 0.0, scattered(at, 1, 40).margin) * ramp(0.55, 0.7, smooth(at, 1, 43));
    let dust = ramp(0.5, 0.75, rough(at, 1, 44) + 0.2 * ramp(0.15, 0.0, to_joint));
    let mut texel =
        masonry(base, at, Vec2::ONE, 0.7).sunk(0.5 * hairline).painted(DUST, 0.6 * dust);
    // Feet have hollowed each flag a little.
    texel.relief = mix(texel.relief - 0.12 * ramp(0.1, 0.5, to_joint), 0.7, 0.7 * dust);
    texel
}

fn cracked(base: Vec3, at: Vec2) -> Texel {
    let at = at + (Vec2::new(smooth(at, 8, 50), smooth(at, 8, 51)) - 0.5) * 0.06;
    let shard = scattered(at, 2, 52);
    let crack = ramp(0.1, 0.02, shard.margin);
    stone(base * (0.85 + 0.25 * shard.tag), at, 0.6).sunk(crack).painted(Vec3::ZERO, 0.7 * crack)
}

/// The distance from the nearer of the top and the bottom of the block.
fn from_edge(at: Vec2) -> f32 {
    0.5 - (fraction(at.y) - 0.5).abs()
}

fn glyph_band(base: Vec3, at: Vec2) -> Texel {
    let border = ramp(0.028, 0.016, from_edge(at));
    let within = at - floor(at).as_vec2();
    // A block holds one large sign, or four small ones.
    let (place, in_sign, width) = if random(floor(at), 60) < 0.4 {
        (floor(at) * 2, (within - 0.5) / 0.72 + 0.5, 0.72)
    } else {
        let middle = (floor(within * 2.0).as_vec2() - 0.5) * Vec2::new(0.48, 0.44) + 0.5;
        (floor(at * 2.0), (within - middle) / 0.38 + 0.5, 0.38)
    };
    let cut = ramp(0.007, -0.007, glyphs::distance(random(place, 61), in_sign) * width);
    let paint = [BLUE, RED, SOOT, TURQUOISE, SOOT][(random(place, 62) * 5.0) as usize];
    let texel = stone(base, at, 0.1).painted(paint, cut * paint_left(at));
    texel.painted(RED, 0.7 * border * paint_left(at)).sunk(0.45 * cut.max(border))
}

fn frieze(base: Vec3, at: Vec2) -> Texel {
    let (height, across) = (fraction(at.y), (fraction(at.x * 2.0) - 0.5).abs());
    let (paint, cover) = if from_edge(at) < 0.06 {
        (BLUE, 1.0)
    } else if height > 0.72 {
        let block = floor(at * 4.0).x as usize;
        let inside = ramp(0.42, 0.36, (fraction(at.x * 4.0) - 0.5).abs());
        (
            [RED, BLUE, YELLOW, TURQUOISE][block % 4],
            inside * ramp(0.085, 0.07, (height - 0.83).abs()),
        )
    } else {
        // Hanging lotus petals, with a bud between each two.
        let down = (0.7 - height) / 0.6;
        let petal = ramp(0.02, -0.02, across - 0.44 * (1.0 - down * down));
        let bud = ramp(0.075, 0.06, Vec2::new((0.5 - across) / 2.0, height - 0.18).length());
        if bud > 0.0 {
            (RED, bud)
        } else {
            ([TURQUOISE, BLUE][floor(at * 2.0).x as usize % 2], petal)
        }
    };
    stone(base, at, 0.1).painted(paint, cover * paint_left(at)).sunk(0.12 * cover)
}

fn metal(base: Vec3, at: Vec2) -> Texel {
    let rim = ramp(0.11, 0.08, from_edge(at)) * ramp(0.0, 0.03, from_edge(at));
    let boss = Vec2::new(fraction(at.x * 2.0) - 0.5, (fraction(at.y) - 0.5) * 2.0).length() / 2.0;
    let raised = rim.max(ramp(0.11, 0.02, boss)).max(0.6 * ramp(0.03, 0.0, (boss - 0.18).abs()));
    let beaten = smooth(at, 16, 70);
    Texel {
        colour: base * (0.82 + 0.14 * raised + 0.12 * rough(at, 2, 71)),
        relief: 0.3 + 0.5 * raised + 0.06 * beaten,
    }
}

/// The mouth is a third of the way up the block, and two angry eyes are over it.
fn slit(base: Vec3, at: Vec2) -> Texel {
    let (across, height) = ((fraction(at.x) - 0.5).abs(), fraction(at.y));
    let mouth =
        |grown: f32| ramp(0.01, -0.01, (across - 0.3).max((height - 0.35).abs() - 0.055) - grown);
    let eye = Vec2::new(across - 0.2, (height - 0.62 - 0.35 * across) * 2.4).length();
    let frame = ramp(0.43, 0.45, across.max(0.5 - from_edge(at)));
    stone(base, at, 0.2)
        .painted(RED, mouth(0.05).max(frame).max(ramp(0.14, 0.12, eye)))
        .painted(YELLOW, ramp(0.07, 0.05, eye))
        .painted(Vec3::ZERO, mouth(0.0))
        .sunk(mouth(0.0))
}

/// A sun disc with rays on each block, between bars of lapis.
fn seals(base: Vec3, at: Vec2) -> Texel {
    let offset = Vec2::new(fraction(at.x), fraction(at.y)) - 0.5;
    let (out, square) = (offset.length(), offset.abs().max_element());
    let spokes = offset.abs().min_element().min((offset.x.abs() - offset.y.abs()).abs() * 0.7);
    let rays = ramp(0.03, 0.015, spokes) * ramp(0.2, 0.22, out) * ramp(0.37, 0.34, out);
    let raised = ramp(0.17, 0.06, out).max(0.6 * rays).max(ramp(0.44, 0.46, square));
    let inlay = ramp(0.025, 0.018, (square - 0.42).abs());
    let colour = base * (0.74 + 0.26 * raised + 0.08 * rough(at, 2, 75));
    Texel { colour, relief: 0.3 + 0.5 * raised }
        .painted(BLUE, inlay)
        .painted(RED, ramp(0.09, 0.08, out))
}

fn stars(base: Vec3, at: Vec2) -> Texel {
    const RAYS: [[f32; 2]; 3] = [[0.0, 1.0], [0.951, 0.309], [0.588, -0.809]];
    let row = floor(at * 2.0).y;
    let offset =
        Vec2::new(fraction(at.x * 2.0 + 0.5 * (row % 2) as f32), fraction(at.y * 2.0)) - 0.5;
    let offset = offset.with_x(offset.x.abs());
    let to_ray = |ray: Vec2| {
        let along = offset.dot(ray).clamp(0.0, 0.3);
        offset.distance(ray * along) - 0.055 * (1.0 - along / 0.36)
    };
    let star =
        ramp(0.012, -0.012, RAYS.map(Vec2::from).map(to_ray).into_iter().fold(1.0, f32::min));
    stone(base, at, 0.1).painted(YELLOW, star * paint_left(at))
}

fn tiles(base: Vec3, at: Vec2) -> Texel {
    let (which, to_joint) = bond(at, Vec2::splat(0.25), 0.0);
    let glaze =
        if random(which, 80) < 0.12 { BLUE } else { base * (0.8 + 0.3 * random(which, 81)) };
    let joint = ramp(0.022, 0.004, to_joint);
    stone(glaze, at, 0.0).painted(DUST, 0.7 * joint).sunk(0.5 * joint)
}

fn reeds(base: Vec3, at: Vec2) -> Texel {
    let across = fraction(at.x * 5.0) * 2.0 - 1.0;
    let tie = fraction(at.y / 2.0) * 2.0;
    if tie < 0.3 {
        let paint = [BLUE, YELLOW, RED][(tie * 10.0) as usize % 3];
        return stone(base, at, 0.1)
            .painted(paint, paint_left(at))
            .sunk(0.4 * ramp(0.3, 0.0, wave(tie * 10.0)));
    }
    stone(base, at, 0.1).sunk(0.7 * (1.0 - (1.0 - across * across).sqrt()))
}

fn panels(base: Vec3, at: Vec2) -> Texel {
    let (_, to_joint) = bond(at, Vec2::new(0.5, 1.0), 0.0);
    let inlay = ramp(0.022, 0.012, (to_joint - 0.07).abs());
    stone(base, at, 0.1)
        .painted(YELLOW, inlay * paint_left(at))
        .sunk(0.35 * ramp(0.12, 0.15, to_joint))
}

fn sand(base: Vec3, at: Vec2) -> Texel {
    let ripple = wave(at.y * 3.0 + at.x * 0.75 + 1.6 * smooth(at, 1, 100))
        * (0.3 + 0.7 * smooth(at, 1, 101));
    let grain = smooth(at, 64, 102) - 0.5;
    Texel {
        colour: base * (0.97 + 0.04 * ripple + 0.07 * grain),
        relief: 0.2 + 0.45 * ripple + 0.03 * grain,
    }
}
