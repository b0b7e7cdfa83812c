//! The corridors between the claimed squares, and the gallery through them.

use std::collections::VecDeque;

use tomb_core::{Facing, Stream};

use crate::{
    FloorLayout, Square, SquareKind,
    authored::{Template, site::RoomSite},
    build::Site,
    settings::Share,
    underworld::siting::CavernSite,
};

pub(crate) fn grow_maze(
    site: &Site,
    caverns: &[CavernSite],
    rooms: &[RoomSite],
    templates: &[Template],
    floor: &mut FloorLayout,
) {
    let number = floor.floor();
    let stream = |pass| site.floor_stream(pass, number);
    grow_tree(floor, &mut stream("maze"));
    join_stairs(floor);
    if let Some(cavern) = caverns.iter().find(|cavern| cavern.floor == number) {
        join_cavern(floor, cavern);
    }
    join_rooms(floor, &mut stream("doors"));
    for room in rooms.iter().filter(|room| room.floor == number) {
        room.join(&templates[room.room], floor);
    }
    join_holes(floor, &mut stream("holes"));
    open_loops(floor, Share::new(site.settings.maze.loop_share), &mut stream("loops"));
}

fn is_corridor(floor: &FloorLayout, square: Square) -> bool {
    floor.kind(square) == Some(SquareKind::Corridor)
}

/// One of the ways from `square` into a corridor square for which `wanted` holds.
fn draw_way(
    floor: &FloorLayout,
    square: Square,
    stream: &mut Stream,
    wanted: impl Fn(Facing) -> bool,
) -> Option<Facing> {
    let suits = Facing::ALL.map(|way| is_corridor(floor, square.toward(way)) & wanted(way));
    let mut ways = Facing::ALL;
    stream.shuffle(&mut ways);
    ways.into_iter().find(|&way| suits[way as usize])
}

/// A spanning tree of the corridor squares. It mostly presses on from the newest square, and
/// mostly straight ahead, which gives long views; now and then it branches from an old one.
fn grow_tree(floor: &mut FloorLayout, stream: &mut Stream) {
    let arrival = floor.stairs_up();
    let mut growing = vec![(arrival.foot(), arrival.down)];
    while let Some(newest) = growing.len().checked_sub(1) {
        let branch = stream.chance(1, 6);
        let index = if branch { stream.below(growing.len() as u32) as usize } else { newest };
        let (square, heading) = growing[index];
        let unvisited = |way| floor.sides(square.toward(way)) == [false; 4];
        let straight_on =
            stream.chance(1, 3) && is_corridor(floor, square.toward(heading)) && unvisited(heading);
        match if straight_on { Some(heading) } else { draw_way(floor, square, stream, unvisited) } {
            Some(way) => {
                floor.connect(square, way);
                growing.push((square.toward(way), way));
            }
            None => drop(growing.remove(index)),
        }
    }
}

fn join_stairs(floor: &mut FloorLayout) {
    let (up, down) = (floor.stairs_up(), floor.stairs_down());
    floor.connect(up.flight, up.down);
    floor.connect(down.head(), down.down);
}

/// The only way to the stairs down leads through the cavern.
fn join_cavern(floor: &mut FloorLayout, cavern: &CavernSite) {
    floor.connect_within(cavern.squares);
    floor.connect(cavern.entry(), cavern.onward.opposite());
    floor.connect(cavern.exit, cavern.onward);
}

/// Opens each room within, and gives it doorways on two or three of its sides.
fn join_rooms(floor: &mut FloorLayout, stream: &mut Stream) {
    for room in floor.rooms.clone() {
        floor.connect_within(room.squares);
        let leads_somewhere = |&(at, way): &(Square, Facing)| is_corridor(floor, at.toward(way));
        let mut doorways: Vec<_> = room.squares.rim().filter(leads_somewhere).collect();
        for _ in 0..stream.between(2, 3) {
            if let Some(&(square, side)) = stream.pick(&doorways) {
                floor.connect(square, side);
                doorways.retain(|&(_, way)| way != side);
            }
        }
    }
}

/// A pit ends a blind alley. A slab lies in a short cut, where there is one to be had.
fn join_holes(floor: &mut FloorLayout, stream: &mut Stream) {
    for kind in [SquareKind::Pit, SquareKind::CrackedSlab] {
        for hole in floor.squares_of(kind).collect::<Vec<_>>() {
            let Some(way) = draw_way(floor, hole, stream, |_| true) else { continue };
            floor.connect(hole, way);
            if kind == SquareKind::CrackedSlab {
                floor.connect(hole, way.opposite());
            }
        }
    }
}

fn open_loops(floor: &mut FloorLayout, share: Share, stream: &mut Stream) {
    for square in floor.grid().squares().iter() {
        let dead_end = is_corridor(floor, square) && floor.exits(square).count() == 1;
        if dead_end
            && share.happens(stream)
            && let Some(way) = draw_way(floor, square, stream, |way| !floor.is_open(square, way))
        {
            floor.connect(square, way);
        }
    }
}

/// Finds the shortest safe way between the floor's two flights, and makes it the gallery. It goes
/// round authored rooms, whose walls would break the gold band.
pub(crate) fn trace_gallery(floor: &mut FloorLayout) {
    let grid = *floor.grid();
    let (start, goal) = (floor.stairs_up().foot(), floor.stairs_down().head());
    let mut way_to_goal = vec![None; grid.count()];
    let mut queue = VecDeque::from([goal]);
    while let Some(square) = queue.pop_front() {
        for way in floor.exits(square) {
            let next = square.toward(way);
            let safe = floor.kind(next).is_some_and(|kind| {
                use SquareKind::{AuthoredRoom, CrackedSlab, Pit, Stairs};
                !matches!(kind, Stairs | Pit | CrackedSlab | AuthoredRoom)
            });
            if let Some(index) = grid.index(next)
                && safe
                && next != goal
                && way_to_goal[index].is_none()
            {
                way_to_goal[index] = Some(way.opposite());
                queue.push_back(next);
            }
        }
    }
    let onward = |&square: &Square| Some(square.toward(way_to_goal[grid.index(square)?]?));
    let route: Vec<_> = std::iter::successors(Some(start), onward).collect();
    for &square in &route {
        if is_corridor(floor, square) {
            floor.assign(square, SquareKind::Gallery);
        }
    }
    floor.route = route;
}
