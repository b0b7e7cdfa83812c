//! Precious bands, and doors.

use tomb_core::Vec2;

use super::{
    noise::{floor, fraction, ramp, rough, smooth, wave},
    texel::{Texel, from_edge, from_middle, inside},
};
use crate::colours::Colours;

pub(super) fn metal(c: &Colours, at: Vec2) -> Texel {
    let rim = ramp(0.11, 0.08, from_edge(at)) * ramp(0.0, 0.03, from_edge(at));
    let boss = Vec2::new(fraction(at.x * 2.0) - 0.5, (fraction(at.y) - 0.5) * 2.0).length() / 2.0;
    let raised = rim.max(ramp(0.11, 0.02, boss)).max(0.6 * ramp(0.03, 0.0, (boss - 0.18).abs()));
    let beaten = smooth(at, 16, 70);
    Texel {
        colour: c.main * (0.82 + 0.14 * raised + 0.12 * rough(at, 2, 71)),
        relief: 0.3 + 0.5 * raised + 0.06 * beaten,
    }
}

/// A sun disc with rays on each block, between bars of lapis.
pub(super) fn seals(c: &Colours, at: Vec2) -> Texel {
    let offset = Vec2::new(fraction(at.x), fraction(at.y)) - 0.5;
    let (out, square) = (offset.length(), offset.abs().max_element());
    let spokes = offset.abs().min_element().min((offset.x.abs() - offset.y.abs()).abs() * 0.7);
    let rays = ramp(0.03, 0.015, spokes) * ramp(0.2, 0.22, out) * ramp(0.37, 0.34, out);
    let raised = ramp(0.17, 0.06, out).max(0.6 * rays).max(ramp(0.44, 0.46, square));
    let inlay = ramp(0.025, 0.018, (square - 0.42).abs());
    let colour = c.main * (0.74 + 0.26 * raised + 0.08 * rough(at, 2, 75));
    Texel { colour, relief: 0.3 + 0.5 * raised }
        .painted(c.primary, inlay)
        .painted(c.accent, ramp(0.09, 0.08, out))
}

/// Veined, polished stone, with a pierced disc carved on each block.
pub(super) fn jade(c: &Colours, at: Vec2) -> Texel {
    let out = from_middle(at).length();
    let raised = inside((out - 0.22).abs() - 0.1).max(ramp(0.09, 0.07, from_edge(at)));
    let groove = inside((out - 0.22).abs() - 0.012);
    let vein = ramp(0.05, 0.0, (rough(at, 1, 72) - 0.5).abs());
    let colour = c.main * (0.6 + 0.24 * raised + 0.3 * rough(at, 2, 76));
    Texel { colour, relief: 0.3 + 0.5 * raised }
        .painted(c.main * 1.1 + 40.0, 0.3 * vein)
        .sunk(0.4 * groove)
}

/// A notched wheel on each block, with an eye in its hub.
pub(super) fn wheels(c: &Colours, at: Vec2) -> Texel {
    let offset = from_middle(at);
    let (out, bearing) = (offset.length(), offset.x.abs() / offset.abs().element_sum().max(1e-4));
    let teeth = inside((out - 0.37).abs() - 0.06) * ramp(0.4, 0.6, wave(bearing * 5.0));
    let rings = inside((out - 0.27).abs() - 0.025).max(inside((out - 0.47).abs() - 0.02));
    let raised = teeth.max(rings).max(inside(out - 0.18));
    Texel {
        colour: c.main * (0.55 + 0.4 * raised + 0.14 * rough(at, 2, 76)),
        relief: 0.25 + 0.6 * raised,
    }
    .painted(c.accent, inside((out - 0.215).abs() - 0.02))
    .painted(c.highlight, inside(out - 0.11))
    .painted(c.dark, inside((offset * Vec2::new(3.0, 1.0)).length() - 0.09))
}

/// A quartered shield with a boss on each block.
pub(super) fn shields(c: &Colours, at: Vec2) -> Texel {
    let (offset, block) = (from_middle(at), floor(at));
    let out = offset.length();
    let field = if (block.x + block.y) % 2 == 0 { c.primary } else { c.accent };
    let paint = if offset.x * offset.y > 0.0 { field } else { c.cloth };
    let metal = inside(out - 0.12).max(inside((out - 0.44).abs() - 0.035));
    Texel {
        colour: c.main * 0.4,
        relief: 0.2 + 0.3 * inside(out - 0.46) + 0.2 * metal + 0.3 * ramp(0.12, 0.0, out),
    }
    .painted(paint * (0.8 + 0.3 * rough(at, 2, 76)), inside(out - 0.44))
    .painted(c.main, metal)
}
