//! The solid body of the tomb, above ground and below.

pub(crate) mod gatehouse;
pub(crate) mod halls;

use tomb_core::{CellBox, Facing};

use crate::build::{Builder, Measure, Site};

/// The buried mass: a third of the floors each in sandstone, rock and granite.
pub(crate) fn strata(site: &Site, builder: &mut Builder) {
    let (mass, p) = (site.mass(), builder.palette);
    let [rock_top, granite_top] = site.strata_tops();
    builder.lay(mass.layers(rock_top, 0), p.sandstone);
    builder.lay(mass.layers(granite_top, rock_top), p.rock);
    builder.lay(mass.layers(mass.min.y, granite_top), p.granite);
}

/// The tiers, their trim and the capstone. Returns the height of it all.
pub(crate) fn monument(site: &Site, builder: &mut Builder) -> i32 {
    let p = builder.palette;
    let rise = site.settings.monument.step_height as i32;
    let trim_spacing = site.settings.monument.trim_spacing as i32;
    // As near as whole cells come to four up for three in, the slope of the pyramids at Giza.
    let terrace = (3 * rise + 2) / 4;
    // Measured from the shaft, so that the oculus is central. The lowest tier takes up the odd cell.
    let reach = (site.base.size().x - site.shaft.size().x) / 2;
    let tiers = (reach - 3) / terrace + 1;

    for tier in 0..tiers {
        let footprint =
            if tier == 0 { site.base } else { site.shaft.widened(reach - tier * terrace) };
        let (bottom, top) = (tier * rise, (tier + 1) * rise);
        let block = footprint.layers(bottom, top);
        builder.lay(block, p.sandstone);
        if top / trim_spacing > bottom / trim_spacing {
            builder.band(block.courses(rise - 1, rise), p.gold);
            builder.band(block.courses((rise - 2).max(0), rise - 1), p.lapis);
        } else if rise >= 3 {
            builder.band(block.courses(rise - 1, rise), p.limestone);
        }
        terrace_steps(block, builder);
    }

    let height = tiers * rise;
    let capstone = reach - (tiers - 1) * terrace - 1;
    for course in 0..capstone {
        builder.lay(site.shaft.widened(capstone - course).moved([0, height + course, 0]), p.gold);
    }
    height + capstone
}

/// Steps along the back wall of a tier, by which the monument can be climbed.
fn terrace_steps(tier: CellBox, builder: &mut Builder) {
    let rise = tier.size().y;
    let first = tier.side(Facing::North).courses(0, 1).centre() + Facing::North.step();
    for step in 1..rise {
        let foot = CellBox::cell(first + Facing::East.step() * (step - rise / 2));
        builder.lay(foot.courses(0, step), builder.palette.limestone);
    }
}
