use tomb_core::{CellBox, Vec2, Vec3};

use super::Occlusion;
use crate::World;

/// An eye, and the directions in which it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub(super) eye: Vec3,
    /// A direction is in view if it points against none of these. Zero leaves a side open.
    pub(super) inward: [Vec3; 4],
}

impl Sight {
    /// An eye that looks every way. One that is not finite hides nothing.
    pub fn all_round(eye: impl Into<Vec3>) -> Self {
        Self { eye: eye.into(), inward: [Vec3::ZERO; 4] }
    }

    /// A perspective camera. `half_size` is half the width and height of its picture at one metre:
    /// the tangents of half its angles of view.
    ///
    /// If these do not make a camera, as when `up` lies along `forward`, it looks every way.
    pub fn camera(
        eye: impl Into<Vec3>,
        forward: impl Into<Vec3>,
        up: impl Into<Vec3>,
        half_size: impl Into<Vec2>,
    ) -> Self {
        let (up, half_size) = (up.into(), half_size.into());
        let sides = forward.into().try_normalize().and_then(|forward| {
            let right = forward.cross(up).try_normalize()?;
            let (wide, high) = (forward * half_size.x, forward * half_size.y);
            Some([
                wide + right,
                wide - right,
                high + right.cross(forward),
                high - right.cross(forward),
            ])
        });
        let is_sound = |sides: &[Vec3; 4]| {
            half_size.min_element() > 0.0 && sides.iter().all(|side| side.is_finite())
        };
        Self { eye: eye.into(), inward: sides.filter(is_sound).unwrap_or_default() }
    }

    /// Whether the eye is a point in space with no opaque block right at it.
    pub(super) fn is_clear_of(&self, world: &World) -> bool {
        let [low, high] =
            [-1.0, 1.0].map(|side| world.cell_at(self.eye + side * Occlusion::CLEARANCE));
        let around = CellBox::cell(low).union(CellBox::cell(high));
        self.eye.is_finite()
            && CellBox::SPACE.contains(low)
            && !around.cells().any(|cell| world.material_at(cell).is_opaque())
    }
}
