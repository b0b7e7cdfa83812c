//! Which chunks to draw.

use std::{collections::BTreeMap, fmt};

use tomb_core::{CellBox, Vec3};
use tomb_voxel::ChunkPos;

use super::{
    frame::Frustum,
    geometry::{ChunkGeometry, Geometry, Layer},
};
use crate::scene::Scene;

/// How much was in the frustum, and how much of that was drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    chunks: [u32; 2],
    faces: [u32; 2],
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([chunks, drawn_chunks], [faces, drawn_faces]) = (self.chunks, self.faces);
        let skipped = 100 * u64::from(faces - drawn_faces) / u64::from(faces.max(1));
        writeln!(f, "chunks: {drawn_chunks} drawn of {chunks} in the frustum")?;
        write!(f, "faces: {drawn_faces} drawn of {faces}, {skipped}% skipped")
    }
}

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

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, layer: Layer) {
        let is_seen = match layer {
            Layer::Blocks | Layer::Translucent => self.blocks,
            Layer::Models | Layer::Sprites => self.models,
        };
        if is_seen {
            self.geometry.draw(pass, layer);
        }
    }
}

pub(super) fn middle_of(chunk: ChunkPos) -> Vec3 {
    (chunk.offset() + ChunkPos::SIZE / 2).as_vec3()
}

/// The chunks with something in sight, nearest first.
pub(super) fn cull<'a>(
    chunks: &'a BTreeMap<ChunkPos, ChunkGeometry>,
    scene: &Scene,
    frustum: &Frustum,
    eye: Vec3,
) -> (Vec<Seen<'a>>, Counts) {
    let (world, mut counts, mut seen) = (scene.game.world(), Counts::default(), Vec::new());
    let in_frustum = |cells: CellBox| frustum.sees(cells.min.as_vec3(), cells.max.as_vec3());
    for (&position, chunk) in chunks {
        let is_in_frustum = in_frustum(CellBox::sized(position.offset(), [ChunkPos::SIZE; 3]));
        let blocks = is_in_frustum && !scene.occlusion.is_occluded(position);
        let mut touched = world.chunks_in(chunk.model_cells.moved(world.origin()));
        let models =
            in_frustum(chunk.model_cells) && touched.any(|it| !scene.occlusion.is_occluded(it));
        for (tally, counts_here) in [is_in_frustum, blocks].into_iter().enumerate() {
            counts.chunks[tally] += u32::from(counts_here);
            counts.faces[tally] += chunk.faces * u32::from(counts_here);
        }
        if blocks || models {
            seen.push((
                middle_of(position).distance(eye),
                Seen { geometry: &chunk.geometry, blocks, models },
            ));
        }
    }
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    (seen.into_iter().map(|(_, it)| it).collect(), counts)
}
