//! The patterns of natural things, which have no joints.

use tomb_core::{Vec2, Vec3};

use super::{
    noise::{mix, ramp, rough, scattered, smooth, strewn, wave},
    texel::{Texel, stone},
};
use crate::colours::Colours;

/// The place, pushed about by up to half of `metres` each way.
pub(super) fn warped(at: Vec2, per_cell: i32, metres: f32) -> Vec2 {
    at + (Vec2::new(smooth(at, per_cell, 110), smooth(at, per_cell, 111)) - 0.5) * metres
}

pub(super) fn streaks(c: &Colours, at: Vec2) -> Texel {
    let foam = rough(Vec2::new(at.x * 8.0, at.y), 1, 112);
    Texel { colour: c.main * (0.7 + 0.4 * foam), relief: foam }
}

pub(super) fn bedding(c: &Colours, at: Vec2) -> Texel {
    let height = warped(at, 1, 0.16).y;
    let layers = |per_metre: f32, salt| smooth(Vec2::new(at.x, height * per_metre), 1, salt);
    let (thick, thin) = (layers(7.0, 113), layers(26.0, 114));
    let parting = ramp(0.3, 0.15, thick);
    let mut texel = stone(c.main * (0.84 + 0.2 * thick + 0.12 * thin), at, 0.5);
    texel.relief += 0.4 * (thick - 0.9) + 0.1 * thin;
    texel.sunk(0.25 * parting)
}

pub(super) fn crag(c: &Colours, at: Vec2) -> Texel {
    let facet = scattered(warped(at, 4, 0.14), 1, 115);
    let crack = ramp(0.05, 0.0, facet.margin) * ramp(0.35, 0.6, smooth(at, 1, 118));
    let mut texel = stone(c.main * (0.92 + 0.14 * facet.tag), at, 1.0);
    texel.relief += 0.35 * (facet.margin.min(0.6) - 0.6);
    texel.sunk(0.45 * crack)
}

pub(super) fn flowstone(c: &Colours, at: Vec2) -> Texel {
    let ribs = smooth(Vec2::new(warped(at, 1, 0.1).x * 9.0, at.y), 1, 120);
    let mut texel = stone(c.main * (0.84 + 0.24 * ribs), at, 0.2);
    texel.relief += 0.6 * (ribs - 0.9);
    texel
}

pub(super) fn pebbles(c: &Colours, at: Vec2) -> Texel {
    let pebble = scattered(at, 4, 121);
    let bare =
        ramp(0.08, 0.3, pebble.margin) * ramp(0.45, 0.6, smooth(at, 1, 124) + 0.3 * pebble.tag);
    let mut texel = stone(c.main * 0.9, at, 0.3).painted(c.main * (0.75 + 0.5 * pebble.tag), bare);
    texel.relief = mix(texel.relief - 0.5, 0.5 + 0.5 * pebble.margin, bare);
    texel
}

pub(super) fn moss(c: &Colours, at: Vec2) -> Texel {
    let (cushions, fronds) = (rough(at, 2, 125), smooth(at, 32, 128));
    let bare = ramp(0.42, 0.3, cushions);
    let green =
        c.main * (0.6 + 0.5 * cushions + 0.25 * fronds) * Vec3::new(0.8 + 0.4 * cushions, 1.0, 1.0);
    Texel { colour: green, relief: 0.75 * cushions + 0.2 * fronds }
        .painted(Vec3::new(104.0, 94.0, 74.0), bare)
}

/// The relief is the thickness of the crust, so a renderer can let the low parts glow.
pub(super) fn crust(c: &Colours, at: Vec2) -> Texel {
    let plate = scattered(warped(at, 2, 0.3), 1, 130);
    let cooled = ramp(0.0, 0.25 + 0.5 * plate.tag, plate.margin) * (0.6 + 0.4 * rough(at, 4, 133));
    Texel { colour: c.main, relief: cooled }
        .painted(Vec3::new(44.0, 22.0, 18.0), ramp(0.2, 0.8, cooled))
}

pub(super) fn sand(c: &Colours, at: Vec2) -> Texel {
    let ripple = wave(at.y * 3.0 + at.x * 0.75 + 1.6 * smooth(at, 1, 100))
        * (0.3 + 0.7 * smooth(at, 1, 101));
    let grain = smooth(at, 64, 102) - 0.5;
    Texel {
        colour: c.main * (0.97 + 0.04 * ripple + 0.07 * grain),
        relief: 0.2 + 0.45 * ripple + 0.03 * grain,
    }
}

