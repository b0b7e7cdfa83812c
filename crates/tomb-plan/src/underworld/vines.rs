//! Vines. They only ever fill air, so their settings never move a wall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, Stream};

use super::cave::{Cave, Liquid};
use crate::{
    FloorLayout, RoomKind,
    build::{Builder, Measure, Site, ValueNoise},
    rooms::furniture::places_in_lane,
    settings::Share,
};

/// Run it before the rooms are furnished, so that a capital or a chest wins over a vine.
pub(crate) fn vines(
    site: &Site,
    caves: &[Cave],
    floors: &[FloorLayout],
    burial_chamber: CellBox,
    builder: &mut Builder,
) {
    let share = Share::new(site.settings.vines.density);
    for cave in caves.iter().filter(|cave| !cave.holds(Liquid::Lava)) {
        let stream = &mut cave.stream(site, "cave vines");
        let thickets = ValueNoise::new(cave.area, 7, stream);
        let has_room = |&at: &IVec3| !cave[at].taken && cave[at].roof - cave.surface(at).y >= 5;
        let ranked = |at: IVec3| (thickets.at(at) + stream.between(0, 600), at);
        let places: Vec<_> = cave.open_columns().filter(has_room).map(ranked).collect();
        let count = share.of(places.len(), 14);
        let span = |at| CellBox::cell(at).layers(cave.surface(at).y, cave[at].roof);
        hang(lowest(places, count).map(span).collect(), cave.floor, stream, builder);
    }

    for floor in floors {
        let stream = &mut site.floor_stream("room vines", floor.floor());
        use RoomKind::{Cistern, Crypt, Garden, PillaredHall};
        let is_damp = |kind| matches!(kind, Cistern | PillaredHall | Crypt | Garden);
        for room in floor.rooms().iter().filter(|room| is_damp(room.kind)) {
            let spans = round_the_lane(floor.room_bounds(room), |lane| share.of(lane, 4), stream);
            hang(spans, floor.floor(), stream, builder);
        }
    }

    let stream = &mut site.stream("burial vines");

    let spans = round_the_lane(burial_chamber, |lane| share.of(lane, 6).max(1), stream);
    hang(spans, site.last_floor(), stream, builder);
}

/// The columns with the lowest ranks, in order. Ties go row by row.
fn lowest(mut ranked: Vec<(i32, IVec3)>, count: usize) -> impl Iterator<Item = IVec3> {
    let order = |&(rank, at): &(i32, IVec3)| (rank, at.z, at.x);
    if count < ranked.len() {
        ranked.select_nth_unstable_by_key(count, order);
        ranked.truncate(count);
    }
    ranked.sort_unstable_by_key(order);
    ranked.into_iter().map(|(_, at)| at)
}

/// Some columns of the lane that runs round a chamber, clear of its furniture and its markers.
fn round_the_lane(
    space: CellBox,
    count: impl Fn(usize) -> usize,
    stream: &mut Stream,
) -> Vec<CellBox> {
    let (outer, inner) = (space.widened(-1).courses(0, 1), space.widened(-2));
    let kept = places_in_lane(space);
    let mut lane: Vec<_> =
        outer.cells().filter(|&at| !inner.contains(at) && !kept.contains(&at)).collect();
    stream.shuffle(&mut lane);
    lane.truncate(count(lane.len()));
    lane.into_iter().map(|at| CellBox::cell(at).layers(space.min.y, space.max.y)).collect()
}

/// Hangs a vine in each open span. Every other one reaches the ground, and the rest end within a
/// harmless drop of it.
fn hang(mut spans: Vec<CellBox>, floor: Floor, stream: &mut Stream, builder: &mut Builder) {
    for span in spans.iter_mut().skip(1).step_by(2) {
        span.min.y += stream.between(2, 3).min(span.size().y - 2);
    }
    spans.iter().for_each(|span| builder.mark(MarkerKind::Vine, span.min, Facing::South, floor));
    builder.place_all(spans.into_iter(), builder.palette.vine);
}
