use libm::{cosf, sinf};
use tomb_core::Vec3;

/// An affine frame of reference.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub(crate) origin: Vec3,
    /// In right-handed order, each as long as one unit along it.
    pub axes: [Vec3; 3],
}

impl Transform {
    /// With the world's axes.
    pub fn at(origin: Vec3) -> Self {
        Self { origin, axes: Vec3::AXES }
    }

    /// With these [`axes`](Self::axes).
    pub fn with_axes(self, axes: [Vec3; 3]) -> Self {
        Self { axes, ..self }
    }

    /// Where a point in it is in the world.
    pub fn point(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        self.origin + self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    /// Along its own axes.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { origin: self.point(offset), ..self }
    }

    /// Along its own axes.
    pub fn scaled(self, scale: Vec3) -> Self {
        Self { axes: [0, 1, 2].map(|axis| self.axes[axis] * scale[axis]), ..self }
    }

    /// About its own x, then y, then z, by so many radians each.
    pub fn turned(mut self, angles: Vec3) -> Self {
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            let (a, b, sin, cos) =
                (self.axes[next], self.axes[last], sinf(angles[axis]), cosf(angles[axis]));
            (self.axes[next], self.axes[last]) = (a * cos + b * sin, b * cos - a * sin);
        }
        self
    }
}
