//! Frustum and occlusion culling of chunks.

use tomb_core::{CellBox, Vec3};
use tomb_voxel::{ChunkPos, Occlusion, World};

use crate::{
    camera::Frustum,
    counts::{Counts, Tally},
    geometry::{ChunkGeometry, Geometry, Layer},
};

/// Some geometry, and which of it may be in sight.
pub(super) struct Seen<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) blocks: bool,
    pub(super) models: bool,
}

impl<'a> Seen<'a> {
    pub(super) fn whole(geometry: &'a Geometry) -> Self {
        Self { geometry, blocks: true, models: true }
    }

    /// Draws those of some layers in a row that may be in sight, in one call.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, layers: &[Layer], tally: &mut Tally) {
        let mut seen = layers.iter().copied().filter(|layer| match layer {
            Layer::Blocks | Layer::Translucent => self.blocks,
            Layer::Models | Layer::Sprites => self.models,
        });
        if let Some(first) = seen.next() {
            self.geometry.draw(pass, [first, seen.next_back().unwrap_or(first)], tally);
        }
    }
}

pub(super) fn middle_of(chunk: ChunkPos) -> Vec3 {
    (chunk.offset() + ChunkPos::SIZE / 2).as_vec3()
}

/// The chunks with something in sight, nearest first.
pub(super) fn cull<'a>(
    chunks: impl Iterator<Item = &'a ChunkGeometry>,
    world: &World,
    occlusion: &Occlusion,
    frustum: &Frustum,
    eye: Vec3,
) -> (Vec<Seen<'a>>, Counts) {
    let (mut counts, mut seen) = (Counts::default(), Vec::new());
    let in_frustum = |cells: CellBox| frustum.sees(cells.min.as_vec3(), cells.max.as_vec3());
    for chunk @ &ChunkGeometry { chunk: position, .. } in chunks {
        let is_in_frustum = in_frustum(CellBox::sized(position.offset(), [ChunkPos::SIZE; 3]));
        let blocks = is_in_frustum && !occlusion.is_occluded(position);
        let mut touched = world.chunks_in(chunk.model_cells.moved(world.origin()));
        let models =
            in_frustum(chunk.model_cells) && touched.any(|chunk| !occlusion.is_occluded(chunk));
        for (tally, counts_here) in [is_in_frustum, blocks].into_iter().enumerate() {
            counts.chunks[tally] += u32::from(counts_here);
            counts.faces[tally] += chunk.faces * u32::from(counts_here);
        }
        if blocks || models {
            seen.push((
                (middle_of(position).distance(eye).to_bits(), position),
                Seen { geometry: &chunk.geometry, blocks, models },
            ));
        }
    }
    seen.sort_by_key(|&(order, _)| order);
    (seen.into_iter().map(|(_, seen)| seen).collect(), counts)
}
