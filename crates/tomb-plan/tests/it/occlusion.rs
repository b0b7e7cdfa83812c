//! Contract: from inside the default maze, occlusion skips 85% of the faces in the frustum.

use tomb_core::*;
use tomb_plan::SquareKind;
use tomb_voxel::*;

use crate::tombs::default_tomb;

const HALF_SIZE: Vec2 = Vec2::new(0.6 * 16.0 / 9.0, 0.6);

/// Whether a chunk has a corner on the inner side of each of the frustum's four planes.
fn in_frustum(chunk: ChunkPos, eye: Vec3, forward: Vec3) -> bool {
    let (right, [wide, high]) =
        (forward.cross(Vec3::Y), HALF_SIZE.to_array().map(|it| forward * it));
    let corners = || {
        CellBox::sized([0; 3], [2; 3])
            .cells()
            .map(|cell| (chunk.offset() + cell * ChunkPos::SIZE).as_vec3())
    };
    let planes = [wide + right, wide - right, high + Vec3::Y, high - Vec3::Y];
    planes.iter().all(|plane| corners().any(|corner| plane.dot(corner - eye) > 0.0))
}

#[test]
fn the_maze_hides_most_of_itself() {
    let (plan, mut world) = (default_tomb(7), World::new([0; 3]));
    world.add_generator(plan.blueprint().clone()).unwrap();
    world.load(plan.bounds());
    let (mut mesher, mut mesh) = (Mesher::new(), Mesh::default());
    let count_faces = |chunk| {
        mesher.flat(&world, chunk, &mut mesh);
        let quads = mesh.opaque.quads.iter();
        (chunk, quads.map(|quad| u64::from(quad.size[0]) * u64::from(quad.size[1])).sum())
    };
    let faces: Vec<(_, u64)> = world.chunks_in(plan.bounds()).map(count_faces).collect();

    let (stream, mut occlusion) = (&mut Seed::from(1).stream("cameras"), Occlusion::new());
    let (mut all, mut skipped) = (0, 0);
    for floor in plan.floors() {
        let passages = [SquareKind::Corridor, SquareKind::Gallery, SquareKind::Room];
        let squares: Vec<_> =
            passages.into_iter().flat_map(|kind| floor.squares_of(kind)).collect();
        for _ in 0..100 {
            let feet = floor.grid().cells(*stream.pick(&squares).unwrap()).centre();
            let eye = feet.as_vec3() + Vec3::new(0.5, 1.62, 0.5);
            let [x, z] = [(); 2].map(|()| stream.between(-100, 99) as f32 + 0.5);
            let forward = Vec3::new(x, 0.0, z).normalize();
            if world.material_at(world.cell_at(eye)).is_opaque() {
                continue;
            }
            occlusion.update(&world, Sight::camera(eye, forward, Vec3::Y, HALF_SIZE));
            for &(chunk, count) in faces.iter().filter(|face| in_frustum(face.0, eye, forward)) {
                all += count;
                skipped += count * u64::from(occlusion.is_occluded(chunk));
            }
        }
    }
    println!("skipped {skipped} of {all} faces");
    assert!(100 * skipped >= 85 * all, "skipped {skipped} of {all} faces");
}
