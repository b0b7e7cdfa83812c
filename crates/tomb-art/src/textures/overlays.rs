//! What grows or settles over any pattern. `cover` runs from 0 to 1.

use tomb_core::{Vec2, Vec3};

use super::{
    nature::warped,
    noise::{fraction, mix, ramp, rough, scattered, smooth, wave},
    texel::Texel,
};
use crate::colours::Colours;

pub(crate) type Overlay = fn(Texel, &Colours, Vec2, f32) -> Texel;

pub(crate) const OVERLAYS: &[(&str, Overlay)] =
    &[("moss", moss), ("roots", roots), ("ivy", ivy), ("frost", frost)];

/// How much has settled: in patches, and first in the hollows.
fn settled(under: &Texel, at: Vec2, cover: f32, softness: f32) -> f32 {
    let shelter = rough(at, 1, 170) + 0.22 * (0.75 - under.relief);
    let edge = mix(0.9, 0.2, cover);
    ramp(edge - softness, edge + softness, shelter) * ramp(0.0, 0.05, cover)
}

fn moss(under: Texel, c: &Colours, at: Vec2, cover: f32) -> Texel {
    let grown = settled(&under, at, cover, 0.07);
    if grown == 0.0 {
        return under;
    }
    let fronds = smooth(at, 32, 173);
    let green = c.growth * (0.7 + 0.25 * fronds + 0.3 * smooth(at, 4, 174));
    Texel { relief: mix(under.relief, 0.75 + 0.15 * fronds, 0.7 * grown), ..under }
        .painted(green, 0.92 * grown)
}

fn frost(under: Texel, c: &Colours, at: Vec2, cover: f32) -> Texel {
    let (grown, grain) = (settled(&under, at, cover, 0.14), smooth(at, 64, 175));
    let rime = c.growth * (0.92 + 0.1 * grain);
    Texel { relief: mix(under.relief, 0.8, 0.4 * grown), ..under }
        .painted(rime, grown * (0.7 + 0.25 * grain))
}

/// The distance from a strand that wanders down the wall, one in every `pitch` metres.
#[inline(always)]
fn strand(at: Vec2, pitch: f32, salt: u32) -> f32 {
    let sway = 0.45 * smooth(at, 1, salt);
    let drift = 0.5 * wave(at.y / 4.0 + salt as f32 * 0.37);
    (fraction((at.x + sway + drift) / pitch + salt as f32 * 0.29) - 0.5).abs() * pitch
}

fn roots(under: Texel, c: &Colours, at: Vec2, cover: f32) -> Texel {
    let strands = [(2.0, 0.05, 176), (4.0, 0.1, 177), (4.0, 0.2, 178)];
    strands.into_iter().fold(moss(under, c, at, 0.7 * cover), |under, (pitch, width, salt)| {
        let across = strand(at, pitch, salt) / (width * cover.sqrt()).max(1e-4);
        // Clear of the shadow of the thickest root.
        if across > 1.3 * 1.7 {
            return under;
        }
        let across = across / (0.7 + 0.6 * smooth(at, 1, salt + 9));
        if across >= 1.0 {
            return Texel { colour: under.colour * mix(0.6, 1.0, ramp(1.0, 1.7, across)), ..under };
        }
        let (round, grain) =
            ((1.0 - across * across).sqrt(), smooth(at * Vec2::new(8.0, 1.0), 4, 179));
        Texel {
            colour: c.wood * (0.45 + 0.45 * round + 0.2 * grain),
            relief: 0.4 + 0.55 * round + 0.05 * grain,
        }
    })
}

fn ivy(under: Texel, c: &Colours, at: Vec2, cover: f32) -> Texel {
    let (stem, leaf) = (strand(at, 2.0, 180), scattered(warped(at, 8, 0.06), 8, 181));
    let reach = 1.3 * cover * smooth(at, 1, 184) - stem;
    let blade = ramp(0.08, 0.2, leaf.margin) * f32::from(reach > 0.3 * leaf.tag);
    let green = c.growth * Vec3::new(0.75, 1.0, 0.85) * (0.75 + 0.5 * leaf.tag);
    let shaded = under.colour * (1.0 - 0.4 * ramp(0.0, 0.25, reach));
    Texel { colour: shaded, relief: mix(under.relief, 0.8 + 0.2 * leaf.margin, blade) }
        .painted(c.wood * 0.7, ramp(0.02, 0.01, stem) * ramp(0.0, 0.05, cover))
        .painted(green, blade)
}
