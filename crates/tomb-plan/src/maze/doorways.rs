//! Joins the tomb's own claims to the corridors around them.

use tomb_core::{Facing, Stream};

use crate::{
    FloorLayout, Square, SquareKind, Squares,
    build::{Draw, Site},
    underworld::siting::CavernSite,
};

/// `balconies` are the squares of the two-storey rooms of the floor below.
pub(super) fn join_all(
    site: &Site,
    caverns: &[CavernSite],
    balconies: &[Squares],
    floor: &mut FloorLayout,
) {
    let (up, down) = (floor.stairs_up(), floor.stairs_down());
    floor.connect(up.flight, up.down);
    floor.connect(down.head(), down.down);
    // The only way to the stairs down leads through the cavern.
    if let Some(cavern) = caverns.iter().find(|cavern| cavern.floor == floor.floor()) {
        floor.connect_within(cavern.squares);
        floor.connect(cavern.approach(), cavern.onward);
        floor.connect(cavern.exit, cavern.onward);
    }
    let stream = &mut site.floor_stream("doorways", floor.floor());
    for room in 0..floor.rooms().len() {
        join_room(floor, floor.rooms()[room].squares, stream.between(2, 3), stream);
    }
    for &balcony in balconies {
        join_room(floor, balcony, stream.between(1, 2), stream);
    }
    join_holes(floor, stream);
}

/// Opens a room within, and gives it doorways on so many sides, all into one zone.
fn join_room(floor: &mut FloorLayout, squares: Squares, count: i32, stream: &mut Stream) {
    floor.connect_within(squares);
    let (mut sides, mut joined) = (Facing::ALL, Vec::new());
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
        let zone = floor.zone(square.toward(side));
        if zone.is_some()
            && joined.len() < count as usize
            && joined.iter().all(|&other| other == zone)
        {
            floor.connect(square, side);
            joined.push(zone);
        }
    }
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
