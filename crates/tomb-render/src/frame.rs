//! What the shaders are told about each frame.

use bytemuck::{Pod, Zeroable};
use tomb_core::{CellBox, MaterialKind, Terrain, Vec3};
use tomb_voxel::{ChunkPos, World};

use crate::{
    camera::{Camera, Frustum},
    lamps::{self, LAMPS, Lamp, Vector},
    weather::{Weather, linear},
};

/// Metres by which water is drawn lower than its blocks, as in `liquid.wgsl`.
const WATER_SINK: f32 = 0.12;

/// How daylight falls on a world. Boxes are counted from its origin, which is at ground level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Environment {
    /// The unit vector toward the sun.
    pub to_sun: Vec3,
    /// What the sun's shadow map covers.
    pub shadowed: CellBox,
    /// A building, whose parts under the ground cast no shadow from the sun.
    pub building: CellBox,
    /// Half the side of a square around the origin, under which the sun does not shine.
    pub half_base: f32,
    /// Where a beam of daylight falls.
    pub shaft: Option<CellBox>,
    /// The colour of the level ground beyond the chunks, in sRGB.
    pub ground: [u8; 3],
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            to_sun: Vec3::new(-0.78, 0.3, 0.55).normalize(),
            shadowed: CellBox::new([-128, 0, -128], [128; 3]),
            building: CellBox::EMPTY,
            half_base: 0.0,
            shaft: None,
            ground: [150; 3],
        }
    }
}

impl Environment {
    /// What is above ground can shade things from the sun, and so can the walls of a rift.
    pub(super) fn casts_shadow(&self, chunk: ChunkPos) -> bool {
        let cells = CellBox::sized(chunk.offset(), [ChunkPos::SIZE; 3]);
        cells.min.y >= 0 || cells.max.y >= 0 && !self.building.encloses(cells)
    }
}

/// `Frame` in `frame.wgsl` reads it, and names its parts.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Frame {
    camera: [Vector; 4],
    sun: [Vector; 4],
    shaft: [Vector; 2],
    target: Vector,
    ground: Vector,
    weather: Weather,
    lamps: [[Vector; 2]; LAMPS],
}

impl Frame {
    pub(super) fn new(
        world: &World,
        environment: &Environment,
        weather: Weather,
        camera: &Camera,
        frustum: &Frustum,
        lamps: impl Iterator<Item = Lamp>,
    ) -> Self {
        let pack = |vector: Vec3, scalar: f32| [vector.x, vector.y, vector.z, scalar];
        let corners = |cells: CellBox| [cells.min, cells.max].map(|cell| cell.as_vec3());
        let ([right, up, forward], sun) = (frustum.axes, environment.to_sun);
        let sun_right = Vec3::Y.cross(sun).normalize_or(Vec3::X);
        let [low, high] = corners(environment.shadowed);
        let (lamps, lamp_range) = lamps::nearest(camera, lamps);
        // With no shaft, the beam goes where no one looks.
        let [shaft_min, shaft_max] = environment.shaft.map_or([Vec3::NEG_Y * 1e4; 2], corners);
        let around_eye = world.kind_at(world.cell_at(camera.eye + Vec3::Y * WATER_SINK));
        Self {
            camera: [
                pack(camera.eye, camera.time),
                pack(right, frustum.half_size.x),
                pack(up, frustum.half_size.y),
                pack(forward, camera.outdoors),
            ],
            sun: [
                pack(sun, f32::from(around_eye == MaterialKind::Water)),
                pack(sun_right, 0.0),
                pack(sun.cross(sun_right), 0.0),
                pack(low.midpoint(high), low.distance(high) / 2.0),
            ],
            shaft: [pack(shaft_min, environment.half_base), pack(shaft_max, lamp_range)],
            target: camera
                .target
                .map_or([-1.0; 4], |(cell, wear)| pack(world.centre_of(cell), wear)),
            ground: linear(environment.ground, 0.0),
            weather,
            lamps,
        }
    }
}
