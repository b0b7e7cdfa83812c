use tomb_core::{CellBox, IVec3, Material, MaterialId, Vec3};

use crate::{ChunkPos, Face, World, chunk::row_of, space::local};

/// Where a ray met a block.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The block's cell.
    pub cell: IVec3,
    /// What it is made of.
    pub material: MaterialId,
    /// The face that the ray came in by, or `None` if it started inside.
    pub face: Option<Face>,
    /// Metres from the start of the ray.
    pub distance: f32,
}

impl World {
    /// The longest ray or slide, in metres. A longer one is cut to this.
    pub const MAX_REACH: f32 = 16_384.0;

    /// The first block within `reach` metres that would stop a body.
    ///
    /// The direction need not be of unit length. A ray with no direction, or with a NaN, meets nothing.
    pub fn raycast(
        &self,
        from: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        reach: f32,
    ) -> Option<RayHit> {
        self.raycast_where(from, direction, reach, |material| material.kind.blocks_bodies())
    }

    /// Like [`raycast`](Self::raycast), for the first block that `stops` accepts. It is not asked
    /// about empty cells.
    pub fn raycast_where(
        &self,
        from: impl Into<Vec3>,
        direction: impl Into<Vec3>,
        reach: f32,
        mut stops: impl FnMut(&Material) -> bool,
    ) -> Option<RayHit> {
        let (from, direction) = (from.into(), direction.into());
        // Scaled first, so that very long and very short directions survive being squared.
        let direction = (direction / direction.abs().max_element()).try_normalize()?;
        if !from.is_finite() || reach.is_nan() || !CellBox::SPACE.contains(self.cell_at(from)) {
            return None;
        }
        let bounds = self.relative(self.bounds);
        let reach = reach.min(Self::MAX_REACH);
        let mut walk = GridWalk::new(from, direction);
        while walk.distance <= reach && !walk.has_left(bounds) {
            let position = ChunkPos::holding(walk.cell);
            let carved;
            let chunk = match self.chunks.get(&position) {
                Some(loaded) => loaded,
                None => {
                    carved = self.chunk(position);
                    &carved
                }
            };
            let filled = chunk.filled();
            while ChunkPos::holding(walk.cell) == position && walk.distance <= reach {
                let at = local(walk.cell);
                if filled[row_of(at)] >> at.x & 1 == 1 && stops(&self.materials()[chunk.get(at)]) {
                    let (cell, material) = (walk.cell + self.origin(), chunk.get(at));
                    return Some(RayHit {
                        cell,
                        material,
                        face: walk.face,
                        distance: walk.distance,
                    });
                }
                walk.advance();
            }
        }
        None
    }
}

/// Visits each cell that a ray passes through, in order.
struct GridWalk {
    cell: IVec3,
    face: Option<Face>,
    distance: f32,
    step: IVec3,
    /// For each axis, the distance to the next border and between borders. Doubles keep the sum of
    /// thousands of steps true.
    next: [f64; 3],
    pitch: [f64; 3],
}

impl GridWalk {
    fn new(from: Vec3, direction: Vec3) -> Self {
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
        Self {
            cell: from.floor().as_ivec3(),
            face: None,
            distance: 0.0,
            step: step.into(),
            next,
            pitch,
        }
    }

    #[inline]
    fn advance(&mut self) {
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
