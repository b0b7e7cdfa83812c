//! The caverns along the descent, and the river and the vault at its end.
//!
//! Each is a [`Cave`]: passes shape its columns, [`Cave::settle`] makes it safe, and more passes
//! dress it.

mod beds;
mod cave;
mod cavern;
mod crossing;
mod dressing;
pub(crate) mod feature;
mod grotto;
mod lake;
mod lava;
mod plank_bridge;
pub(crate) mod siting;
mod vault;
mod vault_site;
mod vines;

use cave::Cave;
use cavern::Cavern;
use feature::FeatureKind;
use grotto::Grotto;
use siting::CavernSite;
use tomb_core::CellBox;
pub(crate) use vines::vines;

use crate::build::{Builder, Site};

pub(crate) fn caverns(site: &Site, sites: &[CavernSite], builder: &mut Builder) -> Vec<Cave> {
    let [lake, lava] = siting::lake_and_lava(site.settings);
    let build = |(number, place): (usize, &CavernSite)| {
        let mut cavern = Cavern::new(site, place);
        if lava == Some(number) {
            lava::lava(site, &mut cavern, builder);
        } else if lake == Some(number) {
            lake::lake(site, &mut cavern, builder);
        } else {
            cavern.leave_dry(site, builder);
        }
        beds::lay_beds(site, cavern.rock(), builder);
        cavern.doorways(builder);
        dressing::dress(site, &mut cavern.cave, builder);
        cavern.cave.hollow_out(FeatureKind::Cavern, builder);
        cavern.cave
    };
    sites.iter().enumerate().map(build).collect()
}

/// Builds all that lies behind the burial chamber. Returns the grotto and the rock around it all.
pub(crate) fn river_grotto(site: &Site, builder: &mut Builder) -> (Cave, CellBox) {
    let mut grotto = Grotto::new(site);
    let rock = grotto.rock();
    beds::lay_beds(site, rock, builder);
    crossing::gateway(site, &grotto, builder);
    grotto.river(builder);
    crossing::stone_bridge(&grotto, builder);
    vault::vault(site, &grotto, builder);
    dressing::dress(site, &mut grotto.cave, builder);
    grotto.cave.hollow_out(FeatureKind::Grotto, builder);
    (grotto.cave, rock)
}
