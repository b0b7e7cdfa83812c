//! The gallery: the way through a floor that the gold band follows.

use super::distances::Distances;
use crate::{FloorLayout, SquareKind, authored::site::RoomSite};

/// Finds the shortest safe way between the floor's two flights. It goes round any authored room that is
/// not on the route, since its walls would break the gold band.
pub(super) fn trace_gallery(floor: &mut FloorLayout, own_rooms: &[RoomSite]) {
    let passed = own_rooms.iter().find(|room| room.is_on_route && room.floor == floor.floor());
    let is_safe = |square| match floor.kind(square) {
        Some(SquareKind::AuthoredRoom) => passed.is_some_and(|room| room.squares.contains(square)),
        kind => matches!(kind, Some(SquareKind::Corridor | SquareKind::Room | SquareKind::Cavern)),
    };
    let to_goal = Distances::over(floor, [floor.stairs_down().head()], is_safe, &[]);
    let route: Vec<_> = to_goal.back_from(floor.stairs_up().foot()).collect();
    for &square in &route {
        if floor.is_corridor(square) {
            floor.assign(square, SquareKind::Gallery);
        }
    }
    // So that the band leads up to the stairs.
    floor.reserve(floor.stairs_down().head());
    floor.route = route;
}
