//! Carved and painted stone.

use tomb_core::{Vec2, Vec3};

use super::{
    noise::{floor, fraction, ramp, random, wave},
    signs,
    texel::{Texel, from_edge, from_middle, inside, paint_left, stone},
};
use crate::colours::Colours;

pub(super) fn glyphs(c: &Colours, at: Vec2) -> Texel {
    let border = ramp(0.028, 0.016, from_edge(at));
    let within = at - floor(at).as_vec2();
    // A block holds one large sign, or four small ones.
    let (place, in_sign, width) = if random(floor(at), 60) < 0.4 {
        (floor(at) * 2, (within - 0.5) / 0.72 + 0.5, 0.72)
    } else {
        let middle = (floor(within * 2.0).as_vec2() - 0.5) * Vec2::new(0.48, 0.44) + 0.5;
        (floor(at * 2.0), (within - middle) / 0.38 + 0.5, 0.38)
    };
    let cut =
        ramp(0.007, -0.007, signs::distance(signs::GLYPHS, random(place, 61), in_sign) * width);
    let paint =
        [c.primary, c.accent, c.dark, c.secondary, c.dark][(random(place, 62) * 5.0) as usize];
    let texel = stone(c.main, at, 0.1).painted(paint, cut * paint_left(at));
    texel.painted(c.accent, 0.7 * border * paint_left(at)).sunk(0.45 * cut.max(border))
}

pub(super) fn frieze(c: &Colours, at: Vec2) -> Texel {
    let (height, across) = (fraction(at.y), (fraction(at.x * 2.0) - 0.5).abs());
    let (paint, cover) = if from_edge(at) < 0.06 {
        (c.primary, 1.0)
    } else if height > 0.72 {
        let block = floor(at * 4.0).x as usize;
        let inside = ramp(0.42, 0.36, (fraction(at.x * 4.0) - 0.5).abs());
        (
            [c.accent, c.primary, c.highlight, c.secondary][block % 4],
            inside * ramp(0.085, 0.07, (height - 0.83).abs()),
        )
    } else {
        // Hanging lotus petals, with a bud between each two.
        let down = (0.7 - height) / 0.6;
        let petal = ramp(0.02, -0.02, across - 0.44 * (1.0 - down * down));
        let bud = ramp(0.075, 0.06, Vec2::new((0.5 - across) / 2.0, height - 0.18).length());
        if bud > 0.0 {
            (c.accent, bud)
        } else {
            ([c.secondary, c.primary][floor(at * 2.0).x as usize % 2], petal)
        }
    };
    stone(c.main, at, 0.1).painted(paint, cover * paint_left(at)).sunk(0.12 * cover)
}

/// The mouth is a third of the way up the block, and two angry eyes are over it.
pub(super) fn slit(c: &Colours, at: Vec2) -> Texel {
    let (across, height) = ((fraction(at.x) - 0.5).abs(), fraction(at.y));
    let mouth =
        |grown: f32| ramp(0.01, -0.01, (across - 0.3).max((height - 0.35).abs() - 0.055) - grown);
    let eye = Vec2::new(across - 0.2, (height - 0.62 - 0.35 * across) * 2.4).length();
    let frame = ramp(0.43, 0.45, across.max(0.5 - from_edge(at)));
    stone(c.main, at, 0.2)
        .painted(c.accent, mouth(0.05).max(frame).max(ramp(0.14, 0.12, eye)))
        .painted(c.highlight, ramp(0.07, 0.05, eye))
        .painted(Vec3::ZERO, mouth(0.0))
        .sunk(mouth(0.0))
}

pub(super) fn stars(c: &Colours, at: Vec2) -> Texel {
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
    stone(c.main, at, 0.1).painted(c.highlight, star * paint_left(at))
}

pub(super) fn reeds(c: &Colours, at: Vec2) -> Texel {
    let across = fraction(at.x * 5.0) * 2.0 - 1.0;
    let tie = fraction(at.y / 2.0) * 2.0;
    if tie < 0.3 {
        let paint = [c.primary, c.highlight, c.accent][(tie * 10.0) as usize % 3];
        return stone(c.main, at, 0.1)
            .painted(paint, paint_left(at))
            .sunk(0.4 * ramp(0.3, 0.0, wave(tie * 10.0)));
    }
    stone(c.main, at, 0.1).sunk(0.7 * (1.0 - (1.0 - across * across).sqrt()))
}

/// A face or a beast on each block, on a rounded boss.
pub(super) fn masks(c: &Colours, at: Vec2) -> Texel {
    let offset = from_middle(at);
    let boss = (offset.abs() - 0.33).max(Vec2::ZERO).length() - 0.125;
    let sign = signs::distance(signs::MASKS, random(floor(at), 63), offset / 0.8 + 0.5) * 0.8;
    let paint = [c.accent, c.secondary, c.dark, c.primary][(random(floor(at), 64) * 4.0) as usize];
    let mut texel = stone(c.main, at, 0.5).painted(paint, 0.8 * inside(sign) * paint_left(at));
    texel.relief -= 0.25 * ramp(0.06, 0.0, sign.min(-boss));
    texel.sunk(0.6 * inside(sign).max(1.3 * inside(-boss)))
}

