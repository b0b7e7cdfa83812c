use tomb_core::{IVec3, Marker};

use crate::Ground;

/// What the audit needs to know besides the voxels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// The ground that untouched cells stand for.
    pub ground: Ground<'a>,
    /// The places that must be reached, the torches, traps and nests, and each gate followed by its
    /// needs. A `vault` marker counts
    /// as sealed if there is a door block anywhere. The treasure is the block with that
    /// [role](tomb_core::Role) that is nearest to that marker or, with none, to the `burial_chamber` marker.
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
