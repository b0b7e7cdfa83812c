//! Each prop, standing at zero and facing south.
//!
//! Ours are made of cuboids and ellipsoids, which turn with their boxes. None has a hollow or an
//! overhang, and no drop from one is over 8 cells, so none can trap a body.

use std::collections::BTreeMap;

use tomb_core::{
    CellBox, IVec3, MaterialId, Materials, Stream, Stroke,
    glam::ivec3,
    theme::{PropDesign, PropShape},
};

use super::PropKind;
use crate::{build::Palette, desert::land::within};

pub(super) fn of(kind: PropKind, p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    match kind {
        PropKind::Obelisk if stream.chance(1, 3) => fallen_obelisk(p, stream),
        PropKind::Obelisk => obelisk(p, stream),
        PropKind::Palm => palms(p, stream),
        PropKind::Rock => rock(p, stream),
        PropKind::Bones => bones(p, stream),
        PropKind::Own { .. } => Vec::new(),
    }
}

/// A theme's prop. What is over its first layer is lifted, and what passes through that grows.
/// Solid blocks in that layer reach into the ground, so that they do not float.
pub(super) fn designed(
    design: &PropDesign,
    (materials, ids): (&Materials, &BTreeMap<&str, Option<MaterialId>>),
    stream: &mut Stream,
) -> Vec<Stroke> {
    let Some(shapes) = &design.shapes else { return Vec::new() };
    let lift = stream.between(0, design.stretch.unwrap_or(0).into());
    let lifted = |y: i32| if y > 1 { y + lift } else { y };
    let stroke = |shape: &PropShape| {
        let (cells, material) = (shape.cells(), (*ids.get(&*shape.material)?)?);
        let is_wall = materials[material].kind.blocks_bodies() && materials[material].is_opaque();
        let footing = i32::from(cells.min.y == 0 && is_wall && !shape.round);
        let cells = cells.layers(lifted(cells.min.y) - footing, lifted(cells.max.y));
        Some(if shape.round {
            Stroke::ellipsoid(cells, material)
        } else {
            Stroke::cuboid(cells, material)
        })
    };
    shapes.iter().filter_map(stroke).collect()
}

/// The layers from `from` up to `to` of one column.
fn post(at: IVec3, from: i32, to: i32, material: MaterialId) -> Stroke {
    Stroke::cuboid(CellBox::cell(at).layers(from, to), material)
}

/// A small thing, and the sand that it lies on.
fn on_sand(at: IVec3, material: MaterialId, p: &Palette) -> [Stroke; 2] {
    [post(at, -1, 0, p.sand), post(at, 0, 1, material)]
}

fn plinth(p: &Palette) -> Vec<Stroke> {
    vec![
        Stroke::cuboid(within(1, 1).layers(-1, 1), p.limestone),
        post(IVec3::ZERO, 1, 2, p.granite),
    ]
}

fn obelisk(p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    let top = stream.between(7, 9);
    let mut strokes = plinth(p);
    strokes.extend([
        Stroke::cuboid(within(2, 2).layers(-1, 0), p.paving),
        post(IVec3::ZERO, 2, top - 1, p.glyphs),
        post(IVec3::ZERO, top - 1, top, p.frieze),
        post(IVec3::ZERO, top, top + 1, p.pyramidion),
    ]);
    strokes
}

fn fallen_obelisk(p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    let shaft = CellBox::sized([2, -1, -2], [1, 2, stream.between(4, 5)]);
    let mut strokes = plinth(p);
    strokes.push(post(IVec3::ZERO, 2, stream.between(3, 5), p.glyphs));
    strokes.push(Stroke::cuboid(shaft, p.glyphs));
    strokes.extend(on_sand(ivec3(-2, 0, stream.between(-2, 2)), p.stones, p));
    strokes
}

fn palms(p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    let palm = |at, height| {
        [
            post(at, -1, 0, p.sand),
            post(at, 0, height, p.palm_trunk),
            post(at, height, height + 1, p.fronds),
        ]
    };
    let (mut strokes, tuft) = if stream.chance(1, 3) {
        let young = palm(ivec3(1, 0, 1), stream.between(4, 5));
        ([palm(ivec3(-1, 0, -1), 7), young].concat(), IVec3::ZERO)
    } else {
        (palm(IVec3::ZERO, stream.between(5, 7)).to_vec(), ivec3(stream.between(-1, 1), 0, 1))
    };
    strokes.extend(on_sand(tuft, p.tussock, p));
    strokes
}

/// Each boulder is half sunk, so its widest layers are the two at the surface.
fn rock(p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    let boulder = |corner: IVec3, size: IVec3| {
        Stroke::ellipsoid(CellBox::sized(corner, size).layers(-size.y, size.y), p.boulder)
    };
    let size = ivec3(stream.between(3, 4), stream.between(2, 3), stream.between(3, 4));
    let mut strokes = vec![
        boulder(ivec3(-2, 0, -2), size),
        boulder(ivec3(0, 0, -1), ivec3(stream.between(2, 3), 1, stream.between(2, 3))),
    ];
    strokes.extend(on_sand(ivec3(stream.between(-2, 0), 0, 2), p.stones, p));
    let litter = if stream.chance(1, 2) { p.tussock } else { p.stones };
    strokes.extend(on_sand(ivec3(2, 0, 2), litter, p));
    strokes
}

fn bones(p: &Palette, stream: &mut Stream) -> Vec<Stroke> {
    let tail = stream.between(-2, -1);
    vec![
        Stroke::cuboid(CellBox::new([-1, -1, tail], [2, 0, 3]), p.sand),
        Stroke::cuboid(CellBox::new([0, 0, tail], [1, 1, 1]), p.ribs),
        post(IVec3::Z, 0, 1, p.skull),
    ]
}
