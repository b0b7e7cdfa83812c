//! Keeping out of the way of arrows.

use tomb_core::{Body, Vec3};

use super::{
    intent::{Hands, Intent},
    scene::{HALF_WIDTH, Scene},
};
use crate::{
    Doing,
    player::controller::{GROUND_GRIP, STEP_TIME},
};

/// Steps that it looks ahead, which is less than a trap's tell.
const HORIZON: u32 = 27;
/// Metres from the body's axis within which an arrow counts as a hit, with some to spare.
const BERTH: f32 = 0.68;

/// An arrow that flies, or is about to.
struct Shot {
    origin: Vec3,
    direction: Vec3,
    speed: f32,
    /// Seconds until it leaves the origin.
    wait: f32,
    /// Metres to the wall that stops it.
    range: f32,
}

/// Stops, or steps aside, if going on would meet an arrow.
pub(super) fn react(scene: Scene, intent: Intent) -> Intent {
    let shots = shots(scene);
    if intent.is_committed || clearance(scene, &shots, intent) >= BERTH {
        return intent;
    }
    let doing = if intent.hands == Hands::Idle { Doing::WaitingForTrap } else { intent.doing };
    let halt = Intent { doing, way: Vec3::ZERO, ..intent };
    let has_ground = |way: &Vec3| scene.walk_ends_on(scene.feet() + *way, 0.1).is_some();
    let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().filter(has_ground);
    let options =
        [halt, intent].into_iter().chain(ways.map(|way| Intent { way, run: false, ..halt }));
    // Of equals, the first.
    let rated = options.map(|option| (option, -clearance(scene, &shots, option).min(BERTH)));
    rated.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(intent, |best| best.0)
}

/// Those that will pass near the player soon.
fn shots(scene: Scene) -> Vec<Shot> {
    let combat = scene.game.combat();
    let told = combat.telling_traps().map(|trap| {
        (trap.position, trap.direction, trap.settings.bolt.speed, trap.until_beat.as_secs_f32())
    });
    let flying = combat.bolts().map(|bolt| (bolt.position, bolt.direction, bolt.speed, 0.0));
    let shots = told.chain(flying).filter_map(|(origin, direction, speed, wait)| {
        let to_player = scene.player.eye() - origin;
        let most = speed * HORIZON as f32 * STEP_TIME;
        (to_player.reject_from_normalized(direction).length() < 5.0).then(|| {
            let wall = scene.world.raycast(origin + direction * 0.01, direction, most);
            Shot { origin, direction, speed, wait, range: wall.map_or(most, |hit| hit.distance) }
        })
    });
    shots.collect()
}

/// The nearest that an arrow comes to a body that keeps to an intent.
fn clearance(scene: Scene, shots: &[Shot], intent: Intent) -> f32 {
    let speeds = &scene.game.rules().player;
    let wish = intent.way * if intent.run { speeds.run_speed } else { speeds.walk_speed };
    let (mut feet, mut velocity) = (scene.feet(), scene.player.velocity().with_y(0.0));
    let mut least = f32::MAX;
    for step in (1..=HORIZON).filter(|_| !shots.is_empty()) {
        velocity += (wish - velocity) * GROUND_GRIP;
        feet += velocity * STEP_TIME;
        for shot in shots {
            let flown = (step as f32 * STEP_TIME - shot.wait) * shot.speed;
            if (-0.5..shot.range + 0.5).contains(&flown) {
                let point = shot.origin + shot.direction * flown.clamp(0.0, shot.range);
                let top = feet.y + Body::STANDARD.height - HALF_WIDTH;
                least = least.min(point.distance(feet.with_y(point.y.clamp(feet.y, top))));
            }
        }
    }
    least
}
