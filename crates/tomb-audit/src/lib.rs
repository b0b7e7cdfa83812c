#![doc = include_str!("../README.md")]

mod brief;
mod cells;
mod dead_ends;
mod falls;
mod fault;
mod ground;
mod kinds;
mod moves;
#[cfg(test)]
mod reference;
mod routes;
mod site;
mod structure;
mod tiles;
mod treasure;
mod vault;
mod view;
mod voxels;

pub use brief::Brief;
use fault::Faults;
pub use fault::{Fault, Rule};
pub use ground::Ground;
use ground::Land;
use routes::Routes;
use site::Site;
pub use tomb_core;
use tomb_core::{MarkerKind, MaterialKind};
pub use voxels::{Voxels, VoxelsError};

/// Checks every [`Rule`]. No faults means that the tomb can be played.
///
/// The faults come in the order of the rules. Those of one rule that lie close together are reported
/// once, and a rule reports at most 16.
pub fn audit(voxels: &Voxels, brief: &Brief) -> Vec<Fault> {
    inspect(voxels, brief).sorted()
}

fn inspect(voxels: &Voxels, brief: &Brief) -> Faults {
    let mut found = Faults::default();
    let faults = &mut found;
    let approach = brief.markers.iter().find(|marker| marker.kind == MarkerKind::Approach);
    let start = brief.start.or(approach.map(|foot| foot.at));
    let land = Land::around(voxels, brief.ground, start);
    let mut site = Site::new(voxels, &land);
    structure::check_rock(&site, faults);
    site.fill_in_ground();
    structure::check_banks(&site, faults);
    structure::check_mountings(&site.view, brief.markers, faults);

    let start = start.unwrap_or(land.surface(land.region.min));
    let is_sealed = !site.doors.is_empty();
    let (vaults, others): (Vec<_>, Vec<_>) =
        brief.markers.iter().partition(|marker| is_sealed && marker.kind == MarkerKind::Vault);

    site.take_doors_for(MaterialKind::Solid);
    let shut = Routes::starting_at(start, &site);
    let can_start = shut.check_start(faults);
    if can_start {
        shut.check(&others, faults);
    }
    if !is_sealed {
        treasure::check(&shut, brief.markers, faults);
    }
    falls::check(&shut, faults);
    vault::check_seal(&shut, &vaults, faults);
    vault::check_gold(&shut, brief.tribute, faults);
    drop(shut);

    if is_sealed {
        site.take_doors_for(MaterialKind::Air);
        let open = Routes::starting_at(start, &site);
        if can_start {
            open.check(&vaults, faults);
        }
        treasure::check(&open, brief.markers, faults);
        falls::check(&open, faults);
    }
    found
}
