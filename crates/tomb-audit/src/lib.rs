#![doc = include_str!("../README.md")]

mod cells;
mod fabric;
mod falls;
mod fault;
mod ground;
mod kinds;
mod moves;
#[cfg(test)]
mod reference;
mod routes;
mod site;
mod tiles;
mod traps;
mod treasure;
mod vault;
mod view;
mod voxels;

pub use fault::{Fault, Rule};
pub use ground::Ground;
pub use tomb_core;
use tomb_core::{IVec3, Marker, MarkerKind, MaterialKind};
pub use voxels::{Voxels, VoxelsError};

use crate::{fault::Faults, ground::Land, routes::Routes, site::Site};

/// What the audit needs to know besides the voxels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// The ground that untouched cells stand for.
    pub ground: Ground<'a>,
    /// The places that must be reached, and the torches, traps and nests. A `vault` marker counts
    /// as sealed if there is a door block anywhere. The treasure is the block named `idol` or `effigy`
    /// that is nearest to that marker or, with none, to the `burial_chamber` marker.
    pub markers: &'a [Marker],
    /// The gold blocks that the vault's door asks for; 0 by default.
    pub tribute: u32,
    /// Where the body starts, within 32 cells of the voxels. By default, at the `approach` marker, or
    /// with none, on the ground outside the voxels' north-west corner.
    pub start: Option<IVec3>,
}

impl<'a> Brief<'a> {
    /// A brief with no tribute, and the start outside.
    pub fn new(ground: impl Into<Ground<'a>>, markers: &'a [Marker]) -> Self {
        Self { ground: ground.into(), markers, tribute: 0, start: None }
    }
}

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
    fabric::check_rock(&site, faults);
    site.fill_in_ground();
    fabric::check_banks(&site, faults);
    fabric::check_mountings(&site.view, brief.markers, faults);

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
