//! Where a new try starts.

use tomb_core::{Body, CellBox, Floor, IVec3, Vec3};
use tomb_plan::FloorLayout;
use tomb_voxel::World;

use super::Player;
use crate::{
    Event, Gaze,
    arena::Arena,
    save::record,
    world::{space::soles_in, start::start},
};

/// A place under the ground where a player has stood alive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RetryPoint {
    floor: Floor,
    pub(crate) cell: IVec3,
    gaze: Gaze,
}

record!(RetryPoint { floor, cell, gaze });

impl RetryPoint {
    /// At the foot of the stairs into a floor.
    pub(crate) fn at_stairs(floor: &FloorLayout) -> Self {
        let stairs = floor.stairs_up();
        let cell = floor.grid().cells(stairs.foot()).centre();
        Self { floor: floor.floor(), cell, gaze: stairs.down.into() }
    }
}

impl Player {
    pub(super) fn note_retry_point(&mut self, Arena { plan, world, .. }: &Arena) {
        let cell = world.cell_at(self.feet());
        let is_firm = || Body::STANDARD.footing(world, cell).is_some_and(|footing| footing.ground);
        if self.is_defeated() || !self.is_grounded() || !is_firm() {
            return;
        }
        let floor = self.floor.filter(|_| self.feet().y < 0.0);
        self.retry_point =
            floor.and_then(|floor| plan.floors().get(usize::from(floor.0))).map(|floor| {
                if floor.grid().cells(floor.stairs_up().foot()).contains(cell) {
                    return RetryPoint::at_stairs(floor);
                }
                let here = RetryPoint {
                    floor: floor.floor(),
                    cell,
                    gaze: Gaze { pitch: 0.0, ..self.gaze },
                };
                self.retry_point.filter(|point| point.floor == here.floor).unwrap_or(here)
            });
    }

    /// Starts again in full health, at the retry point or, with none, at the start.
    pub(super) fn retry(&mut self, arena: &mut Arena) {
        let Arena { plan, world, .. } = &*arena;
        let (feet, gaze) = match self.retry_point {
            Some(point) => (soles_in(world, point.cell), point.gaze),
            None => start(plan, world, self.id.0),
        };
        self.teleport(footing_near(world, feet).unwrap_or(feet), gaze, arena);
        arena.combat.revive(self.body).ok();
        self.read_hit_points(&arena.combat);
        arena.events.push(Event::Retried(self.id));
    }
}

/// The place may have been blasted away, or built over. One behind a wall is the last resort.
fn footing_near(world: &World, feet: Vec3) -> Option<Vec3> {
    let (wanted, head) = (world.cell_at(feet), feet + Vec3::Y * 1.5);
    let is_hidden = |cell: IVec3| {
        let way = soles_in(world, cell) - feet;
        world.raycast(head, way, way.length()).is_some()
    };
    let near = CellBox::cell(wanted).grown([4; 3]).cells();
    let free = near.filter(|&feet| Body::STANDARD.footing(world, feet).is_some());
    let best = free.min_by_key(|&cell| (is_hidden(cell), cell.distance_squared(wanted)));
    best.map(|cell| soles_in(world, cell))
}
