//! Textures and materials: one set for each table of materials and theme that is in use.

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
use tomb_art::{Atlas, Texture};
use tomb_core::Theme;

use super::{is_drawn, material::TombMaterial};
use crate::TombWorld;

const PIXELS_PER_CELL: u32 = 128;
const SIZE: u32 = PIXELS_PER_CELL * Texture::CELLS;

#[derive(Resource)]
pub(super) struct TextureCache {
    anisotropy: u16,
    painting: Vec<(Look, Task<Image>)>,
    ready: Vec<Arc<TextureSet>>,
}

/// An atlas, and the theme as its plan has it, which is quicker to compare.
#[derive(Clone)]
pub(super) struct Look {
    pub(super) atlas: Arc<Atlas>,
    theme: Arc<Theme>,
}

impl Look {
    fn of(world: &TombWorld) -> Self {
        let theme = world.plan().settings().theme.clone();
        Self { atlas: Arc::new(Atlas::new(world.materials(), &theme)), theme }
    }

    fn is_of(&self, world: &TombWorld) -> bool {
        let theme = &world.plan().settings().theme;
        self.atlas.materials() == world.materials()
            && (Arc::ptr_eq(&self.theme, theme) || self.theme == *theme)
    }
}

pub(super) struct TextureSet {
    pub(super) look: Look,
    pub(super) opaque: Handle<TombMaterial>,
    pub(super) translucent: Handle<TombMaterial>,
}

impl TextureCache {
    /// Textures are filtered as anisotropically as the app's others.
    pub(super) fn new(app: &App) -> Self {
        let images = app.get_added_plugins::<ImagePlugin>();
        let anisotropy = images.first().map_or(1, |image| image.default_sampler.anisotropy_clamp);
        Self { anisotropy, painting: Vec::new(), ready: Vec::new() }
    }

    pub(super) fn get(&self, world: &TombWorld) -> Option<&Arc<TextureSet>> {
        self.ready.iter().find(|textures| textures.look.is_of(world))
    }
}

pub(super) fn paint(
    tombs: Query<&TombWorld>,
    mut cache: ResMut<TextureCache>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TombMaterial>>,
) {
    let worlds = || tombs.iter().filter(|tomb| is_drawn(tomb));
    let is_used = |look: &Look| worlds().any(|world| look.is_of(world));
    let TextureCache { painting, ready, .. } = &mut *cache;
    painting.retain_mut(|(look, task)| {
        let Some(image) = check_ready(task) else { return is_used(look) };
        let textures = images.add(image);
        let [opaque, translucent] = [false, true].map(|is_translucent| {
            materials.add(TombMaterial { textures: textures.clone(), is_translucent })
        });
        ready.push(Arc::new(TextureSet { look: look.clone(), opaque, translucent }));
        false
    });
    ready.retain(|textures| is_used(&textures.look));

    for world in worlds() {
        let is_painting = cache.painting.iter().any(|(look, _)| look.is_of(world));
        if !is_painting && cache.get(world).is_none() {
            let look = Look::of(world);
            let image = texture_array(look.atlas.clone(), cache.anisotropy);
            cache.painting.push((look, AsyncComputeTaskPool::get().spawn(image)));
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