pub(super) fn waves(c: &Colours, at: Vec2) -> Texel {
    Texel { colour: c.main, relief: mix(smooth(at, 1, 1), smooth(at, 4, 2), 0.3) }
}

/// Wind-packed, with a glitter of crystals.
pub(super) fn snow(c: &Colours, at: Vec2) -> Texel {
    let (drift, grain) = (rough(Vec2::new(at.x, 2.0 * at.y), 1, 140), smooth(at, 64, 143));
    Texel {
        colour: c.main * (0.94 + 0.05 * drift + 0.1 * ramp(0.88, 0.96, grain)),
        relief: 0.1 + 0.7 * drift + 0.03 * grain,
    }
}

/// Clouded, with pale cracks at two depths.
pub(super) fn ice(c: &Colours, at: Vec2) -> Texel {
    let (near, deep) = (scattered(warped(at, 2, 0.1), 1, 144), scattered(at, 2, 147));
    let cloud = rough(at, 1, 150);
    let crack = ramp(0.035, 0.0, near.margin) * ramp(0.3, 0.6, smooth(at, 1, 153));
    let pale = 0.6 * crack + 0.14 * ramp(0.12, 0.0, deep.margin) + 0.5 * (cloud - 0.4).max(0.0);
    Texel {
        colour: c.main * (0.8 + 0.18 * near.tag + 0.12 * cloud),
        relief: 0.6 + 0.15 * cloud - 0.12 * crack,
    }
    .painted(Vec3::splat(245.0), pale)
}

/// Tufts over earth, and fallen leaves.
pub(super) fn grass(c: &Colours, at: Vec2) -> Texel {
    let (tufts, blades) =
        (rough(at, 2, 154), smooth(warped(at, 8, 0.1) * Vec2::new(4.0, 1.0), 8, 157));
    let leaf = scattered(at, 8, 158);
    let fallen = ramp(0.15, 0.3, leaf.margin) * ramp(0.93, 0.96, leaf.tag);
    let green =
        c.main * (0.68 + 0.3 * tufts + 0.34 * blades) * Vec3::new(0.8 + 0.4 * tufts, 1.0, 1.0);
    Texel { colour: green, relief: 0.4 * tufts + 0.3 * blades }
        .painted(c.wood * 0.7, 0.6 * ramp(0.36, 0.24, tufts))
        .painted(c.wood, 0.8 * fallen)
}

/// Broad leaves, with shade between them.
pub(super) fn leaves(c: &Colours, at: Vec2) -> Texel {
    foliage(c, at, 0.42, 2)
}

/// Sprays of a conifer.
pub(super) fn needles(c: &Colours, at: Vec2) -> Texel {
    foliage(c, at, 0.13, 4)
}

/// Pointed blades that lie over each other, and are lighter toward the top of the heap.
fn foliage(c: &Colours, at: Vec2, width: f32, layers: u32) -> Texel {
    let mut top = None::<(Vec2, f32)>;
    for layer in 0..layers {
        for (on, height) in strewn(at, 4, 200 + 5 * layer) {
            if on.y.abs() < width * (0.9 - on.x * on.x) && top.is_none_or(|top| height > top.1) {
                top = Some((on, height));
            }
        }
    }
    let Some((on, height)) = top else {
        return Texel { colour: c.main * 0.42, relief: 0.3 };
    };
    let rib = ramp(0.04, 0.015, on.y.abs());
    let tint = Vec3::new(0.7 + 0.5 * height * smooth(at, 1, 164), 1.0, 0.95);
    Texel {
        colour: c.main
            * tint
            * (0.52 + 0.5 * height + 0.08 * on.x + 0.04 * on.y.signum() + 0.1 * rib),
        relief: 0.35 + 0.3 * height + 0.15 * on.y.abs(),
    }
}

/// Furrows that run up a trunk.
pub(super) fn bark(c: &Colours, at: Vec2) -> Texel {
    let ridges = rough(Vec2::new(warped(at, 2, 0.08).x * 8.0, at.y), 1, 165);
    Texel { colour: c.main * (0.8 + 0.45 * ridges), relief: 0.3 + 0.7 * ridges }
        .sunk(0.6 * ramp(0.42, 0.3, ridges))
}
