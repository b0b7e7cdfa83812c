use std::time::Duration;

use tomb_core::Vec3;

use crate::save::record;

/// How long a player has stayed where.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lingering {
    pub(crate) place: Vec3,
    pub(crate) time: Duration,
}

record!(Lingering { place, time });
