//! Rough ground: hummocks, gravel, and outcrops that the wind has worn into ledges.

use tomb_core::{Stream, glam::ivec2};

use super::land::{Cover, Land, within};
use crate::{
    Tile,
    build::{FULL, Frame, ValueNoise, dome},
};

/// Cells on each side of a tile's edge over which its hummocks die out.
const FRINGE: i32 = 8;
/// Columns of a tile for each outcrop.
const AREA_PER_OUTCROP: i32 = 1000;
/// Layers of rubble at the foot of an outcrop.
const SKIRT: i32 = 4;
/// Layers from one ledge to the next.
const LEDGE: i32 = 3;

pub(super) fn break_up(tile: &Tile, land: &mut Land, stream: &mut Stream) {
    hummocks(tile, land, stream);
    let reach = tile.size() / 2 - 6;
    for number in 0..tile.size().pow(2) / AREA_PER_OUTCROP {
        let frame = tile.frame_at(stream.between(-reach, reach), stream.between(-reach, reach));
        let height = if number % 4 == 0 { stream.between(11, 16) } else { stream.between(5, 8) };
        outcrop(frame, height, land, stream);
    }
}

fn hummocks(tile: &Tile, land: &mut Land, stream: &mut Stream) {
    let reach = tile.size() / 2 + FRINGE;
    let area = within(reach, reach);
    let [humps, patches, grit] =
        [7, 13, 3].map(|wavelength| ValueNoise::new(area, wavelength, stream));
    land.shape(tile.frame_at(0, 0), area, |at, column| {
        let inward = (reach - at.abs().max_element()).min(2 * FRINGE);
        let inside = |amount: i32| column.faded(amount * inward / (2 * FRINGE));
        let (hump, stony) = (inside(humps.at(at) * 2), inside(patches.at(at) + grit.at(at) / 3));
        if column.cover == Cover::Sand {
            column.height += hump;
            if stony > FULL * 2 / 3 {
                column.cover = Cover::Gravel;
            }
        }
    });
}

/// A flat-topped rock that is longest along the wind, in a skirt of its own rubble.
fn outcrop(frame: Frame, height: i32, land: &mut Land, stream: &mut Stream) {
    let radii = ivec2(height / 2 + stream.between(2, 5), height + stream.between(1, 5));
    let area = within(2 * radii.x, 2 * radii.y);
    let [bays, cracks] = [7, 3].map(|wavelength| ValueNoise::new(area, wavelength, stream));
    land.shape(frame, area, |at, column| {
        let out = (ivec2(at.x, at.z) * FULL / radii).length_squared().isqrt();
        let inward = FULL - out + (bays.at(at) - FULL / 2) / 2 + (cracks.at(at) - FULL / 2) / 6;
        column.heap(SKIRT * FULL + SKIRT * 3 / 2 * inward.min(0), Cover::Gravel);
        if inward > 0 {
            let ledges = dome(inward * 3 / 2, height) / LEDGE;
            column.heap((ledges * LEDGE + 2) * FULL, Cover::Rock);
        }
    });
}
