use std::sync::Arc;

use tomb_core::{Facing, Vec3};

use crate::{CreatureId, CreatureKind};

/// A creature that is still to be made.
#[derive(Clone, Debug)]
pub(crate) struct Birth {
    pub(crate) kind: Arc<CreatureKind>,
    pub(crate) feet: Vec3,
    pub(crate) facing: Facing,
    pub(crate) parent: Option<CreatureId>,
}

impl Birth {
    /// With no parent.
    pub(crate) fn of(kind: &Arc<CreatureKind>, feet: Vec3, facing: Facing) -> Self {
        Self { kind: kind.clone(), feet, facing, parent: None }
    }
}
