//! From the HDR picture to the screen: bloom and tone mapping.

use tomb_core::glam::UVec2;

use crate::{
    counts::Tally,
    gpu::{self, Gpu, PipelineOptions},
};

const BLOOM_LEVELS: u32 = 6;

pub(super) struct Post {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    tone_map: wgpu::RenderPipeline,
}

/// The HDR picture, then ever smaller copies of it, each with a group that samples it.
pub(super) struct MipChain(Vec<(wgpu::TextureView, wgpu::BindGroup)>);

impl MipChain {
    pub(super) fn picture(&self) -> &wgpu::TextureView {
        &self.0[0].0
    }
}

impl Post {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let layout = gpu
            .layout(&[gpu::sampled(gpu::COLOURS, wgpu::TextureViewDimension::D2), gpu::FILTERING]);
        let module = gpu.shader(&[include_str!("shaders/post.wgsl")]);
        let pipeline = |fragment, target, groups| {
            let (vertex, fragment) = ("whole_screen", Some(fragment));
            let options =
                PipelineOptions { groups, vertex, fragment, target, ..Default::default() };
            gpu.pipeline(&module, options)
        };
        let (one, two) = ([&layout], [&layout, &layout]);
        let tone_map = if format.is_srgb() { "tone_map_linear" } else { "tone_map_srgb" };
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        };
        Self {
            shrink: pipeline("shrink", Some(gpu::HDR.into()), &one[..]),
            spread: pipeline("spread", gpu::blended(), &one),
            tone_map: pipeline(tone_map, Some(format.into()), &two),
            sampler: gpu.device.create_sampler(&sampler),
            layout,
        }
    }

    pub(super) fn mip_chain(&self, gpu: &Gpu, size: UVec2) -> MipChain {
        let level = |halvings: u32| {
            let usage =
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let size = (size >> halvings).max(UVec2::ONE).extend(1);
            let view = gpu.texture(gpu::HDR, size, usage, |_| {}).create_view(&Default::default());
            let resources = [
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            let group = gpu.bind(&self.layout, &resources);
            (view, group)
        };
        MipChain((0..=BLOOM_LEVELS).map(level).collect())
    }

    pub(super) fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        MipChain(levels): &MipChain,
        screen: &wgpu::TextureView,
        tally: &mut Tally,
    ) {
        let mut blit = |pipeline, sources: &[&wgpu::BindGroup], target, keep| {
            let mut pass = gpu::begin_pass(encoder, Some(gpu::attachment(target, keep)), None);
            pass.set_pipeline(pipeline);
            (0..).zip(sources).for_each(|(index, &group)| pass.set_bind_group(index, group, &[]));
            tally.draw(&mut pass, 3, 0..1);
        };
        for pair in levels.windows(2) {
            blit(&self.shrink, &[&pair[0].1], &pair[1].0, false);
        }
        for pair in levels[1..].windows(2).rev() {
            blit(&self.spread, &[&pair[1].1], &pair[0].0, true);
        }
        blit(&self.tone_map, &[&levels[0].1, &levels[1].1], screen, false);
    }
}
