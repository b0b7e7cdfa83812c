//! The materials' textures, as the layers of one array.

use rayon::prelude::*;
use tomb_core::{IVec3, Look, Material, MaterialId, Materials, glam::UVec3};
use tomb_voxel::{Face, art};

use super::Gpu;

const PIXELS_PER_CELL: u32 = 128;
const MOST_LAYERS: usize = 255;
const SIZE: u32 = PIXELS_PER_CELL * art::Texture::CELLS;

pub(super) struct Atlas {
    /// Colour, with the relief in alpha.
    pub(super) view: wgpu::TextureView,
    /// For each material, the layers of its sides and of its top.
    layers: Vec<[u8; 2]>,
}

impl Atlas {
    pub(super) fn new<'a>(gpu: &Gpu, materials: &'a Materials) -> Self {
        let mut faces: Vec<(&Material, Face)> = Vec::new();
        let mut add = |material: &'a Material, face| {
            if faces.len() < MOST_LAYERS {
                faces.push((material, face));
                return faces.len() as u8 - 1;
            }
            // A file may bring more materials than there are layers. The rest borrow by colour.
            let colour = |it: &Material| IVec3::from(it.colour.map(i32::from));
            let misfit = |&layer: &usize| colour(faces[layer].0).distance_squared(colour(material));
            (0..MOST_LAYERS).min_by_key(misfit).unwrap_or(0) as u8
        };
        let layers = (materials.iter())
            .map(|(_, material)| match material.look {
                Look::Block(_) if art::Texture::differs_on_top(material) => {
                    [add(material, Face::South), add(material, Face::Up)]
                }
                Look::Block(_) => [add(material, Face::South); 2],
                _ => [0; 2],
            })
            .collect();

        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        // OpenGL would take a square array with a multiple of six layers for cube maps.
        let size = UVec3::new(SIZE, SIZE, faces.len() as u32 | 1);
        let format = wgpu::TextureFormat::Rgba8UnormSrgb;
        let array = gpu.texture(format, size, usage, |it| it.mip_level_count = SIZE.ilog2() + 1);
        faces.par_iter().enumerate().for_each(|(layer, &(material, face))| {
            let art::Texture { colour, relief, .. } = art::texture(material, face, PIXELS_PER_CELL);
            let mut texels: Vec<_> =
                colour.into_iter().zip(relief).map(|([r, g, b], a)| [r, g, b, a]).collect();
            for level in 0..array.mip_level_count() {
                let size = UVec3::new(SIZE >> level, SIZE >> level, 1);
                gpu.write_texels(
                    &array,
                    level,
                    UVec3::Z * layer as u32,
                    size,
                    texels.as_flattened(),
                );
                texels = halved(&texels, size.x as usize);
            }
        });
        Self { view: array.create_view(&Default::default()), layers }
    }

    pub(super) fn layer(&self, material: MaterialId, face: Face) -> u8 {
        let layers = self.layers.get(usize::from(material.index()));
        layers.map_or(0, |layers| layers[usize::from(face.normal().y != 0)])
    }
}

fn halved(texels: &[[u8; 4]], size: usize) -> Vec<[u8; 4]> {
    let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
    let mean = |corner: usize, channel: usize| {
        let four = [0, 1, size, size + 1].map(|step| u16::from(texels[corner + step][channel]));
        ((four.iter().sum::<u16>() + 2) / 4) as u8
    };
    corners.map(|corner| std::array::from_fn(|channel| mean(corner, channel))).collect()
}
