//! The scene's pipelines, and the resources that stay bound to them.

use tomb_core::glam::UVec3;
use wgpu::{BindingResource, CompareFunction, TextureSampleType, TextureViewDimension};

use crate::{
    frame::Frame,
    gpu::{self, Gpu, PipelineOptions},
    instance::Instance,
    occluders::Occluders,
};

pub(super) struct Passes {
    pub(super) frame_buffer: wgpu::Buffer,
    pub(super) frame_group: wgpu::BindGroup,
    pub(super) texture_group: wgpu::BindGroup,
    pub(super) sun_map: wgpu::TextureView,
    pub(super) sun_depth: wgpu::RenderPipeline,
    /// Depth alone comes first, so that the costly shading runs once for each pixel.
    pub(super) depth: wgpu::RenderPipeline,
    pub(super) opaque: wgpu::RenderPipeline,
    pub(super) sky: wgpu::RenderPipeline,
    pub(super) translucent: wgpu::RenderPipeline,
    pub(super) sprites: wgpu::RenderPipeline,
}

impl Passes {
    pub(super) fn new(
        gpu: &Gpu,
        atlas: &wgpu::TextureView,
        occluders: &Occluders,
        samples: u32,
    ) -> Self {
        let frame_layout = gpu.layout(&[gpu::UNIFORM]);
        let frame_buffer = gpu
            .buffer(size_of::<Frame>(), wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let side = gpu.device.limits().max_texture_dimension_2d.min(if gpu.is_software() {
            3072
        } else {
            4096
        });
        let sun_map = gpu
            .texture(gpu::DEPTH, UVec3::new(side, side, 1), usage, |_| {})
            .create_view(&Default::default());
        let (texture_layout, texture_group) = textures(gpu, atlas, occluders, &sun_map);

        let module = gpu.shader(&[
            &tomb_art::wgsl(),
            include_str!("shaders/frame.wgsl"),
            include_str!("shaders/light.wgsl"),
            include_str!("shaders/air.wgsl"),
            include_str!("shaders/liquid.wgsl"),
            include_str!("shaders/surface.wgsl"),
            include_str!("shaders/sky.wgsl"),
            include_str!("shaders/sprite.wgsl"),
        ]);
        let (frame_only, both, instances) =
            ([&frame_layout], [&frame_layout, &texture_layout], [Some(Instance::LAYOUT)]);
        let depth = PipelineOptions {
            groups: &frame_only,
            instances: &instances,
            vertex: "place_quad",
            cull: Some(wgpu::Face::Back),
            depth: Some((CompareFunction::Greater, true)),
            samples,
            ..PipelineOptions::default()
        };
        let opaque = PipelineOptions {
            groups: &both,
            fragment: Some("shade_quad"),
            target: Some(gpu::HDR.into()),
            depth: Some((CompareFunction::GreaterEqual, false)),
            ..depth.clone()
        };
        let translucent = PipelineOptions { target: gpu::blended(), cull: None, ..opaque.clone() };
        let pipeline = |options| gpu.pipeline(&module, options);
        Self {
            sun_depth: pipeline(PipelineOptions {
                vertex: "place_quad_for_sun",
                samples: 1,
                ..depth.clone()
            }),
            sky: pipeline(PipelineOptions {
                instances: &[],
                vertex: "place_sky",
                fragment: Some("shade_sky"),
                ..opaque.clone()
            }),
            sprites: pipeline(PipelineOptions {
                vertex: "place_sprite",
                fragment: Some("shade_sprite"),
                ..translucent.clone()
            }),
            depth: pipeline(depth),
            opaque: pipeline(opaque),
            translucent: pipeline(translucent),
            frame_group: gpu.bind(&frame_layout, &[frame_buffer.as_entire_binding()]),
            frame_buffer,
            texture_group,
            sun_map,
        }
    }
}

fn textures(
    gpu: &Gpu,
    atlas: &wgpu::TextureView,
    occluders: &Occluders,
    sun_map: &wgpu::TextureView,
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let linear = wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    };
    let tiling = wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if gpu.is_software() { 1 } else { 8 },
        ..linear.clone()
    };
    let comparing =
        wgpu::SamplerDescriptor { compare: Some(CompareFunction::GreaterEqual), ..linear };
    let layout = gpu.layout(&[
        gpu::sampled(gpu::COLOURS, TextureViewDimension::D2Array),
        gpu::FILTERING,
        gpu::sampled(TextureSampleType::Depth, TextureViewDimension::D2),
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        gpu::sampled(TextureSampleType::Uint, TextureViewDimension::D3),
    ]);
    let group = gpu.bind(
        &layout,
        &[
            BindingResource::TextureView(atlas),
            BindingResource::Sampler(&gpu.device.create_sampler(&tiling)),
            BindingResource::TextureView(sun_map),
            BindingResource::Sampler(&gpu.device.create_sampler(&comparing)),
            BindingResource::TextureView(&occluders.texture.create_view(&Default::default())),
        ],
    );
    (layout, group)
}
