//! The solid body of the tomb, above ground and below.
//!
//! Every surface of it leads down: each tier has a ledge, and none is higher than a harmless drop.

mod body;
mod gatehouse;
pub(crate) mod profile;
mod stairways;
pub(crate) mod upper_rooms;
mod weathering;

use profile::Profile;

use crate::build::{Builder, Site};

/// The buried mass: a third of the floors each in sandstone, rock and granite.
pub(crate) fn strata(site: &Site, builder: &mut Builder) {
    let (mass, p) = (site.mass(), builder.palette);
    let [rock_top, granite_top] = site.strata_tops();
    builder.lay(mass.layers(rock_top, 0), p.sandstone);
    builder.lay(mass.layers(granite_top, rock_top), p.rock);
    builder.lay(mass.layers(mass.min.y, granite_top), p.granite);
}

/// All that shows from outside. What is laid later is spared by the weather.
pub(crate) fn monument(site: &Site, profile: &Profile, builder: &mut Builder) {
    let stone = body::Stone::draw(site, profile, builder.palette);
    body::tiers(site, profile, &stone, builder);
    weathering::fallen_casing(site, profile, &stone, builder);
    body::gold_bands(site, profile, &stone, builder);
    let scar = weathering::slumped_corner(site, profile, gatehouse::margin(site, profile), builder);
    weathering::sand_and_rubble(site, profile, scar, builder);
    body::summit(site, profile, builder);
    stairways::stairways(site, profile, gatehouse::margin(site, profile), builder);
    gatehouse::way_in(site, profile, builder);
}
