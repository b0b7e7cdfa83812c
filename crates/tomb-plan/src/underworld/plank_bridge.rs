//! The bridge over the lake, and the gap in it.

use tomb_core::MarkerKind;

use super::cavern::{Cavern, LANDING};
use crate::{
    FeatureKind,
    build::{Builder, Measure, STOREY, Site},
};

/// Planks from landing to landing. The gap is past the beach, so that whoever misses meets water.
pub(super) fn plank_bridge(site: &Site, cavern: &Cavern, builder: &mut Builder) {
    let (lane, floor, p) = (cavern.lane, cavern.cave.floor, builder.palette);
    let (first, last) = (LANDING, lane.length - LANDING - 1);
    let missing = site.settings.lake.bridge_gap as i32;
    let earliest = (first + STOREY - 1).max(lane.length * 2 / 5);
    let latest = (last - 3 - missing).min(lane.length * 3 / 5);
    let before_gap = cavern.cave.stream(site, "plank bridge").between(earliest, latest);
    let after_gap = before_gap + missing + 1;
    for (from, to) in [(first, before_gap), (after_gap, last)] {
        builder.place(lane.stretch(from, to, 1).courses(-1, 0), p.planks);
        builder.place(lane.stretch(from, to, 0), p.handrails);
    }
    // Fires on both brinks, so that nobody walks into the gap in the dark.
    builder.brazier(lane.at(before_gap - 1, 1), lane.onward, floor);
    builder.brazier(lane.at(after_gap + 1, -1), lane.onward, floor);
    builder.mark(MarkerKind::PlankBridge, lane.at(before_gap, 0), lane.onward, floor);
    builder.mark(MarkerKind::PlankBridge, lane.at(after_gap, 0), lane.onward.opposite(), floor);
    builder.record(FeatureKind::PlankBridge, lane.stretch(first, last, 1).courses(-1, 0), floor);
}
