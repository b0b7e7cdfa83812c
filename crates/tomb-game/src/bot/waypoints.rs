//! The places that the bot passes on its way down. They are close enough for a short search,
//! however large the tomb is.

use hashbrown::HashMap;
use tomb_core::{Body, CellBox, Floor, IVec3};
use tomb_plan::{FloorLayout, Gate, GateKind, Square};

use super::scene::Scene;

/// Squares of a floor's route from one waypoint to the next, and at the least to the stairs.
const SPACING: usize = 48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) floor: Floor,
    pub(super) cells: CellBox,
    /// With the number of its gate.
    pub(super) errand: Option<(usize, Errand)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
    /// As a person would, it finds a gate before it looks for what opens it.
    See,
    Visit(IVec3),
    Open,
}

#[derive(Debug)]
pub(super) struct Waypoints {
    /// The entrance, and on each floor the foot of its stairs, places along its route, and its errands.
    pub(super) stations: Vec<Station>,
    stages: HashMap<(Floor, Square), u32>,
}

impl Waypoints {
    pub(super) fn of(scene: Scene) -> Self {
        let plan = scene.game.plan();
        let cells = CellBox::cell(plan.entrance().at).grown([1; 3]);
        let floors = plan.floors().iter().flat_map(|floor| along(scene, floor));
        let stations =
            [Station { floor: Floor(0), cells, errand: None }].into_iter().chain(floors).collect();
        let stages = plan.zones().into_iter().flat_map(|zone| {
            zone.squares.into_iter().map(move |square| ((zone.floor, square), zone.stage))
        });
        Self { stations, stages: stages.collect() }
    }

    /// The first that is ahead of a player who is under the ground.
    pub(super) fn ahead(&self, floor: Floor, scene: Scene) -> usize {
        let here = scene.cell_of(scene.feet());
        let own = self.stations.iter().enumerate().skip(1).filter(|it| it.1.floor == floor);
        let places = own.clone().filter(|it| it.1.errand.is_none());
        let nearest = places.min_by_key(|it| it.1.cells.centre().distance_squared(here));
        let undone =
            own.filter(|it| it.1.errand.is_some() && !self.is_needless(it.1, scene)).map(|it| it.0);
        undone.fold(nearest.map_or(0, |it| it.0 + 1), usize::min)
    }

    /// Whether an errand is done, or the player has got past its gate in some other way.
    pub(super) fn is_needless(&self, station: &Station, scene: Scene) -> bool {
        let errand =
            station.errand.and_then(|(number, errand)| Some((scene.game.gate(number)?, errand)));
        let Some((state, errand)) = errand else { return false };
        let stage = scene.player.floor().filter(|_| scene.is_settled()).and_then(|floor| {
            let grid = scene.game.plan().floors()[usize::from(floor.0)].grid();
            let cell = scene.cell_of(scene.feet());
            match cell.y - grid.level() {
                // In a cavern's bed, or in the depths.
                ..-2 => Some(u32::MAX),
                -2..4 => self.stages.get(&(floor, grid.square_at(cell)?)).copied(),
                _ => None,
            }
        });
        state.is_open
            || stage > Some(state.gate.stage) && scene.player.floor() >= Some(station.floor)
            || errand == Errand::See && state.is_seen
            || matches!(errand, Errand::Visit(need) if state.missing().all(|other| other != need))
    }
}

fn along(scene: Scene, floor: &FloorLayout) -> Vec<Station> {
    let (grid, route) = (floor.grid(), floor.route());
    let station = |cells: CellBox| Station {
        floor: floor.floor(),
        cells: cells.grown([0, 2, 0]),
        errand: None,
    };
    let has_ground = |cells: CellBox| {
        cells.cells().any(|cell| Body::STANDARD.footing(scene.world, cell).is_some())
    };
    let exit = scene.game.plan().solution().filter(|it| it.1.floor == floor.floor()).last();
    let at_exit = exit.and_then(|(_, gate)| {
        route.iter().position(|&it| Some(it) == grid.square_at(gate.front()))
    });
    let mut stations = vec![station(grid.cells(floor.stairs_up().foot()))];
    for (index, &square) in route.iter().enumerate() {
        if index > 0
            && index % SPACING == 0
            && index + SPACING < route.len()
            && has_ground(grid.cells(square))
        {
            stations.push(station(grid.cells(square)));
        }
        if let Some(exit) = exit.filter(|_| index == at_exit.unwrap_or(0)) {
            stations.extend(errands(scene, exit));
        }
    }
    stations
}

/// All that leads up to the last required gate of a floor.
fn errands(scene: Scene, (exit, last): (usize, &Gate)) -> Vec<Station> {
    let gates = scene.game.plan().gates();
    let mut errands = vec![(last.front(), exit, Errand::See)];
    for (number, gate) in scene.game.plan().solution().filter(|it| it.1.floor == last.floor) {
        errands.extend(gate.needs.iter().map(|&need| (need, number, Errand::Visit(need))));
        let before = gates[..number]
            .last()
            .filter(|it| it.kind == GateKind::BarredDoor && it.cycle.is_some());
        errands.extend(before.map(|door| (door.needs[0], number - 1, Errand::Open)));
        errands.push((gate.front(), number, Errand::Open));
    }
    let station = |(cell, number, errand)| Station {
        floor: last.floor,
        cells: CellBox::cell(cell),
        errand: Some((number, errand)),
    };
    errands.into_iter().map(station).collect()
}
