//! What the shaders are told about each frame.

use bytemuck::{Pod, Zeroable};
use tomb_core::{CellBox, IVec3, MaterialKind, Terrain, Vec2, Vec3, glam::UVec2};
use tomb_game::{Game, Gaze};
use tomb_plan::Desert;
use tomb_voxel::{Sight, World};

use super::lamps::{self, LAMPS, Lamp};

/// Half the height of the picture at one metre, which makes the view 62 degrees high.
const HALF_HEIGHT: f32 = 0.6;

/// Cells of desert around the monument that cast shadows from the sun.
const SHADED_LAND: i32 = 100;
/// Metres by which water is drawn lower than its blocks, as in `liquid.wgsl`.
const WATER_SINK: f32 = 0.12;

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
    pub(crate) fn sight(&self, screen: UVec2) -> Sight {
        let Frustum { eye, axes: [_, up, forward], half_size } = Frustum::new(self, screen);
        Sight::camera(eye, forward, up, half_size)
    }
}

pub(super) type Vector = [f32; 4];

pub(super) fn pack(vector: Vec3, scalar: f32) -> Vector {
    [vector.x, vector.y, vector.z, scalar]
}

/// `Frame` in `frame.wgsl` reads it, and names its parts.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Frame {
    camera: [Vector; 4],
    sun: [Vector; 4],
    shaft: [Vector; 2],
    target: Vector,
    lamps: [[Vector; 2]; LAMPS],
}

/// The pyramid of space that the camera sees.
pub(super) struct Frustum {
    eye: Vec3,
    axes: [Vec3; 3],
    half_size: Vec2,
}

impl Frustum {
    pub(super) fn new(camera: &Camera, screen: UVec2) -> Self {
        let (right, forward) = (camera.gaze.right(), camera.gaze.direction());
        let half_size = Vec2::new(screen.x as f32 / screen.y as f32, 1.0) * HALF_HEIGHT;
        Self { eye: camera.eye, axes: [right, right.cross(forward), forward], half_size }
    }

    /// Whether some of a box is on the inner side of each of the four planes.
    pub(super) fn sees(&self, min: Vec3, max: Vec3) -> bool {
        let [right, up, forward] = self.axes;
        let [wide, high] = self.half_size.to_array().map(|half| forward * half);
        [wide + right, wide - right, high + up, high - up].into_iter().all(|inward| {
            inward.dot(Vec3::select(inward.cmpgt(Vec3::ZERO), max, min) - self.eye) >= 0.0
        })
    }
}

impl Frame {
    pub(super) fn new(
        game: &Game,
        camera: &Camera,
        frustum: &Frustum,
        lamps: impl Iterator<Item = Lamp>,
    ) -> Self {
        let (plan, world) = (game.plan(), game.world());
        let corners =
            |cells: CellBox| [cells.min, cells.max].map(|cell| (cell - world.origin()).as_vec3());
        let [right, up, forward] = frustum.axes;

        // Late sun from the front left, whichever way the tomb faces.
        let out = plan.settings().monument.facing.step().as_vec3();
        let sun = (out * 0.55 + out.cross(Vec3::Y) * 0.78 + Vec3::Y * 0.3).normalize();
        let sun_right = Vec3::Y.cross(sun).normalize();
        let monument = plan.bounds().layers(world.origin().y, plan.bounds().max.y);
        let land = game.desert().map_or(CellBox::EMPTY, Desert::bounds);
        let [low, high] =
            corners(monument.union(land.intersection(monument.grown([SHADED_LAND; 3]))));

        let (lamps, lamp_range) = lamps::nearest(camera, lamps);
        // A level has no shaft, so its beam goes where no one looks.
        let [shaft_min, shaft_max] =
            if plan.is_level() { [Vec3::NEG_Y * 1e4; 2] } else { corners(plan.shaft()) };
        // The base is up to a cell off centre. This square is under it whichever way it is turned.
        let half_base = if plan.is_level() {
            0.0
        } else {
            plan.settings().monument.base_size as f32 / 2.0 - 1.0
        };
        Self {
            camera: [
                pack(camera.eye, camera.time),
                pack(right, frustum.half_size.x),
                pack(up, frustum.half_size.y),
                pack(forward, camera.outdoors),
            ],
            sun: [
                pack(sun, f32::from(is_under_water(world, camera.eye))),
                pack(sun_right, 0.0),
                pack(sun.cross(sun_right), 0.0),
                pack(low.midpoint(high), low.distance(high) / 2.0),
            ],
            shaft: [pack(shaft_min, half_base), pack(shaft_max, lamp_range)],
            target: camera
                .target
                .map_or([-1.0; 4], |cell| pack(world.centre_of(cell), wear(world, cell))),
            lamps,
        }
    }
}

/// How far a block is toward breaking, from 0 to 1.
pub(crate) fn wear(world: &World, cell: IVec3) -> f32 {
    let hardness = world.material_at(cell).hardness.unwrap_or(u16::MAX).max(1);
    f32::from(world.damage_at(cell)) / f32::from(hardness)
}

fn is_under_water(world: &World, eye: Vec3) -> bool {
    world.kind_at(world.cell_at(eye + Vec3::Y * WATER_SINK)) == MaterialKind::Water
}
