use std::fmt;

use tomb_core::{IVec3, Look, MaterialId};

use super::{
    Corner, Fixture, Mesh, Quad, Surface,
    faces::{Seams, swap_x_and_y, visible},
    facing::facing_of,
    merge::{Sheet, Slice},
    shade::Shader,
};
use crate::{
    ChunkPos, Face, Light, World,
    chunk::{Chunk, NO_CELLS, Rows, cells_in},
    light::{Flood, LightSource, LitChunk, Patch},
    space::SIZE,
    surroundings::Surroundings,
};

const EDGE: usize = SIZE as usize;

/// Turns chunks into [`Mesh`]es. Keep one for each thread: it holds the working memory, and reuses
/// the buffers of the mesh that it fills.
pub struct Mesher {
    masks: Box<Masks>,
    /// Made on first use, so that flat meshing does without.
    lighting: Option<Lighting>,
}

struct Masks {
    faces: Rows,
    seams: Seams,
    seams_are_current: bool,
}

struct Lighting {
    flood: Flood,
    patch: Patch,
    shader: Shader,
}

impl Default for Mesher {
    fn default() -> Self {
        Self::new()
    }
}

impl Mesher {
    /// A mesher with its own working memory.
    pub fn new() -> Self {
        let masks = Masks { faces: NO_CELLS, seams: Seams::NONE, seams_are_current: false };
        Self { masks: Box::new(masks), lighting: None }
    }

    /// Replaces `mesh` with the chunk's faces in as few quads as it can, without light: for
    /// colliders and exports.
    pub fn flat(&mut self, world: &World, chunk: ChunkPos, mesh: &mut Mesh) {
        self.flat_from(&Surroundings::new(world, chunk), mesh);
    }

    /// Replaces `mesh` with the chunk's faces, with smooth light and ambient occlusion. Faces are
    /// joined only where that changes nothing in the picture.
    ///
    /// Light that `light` lacks is worked out on the spot.
    pub fn lit(&mut self, world: &World, light: &Light, chunk: ChunkPos, mesh: &mut Mesh) {
        let around = Surroundings::new(world, chunk);
        mesh.clear();
        if self.masks.shows_anything(&around) {
            self.lit_from(&around, &light.source(world, chunk), mesh);
        }
    }

    pub(crate) fn flat_from(&mut self, around: &Surroundings, mesh: &mut Mesh) {
        mesh.clear();
        self.masks.mesh(around, None, mesh);
    }

    /// Meshes into an empty mesh, and returns the chunk's light.
    pub(crate) fn light_and_mesh(
        &mut self,
        around: &Surroundings,
        source: &LightSource,
        mesh: &mut Mesh,
    ) -> LitChunk {
        LitChunk::from_patch(self.lit_from(around, source, mesh))
    }

    fn lit_from(&mut self, around: &Surroundings, source: &LightSource, mesh: &mut Mesh) -> &Patch {
        let Lighting { flood, patch, shader } = self.lighting.get_or_insert_with(|| Lighting {
            flood: Flood::default(),
            patch: Patch::default(),
            shader: Shader::new(),
        });
        source.fill(around, flood, patch);
        if self.masks.shows_anything(around) {
            shader.load(around, patch);
            self.masks.mesh(around, Some(shader), mesh);
        }
        patch
    }
}

impl Masks {
    /// False for the commonest chunks: all empty, or all rock inside more rock.
    fn shows_anything(&mut self, around: &Surroundings) -> bool {
        let chunk = around.chunk(IVec3::ZERO);
        let block = chunk.palette()[0];
        let opaque = chunk.opaque();
        let shows = |face: Face| {
            visible(face, opaque, opaque, around.chunk(face.normal()).opaque(), &mut self.faces)
        };
        !chunk.is_uniform()
            || around.materials()[block.id].look != Look::Invisible
                && (!block.is_opaque() || Face::ALL.into_iter().any(shows))
    }

