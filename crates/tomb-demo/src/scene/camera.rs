//! What the renderer is told of a game's camera and daylight.

use tomb_core::{IVec3, Vec3};
use tomb_game::Gaze;

use tomb_render::Environment;
use tomb_voxel::World;

use super::Scene;

/// Cells of desert around the monument that cast shadows from the sun.
const SHADED_LAND: i32 = 100;

pub(crate) struct Camera {
    pub(crate) eye: Vec3,
    pub(crate) gaze: Gaze,
    /// How far the eye has adapted to daylight, from 0 to 1.
    pub(crate) outdoors: f32,
    /// Seconds, for flames, dust and water.
    pub(crate) time: f32,
    /// Seconds by which the picture is behind the game, because frames fall between steps.
    pub(crate) lag: f32,
    /// The block to outline.
    pub(crate) target: Option<IVec3>,
    /// Whether what the player holds is drawn.
    pub(crate) shows_hand: bool,
}

impl Camera {
    pub(super) fn for_renderer(&self, world: &World) -> tomb_render::Camera {
        let mut camera =
            tomb_render::Camera::new(self.eye, self.gaze.direction(), self.gaze.right());
        (camera.outdoors, camera.time) = (self.outdoors, self.time);
        camera.target = self.target.map(|cell| (cell, wear(world, cell)));
        camera
    }
}

/// How far a block is toward breaking, from 0 to 1.
pub(crate) fn wear(world: &World, cell: IVec3) -> f32 {
    let hardness = world.material_at(cell).hardness.unwrap_or(u16::MAX).max(1);
    f32::from(world.damage_at(cell)) / f32::from(hardness)
}

impl Scene {
    pub(crate) fn environment(&self) -> Environment {
        let (plan, origin) = (self.game.plan(), self.game.world().origin());
        let mut environment = Environment::default();
        environment.to_sun = self.atlas.to_sun(plan.settings().monument.facing);
        environment.ground = self.atlas.ground();
        let monument = plan.bounds().layers(origin.y, plan.bounds().max.y);
        let near_land = self.game.land_bounds().intersection(monument.grown([SHADED_LAND; 3]));
        environment.shadowed = monument.union(near_land).moved(-origin);
        environment.building = plan.bounds().moved(-origin);
        if !plan.is_level() {
            environment.shaft = Some(plan.shaft().moved(-origin));
            // The base is up to a cell off centre. This square is under it whichever way it is turned.
            environment.half_base = plan.settings().monument.base_size as f32 / 2.0 - 1.0;
        }
        environment
    }
}
