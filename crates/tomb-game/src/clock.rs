//! The fixed time step.

use std::time::Duration;

pub(crate) const STEPS_PER_SECOND: u32 = 60;
pub(crate) const STEP: Duration =
    Duration::from_nanos(1_000_000_000_u64.div_ceil(STEPS_PER_SECOND as u64));
