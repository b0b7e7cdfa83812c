//! A capsule of 0.6 by 1.8 m against a scene's colliders. It knows triangles, and no voxels.

use std::collections::HashMap;

use tomb_core::{CellBox, IVec3, Vec3};
use tomb_scene::{TombScene, Triangles};
use tomb_voxel::Mesher;

const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
/// Of the steepest floor: 45 degrees, and what engines allow for rounding.
const COSINE: f32 = 0.7;

pub(crate) fn triangles(mesh: &Triangles) -> impl Iterator<Item = [Vec3; 3]> {
    let corners = mesh.indices.as_chunks::<3>().0.iter();
    corners.map(|triangle| triangle.map(|n| mesh.positions[n as usize].into()))
}

/// The triangles by the cubes of 4 m that they come near.
pub(crate) struct Colliders(HashMap<IVec3, Vec<[Vec3; 3]>>);

fn bin_of(point: Vec3) -> IVec3 {
    (point / 4.0).floor().as_ivec3()
}

impl Colliders {
    /// With every gate open.
    pub(crate) fn of(scene: &TombScene) -> Self {
        let (mut bins, mut mesher) = (HashMap::<_, Vec<_>>::new(), Mesher::new());
        for chunk in scene.chunks() {
            for triangle in triangles(&scene.collider(chunk, &mut mesher)) {
                let triangle @ [a, b, c] = triangle.map(|corner| corner + chunk.offset().as_vec3());
                let (min, max) = (a.min(b).min(c), a.max(b).max(c));
                let near = [min - Vec3::new(0.4, 2.6, 0.4), max + Vec3::new(0.4, 0.6, 0.4)];
                for bin in CellBox::new(bin_of(near[0]), bin_of(near[1]) + 1).cells() {
                    bins.entry(bin).or_default().push(triangle);
                }
            }
        }
        Self(bins)
    }

    /// Lowers the capsule onto the floor near a point. Returns the height of its feet, or why it
    /// cannot stand there.
    pub(crate) fn stand(&self, at: Vec3) -> Result<f32, String> {
        let is_near = |&&[a, b, c]: &&[Vec3; 3]| {
            a.min(b).min(c).cmple(at + Vec3::new(0.31, 2.6, 0.31)).all()
                && a.max(b).max(c).cmpge(at - Vec3::new(0.31, 0.6, 0.31)).all()
        };
        let near = Vec::from_iter(self.0.get(&bin_of(at)).into_iter().flatten().filter(is_near));
        let away = |centre: Vec3| {
            let ways = near.iter().map(|&&triangle| centre - closest(triangle, centre));
            ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        };
        let mut centre = at + Vec3::Y * (RADIUS + 0.45);
        let contact = loop {
            let way = away(centre).filter(|_| centre.y > at.y - 0.1).ok_or("it has no floor")?;
            if way.length() < RADIUS + 0.0005 {
                break way;
            }
            centre.y -= way.length() - RADIUS;
        };
        if contact.normalize().y < COSINE {
            return Err(format!("it rests on a face that looks toward {}", contact.normalize()));
        }
        let mut spine =
            (1..=6).map(|n| centre + Vec3::Y * (HEIGHT - 2.0 * RADIUS) * n as f32 / 6.0);
        match spine.find(|&point| away(point).is_some_and(|way| way.length() < RADIUS)) {
            Some(point) => Err(format!("it is in a block at {point}")),
            None => Ok(centre.y - RADIUS),
        }
    }

    /// Moves it along a line, on which it must stand all the way and never step up or down.
    pub(crate) fn walk(&self, from: Vec3, to: Vec3) -> Result<(), String> {
        let span = (to - from).with_y(0.0).length();
        let (strides, mut last) = ((span / 0.125).ceil().max(1.0), None::<f32>);
        (0..=strides as u32).try_for_each(|n| {
            let at = from.lerp(to, n as f32 / strides);
            let feet = self.stand(at).map_err(|cause| format!("at {at} {cause}"))?;
            match last.replace(feet).filter(|last| (feet - last).abs() > span / strides + 0.01) {
                Some(last) => Err(format!("at {at} it goes from {last} to {feet}")),
                None => Ok(()),
            }
        })
    }
}

fn closest([a, b, c]: [Vec3; 3], point: Vec3) -> Vec3 {
    let (normal, sides) = ((b - a).cross(c - a).normalize(), [[a, b], [b, c], [c, a]]);
    if sides.iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return point - normal * normal.dot(point - a);
    }
    let on_sides = sides.map(|[from, to]| {
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
    });
    on_sides.into_iter().min_by(|p, q| p.distance(point).total_cmp(&q.distance(point))).unwrap()
}
