//! What there is to see of a chunk or an object.

pub(crate) mod batch;
mod builder;
pub(crate) mod lighting;
pub(crate) mod lights;
pub(crate) mod materials;
mod models;

use builder::Builder;
use lighting::Shade;
use tomb_art::{Part, PartKind};
use tomb_core::{CellBox, IVec3, Look, Vec3};
use tomb_voxel::{ChunkPos, Face, Fixture, Mesh, Mesher};

use crate::{
    Batch, LightMode, PointLight, SceneObject, TombScene,
    blocks::{Blocks, is_removable},
};

/// The blocks and the models of a chunk or an object.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneMesh {
    /// One for each material that it has.
    pub batches: Vec<Batch>,
    /// One for each flame and each patch of lava.
    pub lights: Vec<PointLight>,
}

impl TombScene {
    /// A chunk's mesh, counted from its offset, without its objects.
    pub fn mesh(&self, chunk: ChunkPos, mesher: &mut Mesher) -> SceneMesh {
        let (world, mut mesh) = (&self.blocks.world, Mesh::default());
        match self.baker.lighting {
            LightMode::Baked => mesher.lit(world, self.light(), chunk, &mut mesh),
            LightMode::RealTime => mesher.flat(world, chunk, &mut mesh),
        }
        let (mut builder, first) = (Builder::new(self), world.cells_of(chunk).min);
        for surface in [&mesh.opaque, &mesh.translucent] {
            let quads = surface.quads.iter().enumerate();
            for (n, &quad) in quads.filter(|(_, quad)| quad.material != self.blocks.ground) {
                let shades = surface.shades.get(n).copied().unwrap_or_default().map(Shade::from);
                // Its shade is even along any axis on which it has several cells.
                for (piece, variant) in self.atlas.split(quad, chunk) {
                    let look = (quad.material, variant);
                    builder.block(look, quad.face, piece.corners(), chunk.offset(), shades);
                }
            }
            builder.lights.extend(lights::over_lava(surface.quads.iter(), self.atlas.materials()));
        }
        for fixture in &mesh.fixtures {
            let (local, shade) = (cell_of(fixture), fixture.shade.into());
            if !self.owners.contains_key(&(first + local)) {
                builder.model(fixture, first + local, local.as_vec3(), shade);
            }
        }
        builder.finish()
    }

    /// An object's mesh, in its own space. It is closed on all sides, so that it can be moved.
    pub fn object_mesh(&self, object: &SceneObject, mesher: &mut Mesher) -> SceneMesh {
        let (world, mut builder) = (&self.blocks.world, Builder::new(self));
        let first = object.bounds.min;
        for (cell, face, corners) in object_faces(&self.blocks, object) {
            let (id, offset) = (world.block_at(cell), cell - world.origin());
            if let Look::Block(_) = self.atlas.materials()[id].look {
                let shades = corners.map(|corner| self.shade_at(cell, face, corner));
                let (look, base) =
                    ((id, self.atlas.variant_at(id, offset)), first - world.origin());
                builder.block(look, face, corners.map(|it| it + cell - first), base, shades);
            }
        }
        let mut mesh = Mesh::default();
        for chunk in world.chunks_in(object.bounds) {
            mesher.flat(world, chunk, &mut mesh);
            for fixture in &mesh.fixtures {
                let cell = world.cells_of(chunk).min + cell_of(fixture);
                if object.cells.contains(&cell) {
                    let shade = Shade { levels: self.levels_in(cell), occlusion: 0 };
                    builder.model(fixture, cell, (cell - first).as_vec3(), shade);
                }
            }
        }

        let (mut mesh, shift) = (builder.finish(), self.blocks.corner_of(first) - object.origin);
        let place = |point: Vec3| object.turn_in(point + shift);
        for batch in &mut mesh.batches {
            batch.positions.iter_mut().for_each(|at| *at = place((*at).into()).into());
            batch.normals.iter_mut().for_each(|way| *way = object.turn_in((*way).into()).into());
        }
        mesh.lights.iter_mut().for_each(|light| light.at = place(light.at));
        mesh
    }

    fn levels_in(&self, cell: IVec3) -> [f32; 4] {
        let is_baked = self.baker.lighting == LightMode::Baked;
        let level = is_baked.then(|| self.light().at(&self.blocks.world, cell));
        let level = level.flatten().unwrap_or_default();
        let [red, green, blue] = level.colour;
        [red, green, blue, level.sky].map(|level| f32::from(level) / 15.0)
    }

    /// As the mesher shades a corner. A face against a wall has the light of its own cell.
    fn shade_at(&self, cell: IVec3, face: Face, corner: IVec3) -> Shade {
        let is_open = |cell: &IVec3| !self.blocks.world.material_at(*cell).is_opaque();
        let (front, along) = (cell + face.normal(), IVec3::ONE - face.normal().abs());
        if !is_open(&front) {
            return Shade { levels: self.levels_in(cell), occlusion: 0 };
        }
        let around = CellBox::sized(front + (corner - 1) * along, along + 1).cells();
        let open = Vec::from_iter(around.filter(is_open).map(|cell| self.levels_in(cell)));
        let mean = |n: usize| open.iter().map(|levels| levels[n]).sum::<f32>() / open.len() as f32;
        Shade { levels: std::array::from_fn(mean), occlusion: 4 - open.len() as u8 }
    }
}

fn cell_of(fixture: &Fixture) -> IVec3 {
    fixture.cell.map(i32::from).into()
}

/// The outside of a door, a gate or a slab: each face's cell, and its corners counted from that.
pub(crate) fn object_faces(
    blocks: &Blocks,
    object: &SceneObject,
) -> impl Iterator<Item = (IVec3, Face, [IVec3; 4])> {
    let cube = Part::new([0; 3], PartKind::Matte, [[0.0, 16.0]; 3]);
    let has = |cell: IVec3| {
        object
            .cells
            .binary_search_by_key(&[cell.y, cell.z, cell.x], |it| [it.y, it.z, it.x])
            .is_ok()
    };
    let cells = object.cells.iter().filter(|&&cell| blocks.planned(cell).is_some_and(is_removable));
    let faces = cells.flat_map(|&cell| Face::ALL.map(|face| (cell, face)));
    let outside = faces.filter(move |&(cell, face)| !has(cell + face.normal()));
    outside.map(move |(cell, face)| (cell, face, cube.side(face).map(|corner| corner.as_ivec3())))
}
