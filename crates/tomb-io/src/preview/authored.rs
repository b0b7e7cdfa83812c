//! The colours of the authored rooms.

use std::collections::{BTreeMap, BTreeSet};

use tomb_core::MarkerKind;
use tomb_plan::{FloorLayout, Plan};

use super::canvas::Colour;

pub(super) const MARKER: Colour = [255, 255, 255];
/// The rooms take these in turn.
const COLOURS: [Colour; 6] = [
    [236, 110, 110],
    [90, 214, 150],
    [120, 180, 255],
    [240, 170, 230],
    [250, 200, 150],
    [150, 90, 200],
];
/// The characters that fit in an entry of the legend.
const LONGEST_NAME: usize = 14;

/// By the name of each room that the plan has.
fn colours(plan: &Plan) -> BTreeMap<&str, Colour> {
    let names: BTreeSet<_> = plan.placed_rooms().iter().map(|room| &*room.name).collect();
    names.into_iter().zip(COLOURS.into_iter().cycle()).collect()
}

pub(super) fn legend(plan: &Plan) -> impl Iterator<Item = (String, Colour)> {
    let is_own = |kind| matches!(kind, MarkerKind::Destination(_) | MarkerKind::Point(_));
    let marker =
        plan.markers().iter().any(|marker| is_own(marker.kind)).then_some(("own marker", MARKER));
    let entries = colours(plan).into_iter().chain(marker);
    entries.map(|(name, colour)| (name.chars().take(LONGEST_NAME).collect(), colour))
}

/// The colour of each column of a floor that is in an authored room, by its x and z.
pub(super) fn colours_on(plan: &Plan, layout: Option<&FloorLayout>) -> BTreeMap<[i32; 2], Colour> {
    let (colours, mut columns) = (colours(plan), BTreeMap::new());
    for room in
        plan.placed_rooms().iter().filter(|room| layout.map(FloorLayout::floor) == Some(room.floor))
    {
        let colour = colours[&*room.name];
        columns.extend(room.bounds.layers(0, 1).cells().map(|at| ([at.x, at.z], colour)));
    }
    columns
}
