//! The gallery: the way through a floor that the gold band follows.

use std::collections::VecDeque;

use crate::{FloorLayout, Square, SquareKind, authored::site::RoomSite};

/// Finds the shortest safe way between the floor's two flights, by breadth-first search. It goes round
/// any authored room that is not on the route, since its walls would break the gold band.
pub(super) fn trace_gallery(floor: &mut FloorLayout, own_rooms: &[RoomSite]) {
    let grid = *floor.grid();
    let (start, goal) = (floor.stairs_up().foot(), floor.stairs_down().head());
    let passed = own_rooms.iter().find(|room| room.is_on_route && room.floor == floor.floor());
    let mut way_to_goal = vec![None; grid.count()];
    let mut queue = VecDeque::from([goal]);
    while let Some(square) = queue.pop_front().filter(|&square| square != start) {
        for way in floor.exits(square) {
            let next = square.toward(way);
            let is_safe = || match floor.kind(next) {
                Some(SquareKind::AuthoredRoom) => {
                    passed.is_some_and(|room| room.squares.contains(next))
                }
                kind => matches!(
                    kind,
                    Some(SquareKind::Corridor | SquareKind::Room | SquareKind::Cavern)
                ),
            };
            if let Some(index) = grid.index(next)
                && way_to_goal[index].is_none()
                && next != goal
                && is_safe()
            {
                way_to_goal[index] = Some(way.opposite());
                queue.push_back(next);
            }
        }
    }
    let onward = |&square: &Square| Some(square.toward(way_to_goal[grid.index(square)?]?));
    let route: Vec<_> = std::iter::successors(Some(start), onward).collect();
    for &square in &route {
        if floor.is_corridor(square) {
            floor.assign(square, SquareKind::Gallery);
        }
    }
    floor.route = route;
}