    fn mesh(&mut self, around: &Surroundings, mut shader: Option<&mut Shader>, mesh: &mut Mesh) {
        let chunk = around.chunk(IVec3::ZERO);
        self.seams_are_current = false;
        if chunk.palette().iter().any(|block| block.is_opaque()) {
            for face in Face::ALL {
                let beyond = around.chunk(face.normal()).opaque();
                if visible(face, chunk.opaque(), chunk.opaque(), beyond, &mut self.faces) {
                    self.cover(chunk, face, shader.as_deref_mut(), &mut mesh.opaque);
                }
            }
        }
        // By id, because the palette's order depends on the chunk's history.
        let (mut last, materials) = (MaterialId::UNTOUCHED, around.materials());
        let clear = || chunk.palette().iter().filter(|block| !block.is_opaque()).map(|b| b.id);
        let is_block = |id: &MaterialId| matches!(materials[*id].look, Look::Block(_));
        let mut others: Rows =
            std::array::from_fn(|row| chunk.filled()[row] & !chunk.opaque()[row]);
        while let Some(id) = clear().filter(|&id| id > last).filter(is_block).min() {
            last = id;
            let own = chunk.cells_of(id);
            others.iter_mut().zip(&own).for_each(|(others, own)| *others &= !own);
            self.translucent(around, id, &own, shader.as_deref_mut(), mesh);
        }
        fixtures(around, &others, shader.as_deref(), mesh);
    }

    fn translucent(
        &mut self,
        around: &Surroundings,
        id: MaterialId,
        own: &Rows,
        mut shader: Option<&mut Shader>,
        mesh: &mut Mesh,
    ) {
        let hiding_in = |chunk: &Chunk| {
            let mut rows = chunk.cells_of(id);
            rows.iter_mut().zip(chunk.opaque()).for_each(|(row, opaque)| *row |= opaque);
            rows
        };
        let chunk = around.chunk(IVec3::ZERO);
        let hiding: Rows = std::array::from_fn(|row| own[row] | chunk.opaque()[row]);
        for face in Face::ALL {
            let with_own;
            let beyond = around.chunk(face.normal());
            let beyond = if beyond.palette().iter().any(|block| block.id == id) {
                with_own = hiding_in(beyond);
                &with_own
            } else {
                beyond.opaque()
            };
            if visible(face, own, &hiding, beyond, &mut self.faces) {
                self.cover(chunk, face, shader.as_deref_mut(), &mut mesh.translucent);
            }
        }
    }

    /// Covers the faces that are marked in `self.faces` with quads.
    fn cover(
        &mut self,
        chunk: &Chunk,
        face: Face,
        mut shader: Option<&mut Shader>,
        out: &mut Surface,
    ) {
        if !std::mem::replace(&mut self.seams_are_current, true) {
            self.seams.find(chunk);
        }
        let Self { faces, seams, .. } = self;
        let [along_u, along_v] = face.axes();
        let across = face.normal().abs();
        let [seams_u, seams_v] = match face {
            Face::West | Face::East => {
                swap_x_and_y(faces);
                [&seams.swapped_y, &seams.swapped_z]
            }
            Face::Down | Face::Up => [&seams.x, &seams.z],
            Face::North | Face::South => [&seams.x, &seams.y],
        };
        for depth in 0..EDGE {
            let sheet = |rows: &Rows| -> Sheet {
                if across == IVec3::Z {
                    std::array::from_fn(|v| rows[v * EDGE + depth])
                } else {
                    rows.as_chunks().0[depth]
                }
            };
            let faces = sheet(faces);
            if faces == [0; EDGE] {
                continue;
            }
            let mut slice = Slice { faces, seams_u: sheet(seams_u), seams_v: sheet(seams_v) };
            let start = across * depth as i32;
            if let Some(shader) = &mut shader {
                shader.shade(face, start, &mut slice);
            }
            slice.merge(|[u, v], size| {
                let cell = start + along_u * i32::from(u) + along_v * i32::from(v);
                out.quads.push(Quad { cell: bytes(cell), face, size, material: chunk.get(cell) });
                if let Some(shader) = &shader {
                    out.shades.push(shader.corners(face, [u, v]));
                }
            });
        }
    }
}

fn bytes(local: IVec3) -> [u8; 3] {
    local.to_array().map(|axis| axis as u8)
}

/// Adds those of some cells that hold a model.
fn fixtures(around: &Surroundings, cells: &Rows, shader: Option<&Shader>, mesh: &mut Mesh) {
    for cell in cells_in(cells) {
        let material = around.chunk(IVec3::ZERO).get(cell);
        if let Look::Model(model) = around.materials()[material].look {
            mesh.fixtures.push(Fixture {
                cell: bytes(cell),
                material,
                facing: facing_of(around, cell, model),
                shade: shader.map_or(Corner::default(), |shader| shader.in_cell(cell)),
            });
        }
    }
}

impl fmt::Debug for Mesher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesher").finish_non_exhaustive()
    }
}
