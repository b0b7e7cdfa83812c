//! An atlas on the GPU.

use rayon::prelude::*;
use tomb_art::{Atlas, Texture};
use tomb_core::glam::UVec3;

use crate::gpu::Gpu;

const PIXELS_PER_CELL: u32 = 128;
const SIZE: u32 = PIXELS_PER_CELL * Texture::CELLS;

/// The layers in one array: colour, with the relief in alpha.
pub(super) struct Textures {
    array: wgpu::Texture,
    painted: u8,
}

impl Textures {
    /// With nothing painted yet.
    pub(super) fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        // OpenGL would take one layer for a plain texture, and a multiple of six for cube maps.
        let size = UVec3::new(SIZE, SIZE, u32::from(atlas.layers().max(2) | 1));
        let format = wgpu::TextureFormat::Rgba8UnormSrgb;
        let array =
            gpu.texture(format, size, usage, |array| array.mip_level_count = SIZE.ilog2() + 1);
        Self { array, painted: 0 }
    }

    pub(super) fn view(&self) -> wgpu::TextureView {
        self.array.create_view(&Default::default())
    }

    /// Paints up to `count` more layers. Returns how many are left.
    pub(super) fn paint(&mut self, gpu: &Gpu, atlas: &Atlas, count: u8) -> u8 {
        let layers = self.painted..self.painted.saturating_add(count).min(atlas.layers());
        self.painted = layers.end;
        let paint = |layer| Some((layer, atlas.paint(layer, PIXELS_PER_CELL)?));
        let textures: Vec<_> = layers.into_par_iter().filter_map(paint).collect();
        for (layer, texture) in textures {
            for (level, texels) in (0..).zip(texture.mip_levels()) {
                let (at, size) =
                    (UVec3::Z * u32::from(layer), UVec3::new(SIZE >> level, SIZE >> level, 1));
                gpu.write_texels(&self.array, level, at, size, texels.as_flattened());
            }
        }
        atlas.layers() - self.painted
    }
}
