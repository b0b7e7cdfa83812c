//! An atlas on the GPU.

use rayon::prelude::*;
use tomb_art::{Atlas, Texture};
use tomb_core::glam::UVec3;

use crate::gpu::Gpu;

const PIXELS_PER_CELL: u32 = 128;
const SIZE: u32 = PIXELS_PER_CELL * Texture::CELLS;

/// Paints the layers into one array: colour, with the relief in alpha.
pub(super) fn upload(gpu: &Gpu, atlas: &Atlas) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    // OpenGL would take one layer for a plain texture, and a multiple of six for cube maps.
    let size = UVec3::new(SIZE, SIZE, u32::from(atlas.layers().max(2) | 1));
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let array = gpu.texture(format, size, usage, |array| array.mip_level_count = SIZE.ilog2() + 1);
    let paint = |layer| atlas.paint(layer, PIXELS_PER_CELL);
    let textures: Vec<_> = (0..atlas.layers()).into_par_iter().filter_map(paint).collect();
    for (layer, texture) in (0..).zip(textures) {
        for (level, texels) in (0..).zip(texture.mip_levels()) {
            let size = UVec3::new(SIZE >> level, SIZE >> level, 1);
            gpu.write_texels(&array, level, UVec3::Z * layer, size, texels.as_flattened());
        }
    }
    array.create_view(&Default::default())
}
