//! The bridge over the lake, and the gap in it.

use tomb_core::MarkerKind;

use super::{
    Mason, Measure,
    cavern::{Cavern, LANDING},
};
use crate::{
    FeatureKind,
    site::{STOREY, Site},
};

/// Planks from landing to landing. The gap is past the beach, so that whoever misses meets water.
pub(super) fn plank_bridge(site: &Site, cavern: &Cavern, mason: &mut Mason) {
    let (lane, floor, p) = (cavern.lane, cavern.cave.floor, mason.palette);
    let (first, last) = (LANDING, lane.length - LANDING - 1);
    let missing = site.settings.lake.bridge_gap as i32;
    let earliest = (first + STOREY - 1).max(lane.length * 2 / 5);
    let latest = (last - 3 - missing).min(lane.length * 3 / 5);
    let before_gap = cavern.cave.stream(site, "plank bridge").between(earliest, latest);
    let after_gap = before_gap + missing + 1;
    for (from, to) in [(first, before_gap), (after_gap, last)] {
        mason.place(lane.stretch(from, to, 1).courses(-1, 0), p.planks);
        mason.place(lane.stretch(from, to, 0), p.handrails);
    }
    // Fires on both brinks, so that nobody walks into the gap in the dark.
    mason.brazier(lane.at(before_gap - 1, 1), lane.onward, floor);
    mason.brazier(lane.at(after_gap + 1, -1), lane.onward, floor);
    mason.mark(MarkerKind::PlankBridge, lane.at(before_gap, 0), lane.onward, floor);
    mason.mark(MarkerKind::PlankBridge, lane.at(after_gap, 0), lane.onward.opposite(), floor);
    mason.record(FeatureKind::PlankBridge, lane.stretch(first, last, 1).courses(-1, 0), floor);
}
