//! Instances on the GPU, in the order of the passes that draw them.

use std::ops::Range;

use tomb_art::Atlas;
use tomb_core::CellBox;
use tomb_voxel::{ChunkPos, Mesh};

use crate::{
    counts::Tally,
    gpu::Gpu,
    instance::Instance,
    lamps::{self, Lamp},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Blocks,
    Models,
    Translucent,
    Sprites,
}

/// Instances on their way to the GPU, by [`Layer`].
#[derive(Default)]
pub(super) struct Instances([Vec<Instance>; 4]);

impl Instances {
    pub(super) fn add(&mut self, layer: Layer, instance: Instance) {
        self.0[layer as usize].push(instance);
    }
}

pub(super) struct Geometry {
    buffer: wgpu::Buffer,
    layers: [Range<u32>; 4],
    pub(super) lamps: Vec<Lamp>,
}

impl Geometry {
    /// Takes the buffer of `old` if that is large enough.
    pub(super) fn new(
        gpu: &Gpu,
        instances: &Instances,
        lamps: Vec<Lamp>,
        old: Option<Self>,
    ) -> Self {
        let all = instances.0.concat();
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
        let layers = instances.0.each_ref().map(|layer| {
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
        let range = self.layers[first as usize].start..self.layers[last as usize].end;
        if !range.is_empty() {
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            tally.draw(pass, 4, range);
        }
    }
}

pub(super) struct ChunkGeometry {
    pub(super) chunk: ChunkPos,
    pub(super) geometry: Geometry,
    /// The cells that its models touch, counted from the origin. They may reach past the chunk.
    pub(super) model_cells: CellBox,
    /// The faces of blocks that its quads cover.
    pub(super) faces: u32,
}

impl ChunkGeometry {
    pub(super) fn new(gpu: &Gpu, atlas: &Atlas, chunk: ChunkPos, mesh: &Mesh) -> Self {
        let offset = chunk.offset().as_vec3();
        let (mut instances, mut model_cells) = (Instances::default(), CellBox::EMPTY);
        for panel in atlas.panels(mesh, chunk) {
            let layer = match (panel.is_model, panel.is_translucent()) {
                (false, false) => Layer::Blocks,
                (false, true) => Layer::Translucent,
                (true, false) => Layer::Models,
                (true, true) => Layer::Sprites,
            };
            instances.add(layer, Instance::of_panel(&panel, offset));
            if panel.is_model {
                let [low, high] = [0, 2].map(|corner| offset + panel.corners[corner]);
                // A sprite leans and turns as the camera does.
                let lean = if layer == Layer::Sprites { (high - low).max_element() } else { 0.01 };
                let [min, max] = [(low - lean).floor(), (high + lean).ceil()];
                model_cells = model_cells.union(CellBox::new(min.as_ivec3(), max.as_ivec3()));
            }
        }
        let quads = mesh.opaque.quads.iter().chain(&mesh.translucent.quads);
        Self {
            chunk,
            geometry: Geometry::new(gpu, &instances, lamps::in_mesh(mesh, chunk, atlas), None),
            model_cells,
            faces: quads.map(|quad| u32::from(quad.size[0]) * u32::from(quad.size[1])).sum(),
        }
    }
}
