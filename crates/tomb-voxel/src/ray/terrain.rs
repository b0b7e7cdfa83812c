//! Rays through a host's own blocks.

use tomb_core::{CellBox, IVec3, MaterialKind, Terrain, Vec3};

use super::{Ray, dda::Dda};
use crate::Face;

/// Where a [ray](raycast) met a block of a [`Terrain`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainHit {
    /// The block's cell.
    pub cell: IVec3,
    /// Its kind.
    pub kind: MaterialKind,
    /// The face that the ray came in by, or `None` if it started inside.
    pub face: Option<Face>,
    /// Metres from the start of the ray.
    pub distance: f32,
}

/// [`World::raycast`](crate::World::raycast) for a block store of your own, which it asks about each
/// cell on the way. `from` is relative to the cell `origin`.
pub fn raycast(
    terrain: &impl Terrain,
    origin: impl Into<IVec3>,
    from: impl Into<Vec3>,
    direction: impl Into<Vec3>,
    reach: f32,
) -> Option<TerrainHit> {
    let origin = Some(origin.into()).filter(|&origin| CellBox::SPACE.contains(origin))?;
    let ray = Ray::new(from.into(), direction.into(), reach, origin)?;
    let mut walk = Dda::new(ray.from, ray.unit);
    while walk.distance <= ray.reach && CellBox::SPACE.contains(walk.cell + origin) {
        let cell = walk.cell + origin;
        let kind = terrain.kind_at(cell);
        if kind.blocks_bodies() {
            return Some(TerrainHit { cell, kind, face: walk.face, distance: walk.distance });
        }
        walk.advance();
    }
    None
}

#[cfg(test)]
mod tests {
    use tomb_core::{Material, Seed};

    use super::*;
    use crate::World;

    #[test]
    fn it_meets_what_the_world_meets() {
        let (origin, mut stream) = (IVec3::new(-900_000, 7, 40), Seed::from(1).stream("rays"));
        let mut draw = || IVec3::from([(); 3].map(|()| stream.between(-20, 20)));
        let mut world = World::new(origin);
        for kind in [MaterialKind::Solid, MaterialKind::Water] {
            let material = world.add_material(Material::new(kind.name(), kind)).unwrap();
            (0..2000).for_each(|_| world.place(origin + draw(), material).unwrap());
        }
        let mut hits = 0;
        for _ in 0..2000 {
            let (from, way) = (draw().as_vec3() * 0.7, draw().as_vec3());
            let found = raycast(&world, origin, from, way, 15.0);
            let expected =
                world.raycast(from, way, 15.0).map(|hit| (hit.cell, hit.face, hit.distance));
            assert_eq!(found.map(|hit| (hit.cell, hit.face, hit.distance)), expected);
            hits += u32::from(found.is_some());
        }
        assert!((500..1500).contains(&hits), "{hits}");
    }

    #[test]
    fn an_endless_or_senseless_ray_meets_nothing() {
        let (air, rock) = (|_| MaterialKind::Air, |_| MaterialKind::Solid);
        assert_eq!(raycast(&air, [0; 3], Vec3::ZERO, Vec3::ONE, f32::INFINITY), None);
        assert_eq!(raycast(&rock, IVec3::MAX, Vec3::ONE, Vec3::X, 1.0), None);
        for bad in [Vec3::NAN, Vec3::INFINITY] {
            assert_eq!(raycast(&rock, [0; 3], bad, Vec3::X, 1.0), None);
            assert_eq!(raycast(&rock, [0; 3], Vec3::ZERO, bad, 1.0), None);
        }
    }
}
