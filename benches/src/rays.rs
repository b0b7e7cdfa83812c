//! Each side gets a start, a direction that is not of unit length and a reach, and finds the first
//! block that stops a body. The peers' copies of the tomb are made beforehand.

use std::{hint::black_box, rc::Rc};

use fast_voxel_traversal::raycast_3d::{BoundingVolume3, Ray3};
use parry3d::{
    math::{IVector, Vector},
    query::RayCast,
    shape::Voxels,
};
use tomb_core::{CellBox, IVec3, Seed, Stream, Terrain, Vec3};

use crate::{Sides, subject::Subject, timing::medians};

/// Too many for a branch predictor to learn.
const RAYS: usize = 8192;

#[derive(Clone, Copy, Debug)]
struct Ray {
    from: Vec3,
    direction: Vec3,
    reach: f32,
}

type Run = Box<dyn FnMut() -> usize>;

/// Rays in all directions from the open cells of the maze's corridors.
pub(crate) fn short(subject: &Rc<Subject>) -> Sides {
    let (starts, mut stream) = (subject.corridor_cells(), Seed::from(1).stream("short rays"));
    let ray = |_| {
        let start = *stream.pick(&starts).expect("a maze has passages");
        let from = point_in(CellBox::cell(start), &mut stream);
        let in_cube =
            std::iter::repeat_with(|| point_in(CellBox::new([-1; 3], [1; 3]), &mut stream));
        let direction =
            { in_cube }.find(|it| (0.1..1.0).contains(&it.length())).expect("it never ends");
        Ray { from, direction, reach: 64.0 }
    };
    let rays: Rc<[Ray]> = (0..RAYS).map(ray).collect();
    sides(ours(subject, &rays), on_flat_array(subject, &rays))
}

/// Rays of 256 m, from daylight round the monument toward anywhere in the box that it stands in.
pub(crate) fn long(subject: &Rc<Subject>) -> Sides {
    let (world, mut stream) = (&subject.world, Seed::from(1).stream("long rays"));
    let monument = subject.plan.bounds().layers(0, subject.plan.bounds().max.y);
    let mut ray = || {
        let from = point_in(monument.grown([32, 0, 32]), &mut stream);
        Ray { from, direction: point_in(monument, &mut stream) - from, reach: 256.0 }
    };
    let in_daylight =
        |point| subject.light.at(world, world.cell_at(point)).is_some_and(|it| it.sky == 15);
    let is_long =
        |ray: &Ray| in_daylight(ray.from) && world.raycast(ray.from, ray.direction, 48.0).is_none();
    let rays: Rc<[Ray]> = std::iter::repeat_with(&mut ray).filter(is_long).take(RAYS).collect();

    let mut ours = ours(subject, &rays);
    assert!((RAYS / 4..RAYS * 3 / 4).contains(&ours()), "many should hit, and many miss");
    let [mut flat, mut tree] = [on_flat_array(subject, &rays), in_parry(subject, &rays)];
    let [flat_time, tree_time] = medians([&mut flat, &mut tree]);
    sides(ours, if flat_time < tree_time { flat } else { tree })
}

fn sides(run_ours: Run, run_peer: Run) -> Sides {
    Sides { run_ours, run_peer, items: RAYS as u32 }
}

fn point_in(cells: CellBox, stream: &mut Stream) -> Vec3 {
    let share = [(); 3].map(|()| (stream.below(1 << 16) as f32 + 0.5) / 65536.0);
    cells.min.as_vec3() + cells.size().as_vec3() * Vec3::from(share)
}

/// Counts the hits.
fn casting<T>(rays: &Rc<[Ray]>, cast: impl Fn(Ray) -> Option<T> + 'static) -> Run {
    let rays = rays.clone();
    Box::new(move || rays.iter().filter(|&&ray| black_box(cast(ray)).is_some()).count())
}

fn ours(subject: &Rc<Subject>, rays: &Rc<[Ray]>) -> Run {
    let subject = subject.clone();
    casting(rays, move |ray| subject.world.raycast(ray.from, ray.direction, ray.reach))
}

/// The peers work in single precision, so one ray in a thousand may pass an edge on the other side.
fn assert_agrees(
    subject: &Subject,
    rays: &[Ray],
    agrees: impl Fn(Ray, Option<tomb_voxel::RayHit>) -> bool,
) {
    let ours = |ray: Ray| subject.world.raycast(ray.from, ray.direction, ray.reach);
    let differing = rays.iter().filter(|&&ray| !agrees(ray, ours(ray))).count();
    assert!(differing <= RAYS / 1000, "{differing} of {RAYS} rays end differently");
}

fn on_flat_array(subject: &Subject, rays: &Rc<[Ray]>) -> Run {
    let bounds = subject.plan.bounds();
    let solid: Vec<_> =
        bounds.cells().map(|cell| subject.world.kind_at(cell).blocks_bodies()).collect();
    let (size, corner) = (bounds.size(), bounds.min.as_vec3());
    let volume = BoundingVolume3 { size: size.into() };
    let cast = move |Ray { from, direction, reach }| {
        let ray =
            Ray3 { origin: (from - corner).into(), direction: direction.into(), length: reach };
        volume.traverse_ray(ray).find(|hit| {
            let (x, y, z) = hit.voxel;
            solid[((y * size.z + z) * size.x + x) as usize]
        })
    };
    assert_agrees(subject, rays, |ray, ours| {
        cast(ray).map(|hit| bounds.min + IVec3::from(hit.voxel)) == ours.map(|hit| hit.cell)
    });
    casting(rays, cast)
}

/// It holds only the blocks that a ray from outside a block can meet, which makes its tree smaller.
fn in_parry(subject: &Subject, rays: &Rc<[Ray]>) -> Run {
    let is_solid = |cell| subject.world.kind_at(cell).blocks_bodies();
    let is_exposed = |&cell: &IVec3| {
        is_solid(cell) && tomb_voxel::Face::ALL.iter().any(|face| !is_solid(cell + face.normal()))
    };
    let exposed = subject.plan.bounds().cells().filter(is_exposed);
    let cells: Vec<_> = exposed.map(|cell| IVector::from(cell.to_array())).collect();
    let voxels = Voxels::new(Vector::ONE, &cells);
    let cast = move |Ray { from, direction, reach }| {
        let [from, direction] = [from, direction].map(|it| Vector::from(it.to_array()));
        voxels.cast_local_ray(&parry3d::query::Ray::new(from, direction.normalize()), reach, true)
    };
    assert_agrees(subject, rays, |ray, ours| match (cast(ray), ours) {
        (Some(distance), Some(hit)) => (distance - hit.distance).abs() < 0.01,
        (theirs, ours) => theirs.is_none() && ours.is_none(),
    });
    casting(rays, cast)
}
