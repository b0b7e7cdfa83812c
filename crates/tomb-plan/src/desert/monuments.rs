//! The monument's setting: an avenue of sphinxes, satellite pyramids and ruins.
//!
//! They are landforms like any other, one height to a column, so a body can walk over them.

use tomb_core::{CellBox, Facing, IVec3, Stream};

use super::{
    clearing::Clearing,
    land::{Cover, Land, Masonry},
};
use crate::build::{Draw, FULL, Frame, Measure, ValueNoise};

/// The heights of a sphinx on its plinth, seen from above with its paws at the bottom.
const SPHINX: [[i32; 5]; 9] = [
    [1, 1, 1, 1, 1],
    [1, 2, 2, 2, 1],
    [1, 2, 3, 2, 1],
    [1, 2, 3, 2, 1],
    [1, 3, 4, 3, 1],
    [1, 4, 5, 4, 1],
    [1, 2, 1, 2, 1],
    [1, 2, 1, 2, 1],
    [1, 1, 1, 1, 1],
];

pub(super) fn build(land: &mut Land, clearing: &Clearing, stream: &mut Stream) {
    let Some([avenue, satellites, ruins]) = clearing.plots else { return };
    let pitch = stream.between(7, 10);
    for (side, z) in (avenue.min.z + 2..avenue.max.z - 2)
        .step_by(pitch as usize)
        .flat_map(|z| [(Facing::West, z), (Facing::East, z)])
    {
        let frame = Frame::new(avenue.side(side).min.with_z(z), side.opposite());
        for (z, x, &height) in (0..)
            .zip(&SPHINX)
            .flat_map(|(z, row)| (-2..).zip(row).map(move |(x, height)| (z, x, height)))
        {
            let stone = [
                Masonry::Sandstone,
                Masonry::Limestone,
                Masonry::Limestone,
                Masonry::Frieze,
                Masonry::Gold,
            ];
            raise(
                land,
                frame.cell(IVec3::new(x, 0, z)),
                height,
                Cover::Built(stone[height as usize - 1]),
            );
        }
    }
    pyramids(land, satellites, stream);
    temple(land, ruins, stream);
}

fn raise(land: &mut Land, at: IVec3, height: i32, cover: Cover) {
    if let Some(index) = land.area.index_of(at) {
        let column = &mut land.columns[index];
        (column.height, column.cover, column.leeway) = (height * FULL, cover, 1);
    }
}

/// A row of small ones. Some have lost their tops.
fn pyramids(land: &mut Land, plot: CellBox, stream: &mut Stream) {
    let mut front = plot.max.z;
    for _ in 0..stream.between(2, 3) {
        let reach = stream.between(7, plot.size().x / 2 - 1);
        let middle = plot.centre().with_z(front - 1 - reach);
        if !plot.contains(middle.with_z(middle.z - reach)) {
            return;
        }
        let (top, stone) = (
            reach + 1 - stream.one_of(&[0, 0, 2, 4]),
            stream.one_of(&[Masonry::Limestone, Masonry::Sandstone]),
        );
        for at in CellBox::cell(middle).widened(reach).cells() {
            let height = reach + 1 - (at - middle).abs().max_element();
            let stone = if height == reach + 1 && height == top { Masonry::Gold } else { stone };
            raise(land, at, height.min(top), Cover::Built(stone));
        }
        front -= 2 * reach + stream.between(4, 8);
    }
}

/// The broken walls of a court and its sanctuary, and the stumps of their columns.
fn temple(land: &mut Land, plot: CellBox, stream: &mut Stream) {
    let court = plot.grown([-stream.between(1, 3), 0, -stream.between(1, 5)]);
    let sanctuary =
        CellBox::new(court.min, court.max.with_z(court.min.z + court.size().z / 3)).widened(-3);
    let (decay, sand) = (ValueNoise::new(plot, 9, stream), ValueNoise::new(plot, 5, stream));
    for at in court.cells() {
        let is_on = |walls: CellBox| walls.contains(at) && !walls.widened(-1).contains(at);
        let is_column = (at - court.min - 4) % 4 == IVec3::ZERO
            && is_on(court.widened(-4))
            && !sanctuary.widened(1).contains(at);
        let height = match decay.at(at) * 7 / FULL - 1 {
            standing if is_on(court) || is_on(sanctuary) => standing,
            _ if is_column => stream.between(1, 2),
            _ => 0,
        };
        // Even bare sand is given over, so that a step can be made out of a closed court.
        let cover = match height {
            1.. => Cover::Built(if is_column { Masonry::Column } else { Masonry::Glyphs }),
            _ if sand.at(at) < FULL * 3 / 5 => Cover::Built(Masonry::Paving),
            _ => Cover::Sand,
        };
        raise(land, at, height.max(0), cover);
    }
}
