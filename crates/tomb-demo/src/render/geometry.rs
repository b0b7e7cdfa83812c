//! Tiles on the GPU, in the order of the passes that draw them.

use std::ops::Range;

use tomb_core::{CellBox, IVec3, Vec3};
use tomb_voxel::{ChunkPos, Mesh, World};

use super::{
    Gpu,
    atlas::Atlas,
    counts::Tally,
    fixtures,
    lamps::{self, Lamp},
    tile::{Cuboid, Tile, block_tiles},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Blocks,
    Models,
    Translucent,
    Sprites,
}

/// Tiles on their way to the GPU, by [`Layer`].
#[derive(Default)]
pub(super) struct Tiles([Vec<Tile>; 4]);

impl Tiles {
    pub(super) fn add(&mut self, cuboid: &Cuboid, shade: u32) {
        if cuboid.is_sprite() {
            self.0[Layer::Sprites as usize].push(cuboid.sprite());
        } else {
            self.add_faces(cuboid.faces(shade));
        }
    }

    pub(super) fn add_faces(&mut self, faces: [Tile; 6]) {
        self.0[Layer::Models as usize].extend(faces);
    }
}

pub(super) struct Geometry {
    buffer: wgpu::Buffer,
    layers: [Range<u32>; 4],
    pub(super) lamps: Vec<Lamp>,
}

impl Geometry {
    /// Takes the buffer of `old` if that is large enough.
    pub(super) fn new(gpu: &Gpu, tiles: &Tiles, lamps: Vec<Lamp>, old: Option<Self>) -> Self {
        let all = tiles.0.concat();
        let bytes: &[u8] = bytemuck::cast_slice(&all);
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let buffer = match old {
            Some(old) if old.buffer.size() >= bytes.len() as u64 => old.buffer,
            // What has grown once will grow again.
            Some(_) => gpu.buffer(2 * bytes.len(), usage),
            None => gpu.buffer(bytes.len(), usage),
        };
        gpu.queue.write_buffer(&buffer, 0, bytes);
        let mut end = 0;
        let layers = tiles.0.each_ref().map(|layer| {
            end += layer.len() as u32;
            end - layer.len() as u32..end
        });
        Self { buffer, layers, lamps }
    }

    pub(super) fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        [first, last]: [Layer; 2],
        tally: &mut Tally,
    ) {
        let tiles = self.layers[first as usize].start..self.layers[last as usize].end;
        if !tiles.is_empty() {
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            tally.draw(pass, 4, tiles);
        }
    }
}

pub(super) struct ChunkGeometry {
    pub(super) geometry: Geometry,
    /// The cells that its models touch, counted from the origin. They may reach past the chunk.
    pub(super) model_cells: CellBox,
    /// The faces of blocks that its quads cover.
    pub(super) faces: u32,
}

impl ChunkGeometry {
    pub(super) fn new(
        gpu: &Gpu,
        atlas: &Atlas,
        world: &World,
        chunk: ChunkPos,
        mesh: &Mesh,
    ) -> Self {
        let materials = world.materials();
        let (mut tiles, mut model_cells) = (Tiles::default(), CellBox::EMPTY);
        for (layer, surface) in
            [(Layer::Blocks, &mesh.opaque), (Layer::Translucent, &mesh.translucent)]
        {
            tiles.0[layer as usize].extend(block_tiles(surface, chunk, atlas, materials));
        }
        for fixture in &mesh.fixtures {
            let cell = chunk.offset() + IVec3::from(fixture.cell.map(i32::from));
            for part in fixtures::parts(world, fixture, world.origin() + cell) {
                let (corner, size) = (cell.as_vec3() + part.min, part.max - part.min);
                let edges = Vec3::AXES.map(|axis| axis * size);
                let cuboid =
                    Cuboid { corner, edges, colour: part.colour, kind: part.kind, brightness: 1.0 };
                tiles.add(&cuboid, fixture.shade.to_bits());
                // A sprite leans and turns as the camera does.
                let lean = if cuboid.is_sprite() { size.max_element() } else { 0.0 };
                let [min, max] = [(corner - lean).floor(), (corner + size + lean).ceil()];
                model_cells = model_cells.union(CellBox::new(min.as_ivec3(), max.as_ivec3()));
            }
        }
        let quads = mesh.opaque.quads.iter().chain(&mesh.translucent.quads);
        Self {
            geometry: Geometry::new(gpu, &tiles, lamps::in_mesh(mesh, chunk, materials), None),
            model_cells,
            faces: quads.map(|quad| u32::from(quad.size[0]) * u32::from(quad.size[1])).sum(),
        }
    }
}
