//! Going after a boss.

use tomb_core::{IVec3, Vec3};

use super::{
    goal::Goal,
    intent::Intent,
    scene::Scene,
    travel::{Travel, Trip},
};
use crate::{CreatureId, Doing, Game};

/// Metres along the ground, and up or down, within which it takes a boss on.
const RANGE: [f32; 2] = [18.0, 4.0];
/// Steps from one look for a boss to the next.
const LOOK_EVERY: u64 = 10;
/// Steps after which it leaves a boss that has lost no hit points.
const PATIENCE: u32 = 40 * Game::STEPS_PER_SECOND;

#[derive(Debug, Default)]
pub(super) struct Hunt {
    quarry: Option<Quarry>,
    /// Those that it could not get at.
    spared: Vec<CreatureId>,
}

#[derive(Debug)]
struct Quarry {
    id: CreatureId,
    /// Where it was when the route was last planned.
    cell: IVec3,
    /// The least that it has had, and the steps since.
    hit_points: u32,
    idle: u32,
}

impl Hunt {
    pub(super) fn is_on(&self) -> bool {
        self.quarry.is_some()
    }

    /// The way to a boss that is near. The fight itself is like any other.
    pub(super) fn next(&mut self, scene: Scene, travel: &mut Travel) -> Option<Intent> {
        let mut quarry = self.quarry.take().or_else(|| self.find(scene))?;
        let boss = scene.game.creature(quarry.id)?;
        let (cell, [left, _]) = (scene.world.cell_at(boss.feet + Vec3::Y * 0.5), boss.hit_points?);
        if cell.distance_squared(quarry.cell) > 8 {
            quarry.cell = cell;
        }
        quarry.idle = if left < quarry.hit_points { 0 } else { quarry.idle + 1 };
        quarry.hit_points = quarry.hit_points.min(left);
        let intent = match travel.to(scene, Goal::Beside(quarry.cell), Doing::Fighting) {
            Trip::Going(intent) => Some(intent),
            Trip::Arrived => {
                quarry.cell = cell;
                Some(Intent::still(Doing::Fighting))
            }
            Trip::Impossible => None,
        };
        let intent = intent.filter(|_| quarry.idle < PATIENCE);
        match intent {
            Some(_) => self.quarry = Some(quarry),
            None => self.spared.push(quarry.id),
        }
        intent
    }

    fn find(&self, scene: Scene) -> Option<Quarry> {
        let is_due = scene.game.steps().is_multiple_of(LOOK_EVERY) && scene.is_settled();
        let is_near = |way: Vec3| way.length() < RANGE[0] && way.y.abs() < RANGE[1];
        let boss = is_due.then(|| scene.game.creatures())?.find(|it| {
            it.is_boss
                && is_near(it.feet - scene.feet())
                && !self.spared.contains(&it.id)
                && scene.is_open(scene.player.eye(), it.feet + Vec3::Y * it.size[1] * 0.9)
        })?;
        let cell = scene.world.cell_at(boss.feet + Vec3::Y * 0.5);
        Some(Quarry { id: boss.id, cell, hit_points: u32::MAX, idle: 0 })
    }
}
