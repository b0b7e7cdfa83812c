//! Geometry in closed form and in doubles. It shares no method with the crate.

use tomb_combat::{BodyShape, Vec3};

type Point = [f64; 3];

fn wide(point: Vec3) -> Point {
    point.to_array().map(f64::from)
}

fn least(distances: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    distances.into_iter().flatten().min_by(f64::total_cmp)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    from: Point,
    direction: Point,
}

impl Ray {
    pub(crate) fn new(from: Vec3, direction: Vec3) -> Self {
        Self { from: wide(from), direction: wide(direction) }
    }

    pub(crate) fn advanced(self, distance: f64) -> Self {
        Self { from: [0, 1, 2].map(|i| self.from[i] + self.direction[i] * distance), ..self }
    }

    pub(crate) fn start(self) -> Vec3 {
        self.from.map(|it| it as f32).into()
    }

    pub(crate) fn meets_box(self, low: Vec3, high: Vec3) -> Option<f64> {
        let (low, high) = (wide(low), wide(high));
        Self::first_in_all([0, 1, 2].map(|axis| self.within_slab(axis, low[axis], high[axis])))
    }

    /// How far a ball on this ray moves before it touches a body.
    pub(crate) fn meets_body(self, feet: Vec3, shape: BodyShape, ball: f64) -> Option<f64> {
        let feet = wide(feet);
        match shape {
            BodyShape::Capsule { radius, height } => {
                let (radius, height) = (f64::from(radius), f64::from(height));
                let base = [feet[0], feet[1] + radius, feet[2]];
                self.meets_capsule(base, 1, height - 2.0 * radius, radius + ball)
            }
            // A box swollen by a ball is three boxes, and a capsule along each of its twelve edges.
            BodyShape::Cuboid { size } => {
                let size = wide(size);
                let low = [feet[0] - size[0] / 2.0, feet[1], feet[2] - size[2] / 2.0];
                let faces = (0..3).map(|swollen| {
                    Self::first_in_all([0, 1, 2].map(|axis| {
                        let extra = if axis == swollen { ball } else { 0.0 };
                        self.within_slab(axis, low[axis] - extra, low[axis] + size[axis] + extra)
                    }))
                });
                let edges = (0..12).map(|edge| {
                    let (axis, mut base) = (edge / 4, low);
                    for (other, is_far) in
                        [((axis + 1) % 3, edge & 1), ((axis + 2) % 3, edge >> 1 & 1)]
                    {
                        base[other] += size[other] * is_far as f64;
                    }
                    self.meets_capsule(base, axis, size[axis], ball)
                });
                least(faces.chain(edges))
            }
            _ => unreachable!(),
        }
    }

    fn meets_capsule(self, base: Point, axis: usize, length: f64, radius: f64) -> Option<f64> {
        let mut tip = base;
        tip[axis] += length;
        let tube = self.within_round(base, radius, &[(axis + 1) % 3, (axis + 2) % 3]);
        least([
            Self::first_in_all([tube, self.within_slab(axis, base[axis], tip[axis])]),
            Self::first_in_all([self.within_round(base, radius, &[0, 1, 2])]),
            Self::first_in_all([self.within_round(tip, radius, &[0, 1, 2])]),
        ])
    }

    fn first_in_all<const N: usize>(spans: [Option<(f64, f64)>; N]) -> Option<f64> {
        let (enter, leave) = spans.into_iter().try_fold((0.0_f64, f64::MAX), |all, span| {
            span.map(|span| (all.0.max(span.0), all.1.min(span.1)))
        })?;
        (enter <= leave).then_some(enter)
    }

    fn within_slab(self, axis: usize, low: f64, high: f64) -> Option<(f64, f64)> {
        let (from, direction) = (self.from[axis], self.direction[axis]);
        if direction == 0.0 {
            return (low..=high).contains(&from).then_some((f64::MIN, f64::MAX));
        }
        let (a, b) = ((low - from) / direction, (high - from) / direction);
        Some((a.min(b), a.max(b)))
    }

    /// Within a sphere, or with two axes an endless cylinder.
    fn within_round(self, centre: Point, radius: f64, axes: &[usize]) -> Option<(f64, f64)> {
        let offset = [0, 1, 2].map(|i| self.from[i] - centre[i]);
        let dot = |u: Point, v: Point| axes.iter().map(|&i| u[i] * v[i]).sum::<f64>();
        let (a, b) = (dot(self.direction, self.direction), dot(self.direction, offset));
        let c = dot(offset, offset) - radius * radius;
        if a == 0.0 {
            return (c <= 0.0).then_some((f64::MIN, f64::MAX));
        }
        let root = (b * b - a * c).sqrt();
        (!root.is_nan()).then(|| ((-b - root) / a, (-b + root) / a))
    }
}

/// From a point to the nearest part of a body.
pub(crate) fn distance_to(point: Vec3, feet: Vec3, shape: BodyShape) -> f64 {
    let [x, y, z] = wide(point - feet);
    let length =
        |sides: Point| sides.map(|side| side.max(0.0) * side.max(0.0)).iter().sum::<f64>().sqrt();
    match shape {
        BodyShape::Capsule { radius, height } => {
            let (radius, height) = (f64::from(radius), f64::from(height));
            let beyond = (radius - y).max(y - (height - radius));
            (length([x.abs(), beyond, z.abs()]) - radius).max(0.0)
        }
        BodyShape::Cuboid { size } => {
            let size = wide(size);
            length([x.abs() - size[0] / 2.0, (-y).max(y - size[1]), z.abs() - size[2] / 2.0])
        }
        _ => unreachable!(),
    }
}
