mod dda;
mod fixed_point_dda;
mod terrain;
#[cfg(test)]
mod tests;

pub use terrain::{TerrainHit, raycast};
use tomb_core::{CellBox, IVec3, Material, MaterialId, Vec3};

use crate::{Face, World};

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
        let ray = Ray::new(from.into(), direction.into(), reach, self.origin())?;
        let mut asked = 0;
        let counting = |material: &Material| {
            asked += 1;
            stops(material)
        };
        fixed_point_dda::cast(self, &ray, counting).unwrap_or_else(|_| {
            // The walk passes the same blocks first, and nobody is asked about one twice.
            let mut met = 0;
            dda::cast(self, &ray, &mut |material| {
                met += 1;
                met > asked && stops(material)
            })
        })
    }
}

/// A ray that starts in space and has a direction.
struct Ray {
    from: Vec3,
    /// The relative cell that holds `from`.
    start: IVec3,
    direction: Vec3,
    /// The direction at unit length.
    unit: Vec3,
    reach: f32,
}

impl Ray {
    #[inline(always)]
    fn new(from: Vec3, direction: Vec3, reach: f32, origin: IVec3) -> Option<Self> {
        if !(from.abs().cmplt(Vec3::splat(1e9)).all() && reach >= 0.0) {
            return None;
        }
        let floor = |at: f32| {
            let nearest = rounded(at.into()) as i32;
            nearest - i32::from(at < nearest as f32)
        };
        let start = IVec3::new(floor(from.x), floor(from.y), floor(from.z));
        // Scaled first, so that very long and very short directions survive being squared.
        let unit = (direction / direction.abs().max_element()).try_normalize()?;
        let reach = reach.min(World::MAX_REACH);
        let ray = Self { from, start, direction, unit, reach };
        CellBox::SPACE.contains(start + origin).then_some(ray)
    }
}

/// The nearest whole number to one that is within 2^51 of zero. On some targets a cast takes several
/// instructions, and `round` or `floor` a call.
#[inline(always)]
fn rounded(number: f64) -> i64 {
    /// Sums with this have no bits to spare for a fraction.
    const SHIFT: f64 = (3u64 << 51) as f64;
    (number + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}
