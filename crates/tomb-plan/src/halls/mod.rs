//! The two great halls on the monument's axis, and the shaft of daylight that joins them.

pub(crate) mod burial;
pub(crate) mod entrance;
mod hall;

use tomb_core::CellBox;

use crate::build::{Builder, Measure, STOREY, Site};

/// The shaft from the oculus down into the burial chamber. Returns its space.
pub(crate) fn light_shaft(
    site: &Site,
    above_hall: i32,
    apex: i32,
    builder: &mut Builder,
) -> CellBox {
    let p = builder.palette;

    builder.band(site.shaft.widened(1).layers(above_hall, apex - 1), p.limestone);
    for y in (above_hall..apex).step_by(STOREY as usize) {
        builder.band(site.shaft.widened(1).layers(y, y + 1), p.gold);
    }
    let shaft = site.shaft.layers(site.burial_level(), apex);
    builder.hollow(shaft);
    shaft
}
