//! Joins the tomb's own claims to the corridors around them.

use tomb_core::{Facing, Stream};

use crate::{
    FloorLayout, Square, SquareKind, Squares,
    build::{Draw, Site},
    underworld::siting::CavernSite,
};

/// `balconies` are the squares of the two-storey rooms of the floor below, each with the zone that it may
/// be entered from. Returns the zone of each of this floor's rooms.
pub(super) fn join_all(
    site: &Site,
    caverns: &[CavernSite],
    balconies: &[(Squares, Option<u8>)],
    floor: &mut FloorLayout,
) -> Vec<Option<u8>> {
    let (up, down) = (floor.stairs_up(), floor.stairs_down());
    floor.connect(up.flight, up.down);
    floor.connect(down.head(), down.down);
    // The only way to the stairs down leads through the cavern.
    if let Some(cavern) = caverns.iter().find(|cavern| cavern.floor == floor.floor()) {
        floor.connect_within(cavern.squares);
        floor.connect(cavern.approach(), cavern.onward);
        floor.connect(cavern.exit, cavern.onward);
    }
    let (stream, rooms) =
        (&mut site.floor_stream("doorways", floor.floor()), 0..floor.rooms().len());
    let join = |room: usize| join_room(floor, floor.rooms()[room].squares, 3, None, stream);
    let zones = rooms.map(join).collect();
    for &(balcony, zone) in balconies {
        join_room(floor, balcony, zone.map_or(0, |_| stream.between(1, 2)), zone, stream);
    }
    join_holes(floor, stream);
    zones
}

/// Opens a room within, and gives it doorways on so many sides, all into one zone: the given one, or
/// else the first that it meets. Returns that.
fn join_room(
    floor: &mut FloorLayout,
    squares: Squares,
    mut count: i32,
    mut zone: Option<u8>,
    stream: &mut Stream,
) -> Option<u8> {
    floor.connect_within(squares);
    let mut sides = Facing::ALL;
    stream.shuffle(&mut sides);
    for side in sides {
        let Squares { min, max } = squares;
        let anywhere = Square::new(
            stream.between(min.column, max.column - 1),
            stream.between(min.row, max.row - 1),
        );
        let square = match side {
            Facing::North => Square { row: min.row, ..anywhere },
            Facing::South => Square { row: max.row - 1, ..anywhere },
            Facing::West => Square { column: min.column, ..anywhere },
            Facing::East => Square { column: max.column - 1, ..anywhere },
        };
        let outside = floor.zone(square.toward(side));
        if count > 0 && outside.is_some() && zone.or(outside) == outside {
            floor.connect(square, side);
            (count, zone) = (count - 1, outside);
        }
    }
    zone
}

/// A pit ends a blind alley. A slab lies in a short cut, where there is one to be had.
fn join_holes(floor: &mut FloorLayout, stream: &mut Stream) {
    for hole in floor.grid().squares().iter() {
        let Some(kind @ (SquareKind::Pit | SquareKind::CrackedSlab)) = floor.kind(hole) else {
            continue;
        };
        let ways = Facing::ALL.map(|way| (way, floor.is_corridor(hole.toward(way)).into()));
        let Some(way) = stream.by_weight(ways.into_iter()) else { continue };
        floor.connect(hole, way);
        if kind == SquareKind::CrackedSlab {
            floor.connect(hole, way.opposite());
        }
    }
}
