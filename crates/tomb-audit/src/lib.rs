#![doc = include_str!("../README.md")]

mod cells;
mod fabric;
mod falls;
mod fault;
mod ground;
mod routes;
mod vault;
mod view;
mod voxels;

pub use fault::{Fault, Rule};
pub use ground::Ground;
pub use tomb_core;
use tomb_core::{IVec3, Marker, MarkerKind, MaterialKind};
pub use voxels::{Voxels, VoxelsError};

use crate::{fault::Faults, ground::Land, routes::Routes, view::View};

/// What the audit needs to know besides the voxels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// The ground that untouched cells stand for.
    pub ground: Ground<'a>,
    /// The places that must be reached, and the torches, traps and nests. A `vault` marker counts
    /// as sealed if there is a door block anywhere.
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
    let faults = &mut Faults::default();
    let approach = brief.markers.iter().find(|marker| marker.kind == MarkerKind::Approach);
    let start = brief.start.or(approach.map(|foot| foot.at));
    let land = Land::around(voxels, brief.ground, start);
    let view = View::new(voxels, &land);
    let survey = fabric::check_blocks(&view, faults);
    fabric::check_mountings(&view, brief.markers, faults);

    let start = start.unwrap_or(view.outside());
    let shut = Routes::from_scratch(view.taking(MaterialKind::Door, MaterialKind::Solid), start);
    let open = (!survey.doors.is_empty()).then(|| shut.with_doors_open(&survey.doors));
    routes::check(brief.markers, &shut, open.as_ref(), faults);
    for routes in [&shut].into_iter().chain(&open) {
        falls::check(routes, &survey.slabs, faults);
    }
    if open.is_some() {
        vault::check_seal(&shut, brief.markers, faults);
    }
    vault::check_gold(&shut, brief.tribute, faults);
    faults.take()
}
