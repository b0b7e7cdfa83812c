//! A chaser's way from the air back to a footing.

use tomb_core::{MaterialKind, Terrain, Vec3};
use tomb_spawn::Landing;

use super::{cell_at, point_of};
use crate::{Turn, arena::Arena, world::navigation::window::walker};

/// Metres a second, which keeps the work of a long tick small.
const TERMINAL_SPEED: f32 = 100.0;

/// Lets it fall and look for a footing. Returns whether it now stands on one.
pub(super) fn land(landing: &mut Landing, turn: &mut Turn) -> bool {
    landing.age = landing.age.saturating_add(turn.delta());
    let footing = fall(landing, turn).then(|| find_footing(turn));
    turn.move_to(footing.flatten().unwrap_or(turn.feet()));
    landing.feet = turn.feet();
    let is_overdue = landing.age >= turn.rules().landing.patience;
    if footing.flatten().is_none() && is_overdue && turn.standing.kind.is_recycled {
        turn.vanish();
    }
    footing.flatten().is_some()
}

/// Returns whether a block or water has stopped it.
fn fall(landing: &mut Landing, turn: &mut Turn) -> bool {
    let (seconds, gravity) = (turn.seconds().min(1.0), turn.rules().landing.gravity);
    let speed = landing.speed.clamp(0.0, TERMINAL_SPEED);
    landing.speed = speed + gravity * seconds;
    // At least as far as the gap that a slide leaves over the ground.
    let mut left = ((speed + landing.speed) / 2.0 * seconds).max(0.004);
    while left > 0.0 {
        let world = turn.world();
        let is_wet = world.kind_at(world.cell_at(turn.feet())) == MaterialKind::Water;
        let slide =
            world.slide(turn.aabb(), Vec3::NEG_Y * if is_wet { 0.0 } else { left.min(0.5) });
        turn.move_to(turn.feet() + slide.moved);
        if is_wet || slide.blocked.y {
            landing.speed = 0.0;
            return true;
        }
        left -= 0.5;
    }
    false
}

fn find_footing(turn: &mut Turn) -> Option<Vec3> {
    let (feet, nearest, body) = (turn.feet(), turn.nearest_player(), walker(turn.standing.size));
    let (here, is_recycled) = (cell_at(turn, feet), turn.standing.kind.is_recycled);
    let Arena { navigation, world, rules, .. } = &mut *turn.arena;
    let cell = match navigation.ways_at(body, feet, nearest, world) {
        Some(ways) => {
            // One that has to stay takes any footing, even in a pit.
            let mut any = rules.landing.clone();
            (any.clearance, any.min_area) = (0.0, 1);
            let mut tries = [&rules.landing].into_iter().chain((!is_recycled).then_some(&any));
            tries.find_map(|settings| settings.footing_near(feet, world, ways.graph()).ok())
        }
        None => body.footing(world, here).map(|_| here),
    };
    cell.map(|cell| point_of(turn, cell))
}
