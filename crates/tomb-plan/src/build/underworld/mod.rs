//! The caverns along the descent, and the river and the vault at its end.
//!
//! Each is a [`Cave`]: passes shape its columns, [`Cave::settle`] makes it safe, and more passes
//! dress it.

mod beds;
mod cave;
mod cavern;
mod crossing;
mod dressing;
mod grotto;
mod lake;
mod lava;
mod plank_bridge;
mod vault;
mod vines;

use cave::Cave;
use cavern::Cavern;
use grotto::Grotto;
use tomb_core::CellBox;
pub(crate) use vines::vines;

use super::{Mason, Measure};
use crate::{FeatureKind, arrange::CavernSite, site::Site, swell};

/// Builds the caverns. The lowest holds the lava, and the one above it the lake.
pub(crate) fn caverns(site: &Site, sites: &[CavernSite], mason: &mut Mason) -> Vec<Cave> {
    let settings = site.settings;
    let build = |(number, place): (usize, &CavernSite)| {
        let mut cavern = Cavern::new(site, place);
        if settings.lava.enabled && number + 1 == sites.len() {
            lava::lava(site, &mut cavern, mason);
        } else if settings.lake.enabled && number == sites.len().saturating_sub(2) {
            lake::lake(site, &mut cavern, mason);
        } else {
            cavern.leave_dry(site, mason);
        }
        beds::lay_beds(site, cavern.rock(), mason);
        cavern.doorways(mason);
        dressing::dress(site, &mut cavern.cave, mason);
        cavern.cave.hollow_out(FeatureKind::Cavern, mason);
        cavern.cave
    };
    sites.iter().enumerate().map(build).collect()
}

/// Builds all that lies behind the burial chamber. Returns the grotto and the rock around it all.
pub(crate) fn river_grotto(site: &Site, mason: &mut Mason) -> (Cave, CellBox) {
    let mut grotto = Grotto::new(site);
    let rock = grotto.rock();
    beds::lay_beds(site, rock, mason);
    crossing::gateway(site, &grotto, mason);
    grotto.river(mason);
    crossing::stone_bridge(&grotto, mason);
    vault::vault(site, &grotto, mason);
    dressing::dress(site, &mut grotto.cave, mason);
    grotto.cave.hollow_out(FeatureKind::Grotto, mason);
    (grotto.cave, rock)
}
