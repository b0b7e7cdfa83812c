//! Textures and materials: one set for each table of materials that is in use.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{
        Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use tomb_core::Materials;
use tomb_voxel::art::{Atlas, Texture};

use super::{is_drawn, material::TombMaterial};
use crate::TombWorld;

const PIXELS_PER_CELL: u32 = 128;
const SIZE: u32 = PIXELS_PER_CELL * Texture::CELLS;

#[derive(Resource)]
pub(super) struct Wardrobe {
    anisotropy: u16,
    painting: Vec<(Arc<Atlas>, Task<Image>)>,
    ready: Vec<Arc<Outfit>>,
}

pub(super) struct Outfit {
    pub(super) atlas: Arc<Atlas>,
    pub(super) opaque: Handle<TombMaterial>,
    pub(super) translucent: Handle<TombMaterial>,
}

impl Wardrobe {
    /// Textures are filtered as anisotropically as the app's others.
    pub(super) fn new(app: &App) -> Self {
        let images = app.get_added_plugins::<ImagePlugin>();
        let anisotropy = images.first().map_or(1, |it| it.default_sampler.anisotropy_clamp);
        Self { anisotropy, painting: Vec::new(), ready: Vec::new() }
    }

    pub(super) fn outfit(&self, table: &Materials) -> Option<&Arc<Outfit>> {
        self.ready.iter().find(|outfit| outfit.atlas.materials() == table)
    }
}

pub(super) fn paint(
    tombs: Query<&TombWorld>,
    mut wardrobe: ResMut<Wardrobe>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TombMaterial>>,
) {
    let tables = || tombs.iter().filter(|it| is_drawn(it)).map(|world| world.materials());
    let is_used = |atlas: &Atlas| tables().any(|table| table == atlas.materials());
    let Wardrobe { painting, ready, .. } = &mut *wardrobe;
    painting.retain_mut(|(atlas, task)| {
        let Some(image) = check_ready(task) else { return is_used(atlas) };
        let textures = images.add(image);
        let [opaque, translucent] = [false, true].map(|is_translucent| {
            materials.add(TombMaterial { textures: textures.clone(), is_translucent })
        });
        ready.push(Arc::new(Outfit { atlas: atlas.clone(), opaque, translucent }));
        false
    });
    ready.retain(|outfit| is_used(&outfit.atlas));

    for table in tables() {
        let is_painting = wardrobe.painting.iter().any(|(atlas, _)| atlas.materials() == table);
        if !is_painting && wardrobe.outfit(table).is_none() {
            let atlas = Arc::new(Atlas::new(table));
            let image = texture_array(atlas.clone(), wardrobe.anisotropy);
            wardrobe.painting.push((atlas, AsyncComputeTaskPool::get().spawn(image)));
        }
    }
}

async fn texture_array(atlas: Arc<Atlas>, anisotropy_clamp: u16) -> Image {
    // OpenGL would take one layer for a plain texture, and a multiple of six for cube maps.
    let layers = atlas.layers().max(2) | 1;
    let paint = |layer| {
        let atlas = atlas.clone();
        AsyncComputeTaskPool::get().spawn(async move {
            let texture = atlas.paint(layer, PIXELS_PER_CELL);
            texture.iter().flat_map(Texture::mip_levels).collect::<Vec<_>>()
        })
    };
    let mut pixels = Vec::new();
    for layer in (0..atlas.layers()).map(paint).collect::<Vec<_>>() {
        pixels.extend_from_slice(layer.await.concat().as_flattened());
    }
    let levels = SIZE.ilog2() + 1;
    let bytes_per_layer: u32 = (0..levels).map(|level| 4 * (SIZE >> level).pow(2)).sum();
    pixels.resize(bytes_per_layer as usize * usize::from(layers), 0);

    let size = Extent3d { width: SIZE, height: SIZE, depth_or_array_layers: layers.into() };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
    image.data = Some(pixels);
    image.texture_descriptor.mip_level_count = levels;
    let dimension = Some(TextureViewDimension::D2Array);
    image.texture_view_descriptor = Some(TextureViewDescriptor { dimension, ..default() });
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        anisotropy_clamp,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
