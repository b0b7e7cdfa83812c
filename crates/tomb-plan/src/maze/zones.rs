//! The parts of a floor whose corridors join only each other.
//!
//! A floor is one zone, unless a required gate or a room on the route parts it in two: the side of the
//! stairs that arrive, and the side of those that lead on.

use std::collections::VecDeque;

use tomb_core::Facing;

use crate::{
    FloorLayout, Square, Squares,
    authored::{Template, site::RoomSite},
    underworld::siting::CavernSite,
};

/// The corridor squares that have one [number](FloorLayout::zone). They are all joined.
pub(super) struct Part {
    pub(super) number: u8,
    /// The square in which it is entered or left, and the way from there into it.
    pub(super) doorway: (Square, Facing),
}

/// The zone of the stairs that arrive, and that of the stairs that lead on.
fn ends(floor: &FloorLayout, caverns: &[CavernSite]) -> [Part; 2] {
    let (up, down) = (floor.stairs_up(), floor.stairs_down());
    let cavern = caverns.iter().find(|cavern| cavern.floor == floor.floor());
    let last = cavern.map_or(down.head(), CavernSite::approach);
    [
        Part { number: 0, doorway: (up.foot(), up.down) },
        Part { number: 1, doorway: (last, down.down.opposite()) },
    ]
}

/// Parts a floor for a gate. Two floods share its corridors, three squares to two. It gives `None`, and
/// changes nothing, if an authored room would join the two.
pub(super) fn split(
    floor: &mut FloorLayout,
    caverns: &[CavernSite],
    rooms: &[RoomSite],
) -> Option<Vec<Part>> {
    let rooms = Vec::from_iter(rooms.iter().filter(|room| room.reaches(floor.floor())));
    if rooms.iter().any(|room| room.is_tall || room.is_on_route) {
        return None;
    }
    let (grid, ends) = (*floor.grid(), ends(floor, caverns));
    let mut zones = vec![None; grid.count()];
    let mut fronts = ends.each_ref().map(|end| VecDeque::from([end.doorway.0]));
    let mut sizes = [0; 2];
    while let Some(zone) = (0..2).filter(|&it| !fronts[it].is_empty()).min_by_key(|&it| sizes[it]) {
        let mut taken = Vec::from_iter(fronts[zone].pop_front());
        while let Some(square) = taken.pop() {
            let index = grid.index(square).filter(|_| floor.is_corridor(square));
            let Some(index) = index.filter(|&index| zones[index].is_none()) else { continue };
            (zones[index], sizes[zone]) = (Some(zone as u8), sizes[zone] + 2 + zone);
            fronts[zone].extend(Facing::ALL.map(|way| square.toward(way)));
            // A doorway can come out on any side, so all the squares round a room go together.
            let rings = rooms.iter().map(|room| room.squares.grown(1));
            taken.extend(rings.filter(|ring| ring.contains(square)).flat_map(Squares::iter));
        }
    }
    (zones[grid.index(ends[1].doorway.0)?] == Some(1)).then(|| {
        let zoned = grid.squares().iter().zip(zones);
        zoned.for_each(|(square, zone)| floor.set_zone(square, zone.unwrap_or(0)));
        ends.into()
    })
}

/// Parts a floor at its room on the route, if it has one.
pub(super) fn divide(
    floor: &mut FloorLayout,
    caverns: &[CavernSite],
    rooms: &[RoomSite],
    templates: &[Template],
) -> Vec<Part> {
    let [first, last] = ends(floor, caverns);
    let Some(room) = rooms.iter().find(|room| room.is_on_route && room.floor == floor.floor())
    else {
        return vec![first];
    };

    // A doorway can come out anywhere along its side, so each side stays in one zone.
    let beside = |way: Facing| {
        let rim = room.squares.rim().filter(|&(_, out)| out == way);
        rim.map(|(square, _)| square.toward(way)).collect()
    };
    let sides: Vec<Vec<_>> = room.sides_with_doorways(&templates[room.room]).map(beside).collect();
    let paths = disjoint_paths(floor, [first.doorway.0, last.doorway.0], &sides);

    // Every other square goes with the nearer path.
    let grid = *floor.grid();
    let mut open: VecDeque<_> = (0..)
        .zip(paths)
        .flat_map(|(zone, path)| path.into_iter().map(move |square| (square, zone)))
        .collect();
    let mut is_zoned = vec![false; grid.count()];
    while let Some((square, zone)) = open.pop_front() {
        let side = sides.iter().find(|side| side.contains(&square));
        for &square in side.map_or(&[square][..], |side| side) {
            let index = grid.index(square).filter(|_| floor.is_corridor(square));
            if index.is_some_and(|index| !std::mem::replace(&mut is_zoned[index], true)) {
                floor.set_zone(square, zone);
                open.extend(Facing::ALL.map(|way| (square.toward(way), zone)));
            }
        }
    }
    vec![first, last]
}

/// A path through corridor squares from each start to a side of its own, with no square in common.
///
/// It is Ford and Fulkerson's method: the second path may take over the end of the first, which then
/// goes another way. By Menger's theorem both exist, since no one square cuts a floor in two.
fn disjoint_paths(
    floor: &FloorLayout,
    starts: [Square; 2],
    sides: &[Vec<Square>],
) -> [Vec<Square>; 2] {
    let grid = floor.grid();
    let side_of = |square| sides.iter().find(|side| side.contains(&square));
    let index = |square| {
        let square = side_of(square).map_or(square, |side| side[0]);
        grid.index(square).expect("paths keep to the grid")
    };
    // The square before each one of a path. A start has itself.
    let mut before = vec![None; grid.count()];
    starts.into_iter().for_each(|start| before[index(start)] = Some(start));
    for start in starts {
        // For each square that the search goes on from: where it came from, and the square it took over.
        let mut came = vec![None; grid.count()];
        let mut open = VecDeque::from([start]);
        let mut last = 'search: loop {
            let at = open.pop_front().expect("there are two ways round everything");
            // Taking over its own square is giving it up.
            for next in Facing::ALL.map(|way| at.toward(way)).into_iter().chain([at]) {
                let onward = match floor.is_corridor(next).then(|| before[index(next)]) {
                    Some(None) if side_of(next).is_some() => break 'search Some((at, next)),
                    Some(None) if next != at => next,
                    Some(Some(earlier)) if earlier != next && earlier != at => earlier,
                    _ => continue,
                };
                if onward != start && came[index(onward)].is_none() {
                    came[index(onward)] = Some((at, next));
                    open.push_back(onward);
                }
            }
        };
        while let Some((at, next)) = last {
            before[index(next)] = Some(at).filter(|&at| at != next);
            last = came[index(at)];
        }
    }
    let back = |&square: &Square| before[index(square)].filter(|&earlier| earlier != square);
    let path_to =
        |side: &Vec<Square>| std::iter::successors(Some(side[0]), back).collect::<Vec<_>>();
    starts.map(|start| {
        sides.iter().map(path_to).find(|path| path.ends_with(&[start])).unwrap_or_default()
    })
}
