use std::fmt;

use super::{Mesh, Surface, passes::Passes, shade::Shader};
use crate::{
    ChunkPos, Light, World,
    cpu::Cpu,
    light::{Flood, LightSource, LitChunk, Patch},
    surroundings::Surroundings,
};

/// Turns chunks into [`Mesh`]es. Keep one for each thread: it holds the working memory, and reuses
/// the buffers of the mesh that it fills.
pub struct Mesher {
    cpu: Cpu,
    passes: Box<Passes>,
    /// Made on first use, so that flat meshing does without.
    lighting: Option<Lighting>,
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
        Self::on(Cpu::detect())
    }

    fn on(cpu: Cpu) -> Self {
        Self { cpu, passes: Box::new(Passes::new(cpu)), lighting: None }
    }

    /// Replaces `mesh` with the chunk's faces in as few quads as it can, without light. These are
    /// the faces to be seen: for physics, use [`collider`](Self::collider).
    pub fn flat(&mut self, world: &World, chunk: ChunkPos, mesh: &mut Mesh) {
        self.flat_from(&Surroundings::new(world, chunk), mesh);
    }

    /// Replaces `surface` with the faces between the chunk's blocks that stop a body and any cell
    /// that does not, whatever they look like. A solid model is its whole cell.
    pub fn collider(&mut self, world: &World, chunk: ChunkPos, surface: &mut Surface) {
        surface.clear();
        self.passes.collider(&Surroundings::new(world, chunk), surface);
    }

    /// Replaces `mesh` with the chunk's faces, with smooth light and ambient occlusion. Faces are
    /// joined only where that changes nothing in the picture.
    ///
    /// Light that `light` lacks is worked out on the spot.
    pub fn lit(&mut self, world: &World, light: &Light, chunk: ChunkPos, mesh: &mut Mesh) {
        let around = Surroundings::new(world, chunk);
        mesh.clear();
        if self.passes.shows_anything(&around) {
            self.lit_from(&around, &light.source(world, chunk), mesh);
        }
    }

    pub(crate) fn flat_from(&mut self, around: &Surroundings, mesh: &mut Mesh) {
        mesh.clear();
        self.passes.mesh(around, None, mesh);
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
        if self.passes.shows_anything(around) {
            self.cpu.run(
                #[inline(always)]
                || shader.load(around, patch),
            );
            self.passes.mesh(around, Some(shader), mesh);
        }
        patch
    }
}

impl fmt::Debug for Mesher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesher").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::{CellBox, Material, MaterialId, Seed};

    use super::*;

    #[test]
    fn any_processor_gives_the_same_mesh() {
        let (mut world, mut stream) = (World::new([0; 3]), Seed::from(1).stream("rubble"));
        let materials = [
            Material::solid("stone"),
            Material::solid("glass").with_opacity(80),
            Material::solid("ember").with_emission([12, 5, 1]),
        ];
        let [stone, glass, ember] = materials.map(|material| world.add_material(material).unwrap());
        for _ in 0..60 {
            let id = *stream.pick(&[stone, stone, glass, ember, MaterialId::AIR]).unwrap();
            let cells = CellBox::sized([(); 3].map(|()| stream.between(-4, 30)), [7, 5, 6]);
            cells.cells().for_each(|cell| world.place(cell, id).unwrap());
        }
        let chunk = world.chunk_of([0; 3]);
        let [portable, best] = [Cpu::PORTABLE, Cpu::detect()].map(|cpu| {
            let (mut mesher, mut flat, mut lit) =
                (Mesher::on(cpu), Mesh::default(), Mesh::default());
            mesher.flat(&world, chunk, &mut flat);
            mesher.lit(&world, &Light::new(), chunk, &mut lit);
            [flat, lit]
        });
        assert!(portable == best);
        assert!(
            best.iter().all(|mesh| mesh.opaque.quads.len().min(mesh.translucent.quads.len()) > 20)
        );
    }
}
