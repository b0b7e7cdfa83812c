//! Rifts. In a tile's own frame one runs from north to south.

use tomb_core::Stream;

use super::land::{Cover, Land, within};
use crate::{
    Tile,
    build::{FULL, ValueNoise, wave},
};

/// Cells that each end runs on into the next tile. Two rifts are a whole tile apart.
const OVERRUN: i32 = 16;
/// How far a ramp sinks in one cell.
const RAMP_SLOPE: i32 = FULL * 2 / 3;
/// Layers from one ledge of a wall to the next: a fall that never kills.
const LEDGE: i32 = 5;
/// Cells across a ledge.
const TREAD: i32 = 2;
/// Cells beside the floor over which the ground is swept down to the rock.
const SHOULDER: i32 = 22;

pub(super) fn tear(tile: &Tile, land: &mut Land, stream: &mut Stream) {
    let reach = tile.size() / 2 + OVERRUN;
    let (deepest, widest) = (stream.between(11, 15), stream.between(3, 5));
    let (sway, period, phase) =
        (stream.between(3, 6), stream.between(48, 72), stream.between(0, 71));
    let skew = stream.between(-8, 8);
    let area = within(sway + skew.abs() + widest + SHOULDER + 4, reach);
    let [bays, cracks] = [8, 3].map(|wavelength| ValueNoise::new(area, wavelength, stream));

    land.shape(tile.frame_at(0, 0), area, |at, column| {
        let to_end = (reach - at.z.abs()).min(column.leeway.into());
        let depth = (to_end * RAMP_SLOPE / FULL).min(deepest);
        let middle = sway * wave(at.z + phase, period) + skew * at.z * FULL / reach;
        let half_width = 2 * FULL + (widest - 2) * FULL * depth / deepest;
        let from_floor = (at.x * FULL - middle).abs() - half_width;
        // Only the walls are ragged, so the floor is never pinched.
        let ragged = (3 * bays.at(at) + cracks.at(at)) * depth / deepest;
        // Toward each end the walls close in.
        let up_wall = from_floor - ragged + (deepest - depth) * TREAD * FULL / LEDGE;

        // Sand thins out toward the brink, so no dune hangs over it.
        let swept = (FULL - from_floor / SHOULDER).clamp(0, FULL * 2 / 3) * 3 / 2;
        column.height -= column.height * swept / FULL * to_end.min(OVERRUN) / OVERRUN;
        let ledges = if from_floor < 0 { 0 } else { (up_wall.div_euclid(TREAD * FULL) + 1).max(0) };
        // Ledges follow the beds, which are level, and the ramp passes through them.
        let cut = (ledges * LEDGE - deepest).max(-depth);
        if cut < 0 {
            column.height = cut * FULL;
            column.cover = if cut == -depth { Cover::Drift } else { Cover::Rock };
        } else if cut < depth * bays.at(at) * 2 / FULL && column.ground() == 0 {
            // Patches of the brink are bare.
            column.cover = Cover::Rock;
        }
    });
}
