//! A frame of reference at any angle.

use libm::{cosf, sinf};
use tomb_core::Vec3;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) origin: Vec3,
    /// In right-handed order, each as long as one unit along it.
    pub(super) axes: [Vec3; 3],
}

impl Placement {
    pub(super) fn at(origin: Vec3) -> Self {
        Self { origin, axes: Vec3::AXES }
    }

    pub(super) fn point(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        self.origin + self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    /// The corner and the edges of a box in it.
    pub(super) fn cuboid(&self, low: Vec3, high: Vec3) -> (Vec3, [Vec3; 3]) {
        (self.point(low), [0, 1, 2].map(|axis| self.axes[axis] * (high - low)[axis]))
    }

    /// Along its own axes.
    pub(super) fn moved(self, offset: Vec3) -> Self {
        Self { origin: self.point(offset), ..self }
    }

    pub(super) fn scaled(self, scale: Vec3) -> Self {
        Self { axes: [0, 1, 2].map(|axis| self.axes[axis] * scale[axis]), ..self }
    }

    /// About its own x, then y, then z, by so many radians each.
    pub(super) fn turned(mut self, angles: Vec3) -> Self {
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            let (a, b, sin, cos) =
                (self.axes[next], self.axes[last], sinf(angles[axis]), cosf(angles[axis]));
            (self.axes[next], self.axes[last]) = (a * cos + b * sin, b * cos - a * sin);
        }
        self
    }
}
