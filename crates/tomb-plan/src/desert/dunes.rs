//! Dunes. In a tile's own frame the wind blows south, and crests run from west to east.

use tomb_core::Stream;

use super::land::{Cover, Land, within};
use crate::{
    Tile,
    build::{FULL, Frame, wave},
};

/// Cells from one crest to the next, downwind.
const SPACING: i32 = 38;
/// Cells from one dune to the next, along a crest.
const LENGTH: i32 = 64;
/// The rise in one cell of the side that the wind climbs.
const WINDWARD_SLOPE: i32 = FULL * 5 / 18;
/// The fall in one cell of the side that sand slips down: as steep as a body walks.
const LEE_SLOPE: i32 = FULL * 7 / 8;

/// Fills a tile with rows of dunes. Where two meet the higher one wins, which keeps crests sharp.
pub(super) fn heap(tile: &Tile, land: &mut Land, stream: &mut Stream) {
    let spread = |pitch: i32| {
        let (size, count) = (tile.size(), (tile.size() + pitch / 2) / pitch);
        (0..count).map(move |n| size * (2 * n + 1 - count) / (2 * count))
    };
    for along in spread(SPACING) {
        for across in spread(LENGTH) {
            let (across, along) = (across + stream.between(-12, 12), along + stream.between(4, 10));
            dune(tile.frame_at(across, along), land, stream);
        }
    }
}

fn dune(frame: Frame, land: &mut Land, stream: &mut Stream) {
    let (reach, peak) = (stream.between(42, 58), stream.between(8, 11) * FULL);
    let (horns, skew) = (stream.between(8, 16), stream.between(-6, 6));
    let (sway, period, phase) =
        (stream.between(2, 4), stream.between(44, 64), stream.between(0, 63));
    let breadth = peak / WINDWARD_SLOPE + horns + skew.abs() + sway;
    land.shape(frame, within(reach, breadth), |at, column| {
        let out = at.x * FULL / reach;
        let to_tip = out * out / FULL;
        // The thin ends travel fastest, so they curve downwind.
        let crest = horns * to_tip + skew * out + sway * wave(at.x + phase, period);
        let past_crest = at.z * FULL - crest;
        let fall = (past_crest * LEE_SLOPE).max(-past_crest * WINDWARD_SLOPE) / FULL;
        let height = peak * (FULL - to_tip * out.abs() / FULL) / FULL;
        let cover = if past_crest > 0 { Cover::SlipFace } else { Cover::Sand };
        column.heap(height - fall, cover);
    });
}
