use tomb_core::{IVec3, Vec2, Vec3, glam::UVec2};
use tomb_voxel::Sight;

/// Half the height of the picture at one metre, which makes the view 62 degrees high.
const HALF_HEIGHT: f32 = 0.6;

/// From where, and when, a frame is seen.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub(super) eye: Vec3,
    forward: Vec3,
    right: Vec3,
    /// How far the eye has adapted to daylight, from 0 to 1.
    pub outdoors: f32,
    /// Seconds, for flames, dust and water.
    pub time: f32,
    /// A block to outline, and how far it has cracked, from 0 to 1.
    pub target: Option<(IVec3, f32)>,
}

impl Camera {
    /// `eye` is counted from the world's origin. The directions are perpendicular unit vectors.
    pub fn new(eye: Vec3, forward: Vec3, right: Vec3) -> Self {
        Self { eye, forward, right, outdoors: 1.0, time: 0.0, target: None }
    }

    /// What it sees on a screen of this many pixels, for `Occlusion::update`.
    pub fn sight(&self, screen: UVec2) -> Sight {
        let Frustum { eye, axes: [_, up, forward], half_size } = Frustum::new(self, screen);
        Sight::camera(eye, forward, up, half_size)
    }
}

/// The pyramid of space that the camera sees.
pub(super) struct Frustum {
    eye: Vec3,
    pub(super) axes: [Vec3; 3],
    pub(super) half_size: Vec2,
}

impl Frustum {
    pub(super) fn new(camera: &Camera, screen: UVec2) -> Self {
        let (right, forward) = (camera.right, camera.forward);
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
