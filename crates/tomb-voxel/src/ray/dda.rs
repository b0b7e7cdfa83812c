//! The plain DDA of Amanatides and Woo, cell by cell. It defines what a ray meets, to the last bit.

use tomb_core::{CellBox, IVec3, Material, Vec3};

use super::{Ray, RayHit};
use crate::{ChunkPos, Face, World, chunk::row_of, space::local};

#[cold]
pub(super) fn cast(
    world: &World,
    ray: &Ray,
    stops: &mut dyn FnMut(&Material) -> bool,
) -> Option<RayHit> {
    let bounds = world.relative(world.bounds);
    let mut walk = Dda::new(ray.from, ray.unit);
    while walk.distance <= ray.reach && !walk.has_left(bounds) {
        let position = ChunkPos::holding(walk.cell);
        let chunk = world.chunk(position);
        let filled = chunk.filled();
        while ChunkPos::holding(walk.cell) == position && walk.distance <= ray.reach {
            let at = local(walk.cell);
            if filled[row_of(at)] >> at.x & 1 == 1 && stops(&world.materials()[chunk.get(at)]) {
                let (cell, material) = (walk.cell + world.origin(), chunk.get(at));
                return Some(RayHit { cell, material, face: walk.face, distance: walk.distance });
            }
            walk.advance();
        }
    }
    None
}

/// Visits each cell that a ray passes through, in order.
pub(super) struct Dda {
    pub(super) cell: IVec3,
    pub(super) face: Option<Face>,
    pub(super) distance: f32,
    step: IVec3,
    /// For each axis, the distance to the next border and between borders. Doubles keep the sum of
    /// thousands of steps true.
    next: [f64; 3],
    pitch: [f64; 3],
}

impl Dda {
    pub(super) fn new(from: Vec3, direction: Vec3) -> Self {
        let step = direction.to_array().map(|d| i32::from(d > 0.0) - i32::from(d < 0.0));
        let pitch = direction.to_array().map(|d| 1.0 / f64::from(d.abs()));
        let next = std::array::from_fn(|axis| {
            let past_border = f64::from(from[axis]) - f64::from(from[axis].floor());
            match step[axis] {
                0 => f64::INFINITY,
                1 => (1.0 - past_border) * pitch[axis],
                _ => past_border * pitch[axis],
            }
        });
        let cell = from.floor().as_ivec3();
        Self { cell, face: None, distance: 0.0, step: step.into(), next, pitch }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        let [x, y, z] = self.next;
        let axis = if x <= y && x <= z { 0 } else { 1 + usize::from(z < y) };
        self.distance = self.next[axis] as f32;
        self.next[axis] += self.pitch[axis];
        self.cell[axis] += self.step[axis];
        self.face = Some(Face::ALL[2 * axis + usize::from(self.step[axis] < 0)]);
    }

    /// Whether the walk is outside `bounds` on some axis and not heading back.
    fn has_left(&self, bounds: CellBox) -> bool {
        let below = self.cell.cmplt(bounds.min) & self.step.cmple(IVec3::ZERO);
        let above = self.cell.cmpge(bounds.max) & self.step.cmpge(IVec3::ZERO);
        (below | above).any()
    }
}
