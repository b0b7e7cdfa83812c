//! The solid body of the tomb, above ground and below.

use tomb_core::{CellBox, Facing, IVec3};

use super::{Mason, Measure};
use crate::site::{STOREY, Site};

/// Sand that the wind has heaped against the foot of the monument, clear of the gate and stairs.
pub(crate) fn drifts(site: &Site, mason: &mut Mason) {
    let stream = &mut site.stream("drifts");
    let half = site.base.size().x / 2;
    for side in Facing::ALL {
        let along = side.turned(1).step();
        for _ in 0..(half - 24) / 8 {
            let offset = stream.between(26, half - 6) * [-1, 1][stream.below(2) as usize];
            let (length, depth) = (stream.between(7, 13), stream.between(4, 6));
            let reach = along.abs() * length + side.step().abs() * depth;
            let middle = CellBox::cell(side.step() * (half - 2) + along * offset + IVec3::NEG_Y);
            mason.lay_round(middle.grown(reach.with_y(stream.between(2, 3))), mason.palette.sand);
        }
    }
}

/// The buried mass: a third of the floors each in sandstone, rock and granite.
pub(crate) fn strata(site: &Site, mason: &mut Mason) {
    let (mass, p) = (site.mass(), mason.palette);
    let maze_depth = STOREY * site.settings.maze.floors as i32;
    let [rock_top, granite_top] = [1, 2].map(|thirds| -2 - maze_depth * thirds / 3);
    mason.lay(mass.layers(rock_top, 0), p.sandstone);
    mason.lay(mass.layers(granite_top, rock_top), p.rock);
    mason.lay(mass.layers(mass.min.y, granite_top), p.granite);
}

/// The tiers, their trim, the stairs up two faces and the capstone. Returns the height of it all.
pub(crate) fn monument(site: &Site, mason: &mut Mason) -> i32 {
    let p = mason.palette;
    let step = site.settings.monument.step_height as i32;
    let trim_spacing = site.settings.monument.trim_spacing as i32;
    // Measured from the shaft, so that the oculus is central. The lowest tier takes up the odd cell.
    let reach = (site.base.size().x - site.shaft.size().x) / 2;
    let tiers = (reach - 3) / step + 1;
    let height = tiers * step;

    for y in 0..height {
        let tread = site.shaft.grown([reach + step - y, 0, 0]).layers(y, y + 1);
        for side in [Facing::North, Facing::South] {
            mason.lay(tread.grown([1, 0, 1]).side(side), p.granite);
        }
        mason.lay(tread, p.limestone);
    }
    for tier in 0..tiers {
        let footprint = if tier == 0 { site.base } else { site.shaft.widened(reach - tier * step) };
        let (bottom, top) = (tier * step, (tier + 1) * step);
        mason.lay(footprint.layers(bottom, top), p.sandstone);
        let gilded = top / trim_spacing > bottom / trim_spacing;
        if gilded && step >= 3 {
            mason.band(footprint.layers(top - 2, top - 1), p.glyphs);
        }
        mason.band(footprint.layers(top - 1, top), if gilded { p.gold } else { p.limestone });
    }

    let capstone = reach - (tiers - 1) * step - 1;
    for course in 0..capstone {
        mason.lay(site.shaft.widened(capstone - course).moved([0, height + course, 0]), p.gold);
    }
    height + capstone
}
