use tomb_core::{Facing, Vec3};

use crate::CreatureId;

/// A creature that is still to be made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Birth {
    /// Its place among the rules' kinds.
    pub(crate) kind: usize,
    pub(crate) feet: Vec3,
    pub(crate) facing: Facing,
    pub(crate) parent: Option<CreatureId>,
}
