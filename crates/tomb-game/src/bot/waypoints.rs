//! The places that the bot passes on its way down. They are close enough for a short search,
//! however large the tomb is.

use tomb_core::{Body, CellBox, Floor};
use tomb_plan::FloorLayout;

use super::scene::Scene;

/// Squares of a floor's route from one waypoint to the next, and at the least to the stairs.
const SPACING: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) floor: Floor,
    pub(super) cells: CellBox,
}

/// The entrance, and on each floor the foot of its stairs and places along its route.
pub(super) fn of(scene: Scene) -> Vec<Station> {
    let plan = scene.game.plan();
    let cells = CellBox::cell(plan.entrance().at).grown([1; 3]);
    let floors = plan.floors().iter().flat_map(|floor| along(scene, floor));
    [Station { floor: Floor(0), cells }].into_iter().chain(floors).collect()
}

fn along(scene: Scene, floor: &FloorLayout) -> impl Iterator<Item = Station> {
    let route = &floor.route()[..floor.route().len().saturating_sub(SPACING)];
    let squares = route.iter().step_by(SPACING).skip(1).map(|&square| floor.grid().cells(square));
    let has_ground = move |cells: &CellBox| {
        cells.cells().any(|cell| Body::STANDARD.footing(scene.world, cell).is_some())
    };
    let foot = floor.grid().cells(floor.stairs_up().foot());
    let places = [foot].into_iter().chain(squares.filter(has_ground));
    places.map(|cells| Station { floor: floor.floor(), cells: cells.grown([0, 2, 0]) })
}

/// The first waypoint that is ahead of a player who is under the ground.
pub(super) fn ahead(waypoints: &[Station], floor: Floor, scene: Scene) -> usize {
    let here = scene.cell_of(scene.feet());
    let own = waypoints.iter().enumerate().skip(1).filter(|waypoint| waypoint.1.floor == floor);
    let nearest = own.min_by_key(|waypoint| waypoint.1.cells.centre().distance_squared(here));
    nearest.map_or(0, |waypoint| waypoint.0 + 1)
}