/// A stepped hook that repeats, raised from a painted ground.
pub(super) fn fret(c: &Colours, at: Vec2) -> Texel {
    #[rustfmt::skip]
    const ROWS: [u16; 12] = [
        0b111111111111, 0b000000000000, 0b111111100001, 0b100000100001, 0b101110100011, 0b101000100011,
        0b101111100111, 0b100000000111, 0b100000001111, 0b111111111111, 0b000000000000, 0b111111111111,
    ];
    let square = floor(at * 12.0) % 12;
    let is_raised = ROWS[11 - square.y as usize] >> (11 - square.x) & 1 == 1;
    let paint = if (2..10).contains(&square.y) { c.accent } else { c.secondary };
    let cut = f32::from(!is_raised);
    stone(c.main, at, 0.4).painted(paint, 0.85 * cut * paint_left(at)).sunk(0.55 * cut)
}

/// Squares within squares, round a painted eye.
pub(super) fn coffers(c: &Colours, at: Vec2) -> Texel {
    let offset = from_middle(at).abs();
    let depth = floor(Vec2::splat(5.0 - 10.0 * offset.max_element())).x.min(3) as f32;
    let petal = offset.element_sum();
    stone(c.main, at, 0.3)
        .sunk(0.2 * depth)
        .painted(c.secondary, inside(petal - 0.19) * paint_left(at))
        .painted(c.highlight, inside(petal - 0.08))
}

/// A scaly serpent that winds up a column.
pub(super) fn coils(c: &Colours, at: Vec2) -> Texel {
    let across = fraction(at.y - 0.5 * at.x) - 0.5;
    let body = inside(across.abs() - 0.32);
    let diagonals = Vec2::new(at.x + at.y, at.x - at.y) * 6.0;
    let seam = ramp(0.36, 0.5, from_middle(diagonals).abs().max_element());
    let diamond = inside(across.abs() * 1.4 + (fraction(at.x * 2.0) - 0.5).abs() / 2.0 - 0.2);
    let mut texel = stone(c.main, at, 0.4).painted(c.secondary, 0.7 * diamond * paint_left(at));
    texel.relief -= 3.0 * body * across * across;
    texel.sunk(0.7 * (1.0 - body) + 0.3 * seam * body)
}

/// A line of staves between two rules.
pub(super) fn runes(c: &Colours, at: Vec2) -> Texel {
    let place = floor(at * Vec2::new(2.0, 1.0));
    let offset = Vec2::new((fraction(at.x * 2.0) - 0.5) / 2.0, fraction(at.y) - 0.5);
    let sign = signs::distance(signs::RUNES, random(place, 65), offset / 0.62 + 0.5) * 0.62;
    let rule = inside((from_edge(at) - 0.09).abs() - 0.015);
    let texel = stone(c.main, at, 0.5).sunk(0.5 * inside(sign).max(rule));
    texel.painted(c.highlight, inside(sign + 0.008)).painted(c.primary, rule * paint_left(at))
}

/// Three ribbons in a plait.
pub(super) fn knotwork(c: &Colours, at: Vec2) -> Texel {
    let ribbon = |nth: u8| {
        let phase = at.x + f32::from(nth) / 3.0;
        let (height, slope) = (0.22 + 0.56 * wave(phase), wave(phase + 0.25) - 0.5);
        let aside = (fraction(at.y) - height).abs() / (1.0 + 11.0 * slope * slope).sqrt();
        // Each passes over the next and under the one after.
        (aside, wave(2.0 * phase + 0.25), [c.primary, c.cloth, c.accent][usize::from(nth)])
    };
    let near = (0..3).map(ribbon).filter(|&(aside, ..)| aside < 0.075);
    let ground = stone(c.main, at, 0.3);
    match near.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((aside, _, paint)) => {
            ground.painted(paint, 0.8 * paint_left(at)).sunk(0.8 * ramp(0.05, 0.07, aside))
        }
        None => ground.sunk(0.6 * ramp(0.06, 0.08, from_edge(at))),
    }
}

/// Snow crystals on a night sky.
pub(super) fn flakes(c: &Colours, at: Vec2) -> Texel {
    const ARMS: [[f32; 2]; 2] = [[0.0, 1.0], [0.866, 0.5]];
    let at_row = at + Vec2::X * 0.5 * (floor(at).y % 2) as f32;
    let size = 0.2 + 0.2 * random(floor(at_row) % 4, 66);
    let offset = from_middle(at_row).abs() / size;
    let to_arm = |arm: Vec2| {
        let (along, aside) = (offset.dot(arm), offset.perp_dot(arm).abs());
        let barb = |root: f32, length: f32| {
            ((along - root - 0.6 * aside).abs() * 0.85).max(aside - length + 0.04)
        };
        aside.max(along - 0.96).min(barb(0.38, 0.26)).min(barb(0.68, 0.17))
    };
    let distance = ARMS.map(Vec2::from).map(to_arm).into_iter().fold(1.0, f32::min);
    stone(c.main, at, 0.1).painted(c.highlight, inside((distance - 0.04) * size) * paint_left(at))
}
