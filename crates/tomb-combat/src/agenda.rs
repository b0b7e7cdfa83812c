//! The entries of the priority queue that orders a step.

use core::{cmp::Reverse, time::Duration};

use crate::{BoltId, BoltKind, TrapId};

/// Something to do at a set time. At the same time, bolts land before traps count them, and the
/// older of two goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Due {
    Landing(BoltId, BoltKind),
    Trap(TrapId),
}

pub(crate) type Entry = Reverse<(Duration, Due)>;
