//! What stops a body, as triangles.

use tomb_core::{IVec3, Vec3};
use tomb_voxel::{ChunkPos, Mesher, Surface};

use crate::{
    SceneObject, TombScene,
    mesh::object_faces,
    ramps::{CORNERS, is_ground},
    slope,
};

/// A mesh with no look.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// The vertices.
    pub positions: Vec<[f32; 3]>,
    /// Three places in them for each triangle, anticlockwise seen from outside.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Adds a convex polygon. One with fewer than three corners adds nothing.
    fn push(&mut self, corners: &[Vec3]) {
        let (first, count) = (self.positions.len() as u32, corners.len() as u32);
        if count >= 3 {
            self.positions.extend(corners.iter().map(Vec3::to_array));
            self.indices.extend((2..count).flat_map(|n| [first, first + n - 1, first + n]));
        }
    }
}

impl TombScene {
    /// The faces of a chunk's blocks that stop a body, and its ramps, counted from its offset. A
    /// solid model is its whole cell. The door, the gates and the slabs have colliders of their own.
    pub fn collider(&self, chunk: ChunkPos, mesher: &mut Mesher) -> Triangles {
        let (mut surface, mut triangles) = (Surface::default(), Triangles::default());
        mesher.collider(&self.blocks.world, chunk, &mut surface);
        let cells = self.blocks.world.cells_of(chunk);
        for quad in surface.quads.iter().filter(|quad| quad.material != self.blocks.ground) {
            triangles.push(&quad.corners().map(|corner| corner.as_vec3()));
        }
        for &cell in self.walking().1.in_chunk(chunk) {
            self.add_ramp(cell, (cell - cells.min).as_vec3(), &mut triangles);
        }
        triangles
    }

    fn add_ramp(&self, cell: IVec3, place: Vec3, triangles: &mut Triangles) {
        let (graph, ramps) = self.walking();
        let raised = ramps.corners(cell);
        let floor = CORNERS.map(|corner| place + corner.as_vec3());
        let top = [0, 1, 2, 3].map(|n| floor[n] + Vec3::Y * slope::RISE * f32::from(raised[n]));
        slope::top(top, raised, |polygon| triangles.push(polygon));
        for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let beside = cell + (CORNERS[to] - CORNERS[from]).cross(IVec3::Y);
            let is_hidden = self.blocks.kind_at(beside).blocks_bodies()
                || is_ground(&self.blocks, graph, beside);
            if !is_hidden {
                let mut side = vec![top[from], floor[from], floor[to], top[to]];
                side.dedup();
                triangles.push(&side);
            }
        }
    }

    /// An object's collider, in its own space. Only a door, a gate and a slab have any triangles: a
    /// container or the treasure is in its chunk's collider.
    pub fn object_collider(&self, object: &SceneObject) -> Triangles {
        let mut triangles = Triangles::default();
        for (cell, _, corners) in object_faces(&self.blocks, object) {
            let place = |corner: IVec3| self.blocks.corner_of(cell + corner) - object.origin;
            triangles.push(&corners.map(|corner| object.turn_in(place(corner))));
        }
        triangles
    }
}
