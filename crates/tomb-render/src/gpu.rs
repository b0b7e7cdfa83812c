//! The device, and short forms of wgpu's descriptors.

use std::sync::{Arc, OnceLock};

use tomb_core::glam::UVec3;

/// What the scene is drawn in, before tone mapping.
pub(super) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Why there is no adapter to draw with.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct GpuError(String);

/// A graphics device that can run the renderer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Gpu {
    /// The adapter that was chosen.
    pub adapter: wgpu::Adapter,
    /// Its device.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
    /// The first thing that went wrong on the device. Nothing can be drawn on it after that.
    pub failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the fastest adapter that can draw to the surface, if there is one.
    pub async fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let unusable = |cause: &dyn std::fmt::Display| GpuError(cause.to_string());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|e| unusable(&e))?;
        let hdr = adapter.get_texture_format_features(HDR).allowed_usages;
        if !hdr.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            return Err(unusable(&"it cannot draw to floating-point textures"));
        }
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await.map_err(|e| unusable(&e))?;
        let failure = Arc::new(OnceLock::new());
        let (lost, failed) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, detail| {
            let cause = if detail.is_empty() { format!("{reason:?}") } else { detail };
            _ = lost.set(format!("the graphics device was lost ({cause})"));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = failed.set(format!("the graphics driver failed: {}", error.to_string().trim()));
        }));
        Ok(Self { adapter, device, queue, failure })
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Four samples to the pixel, where the adapter can.
    pub(crate) fn most_samples(&self) -> u32 {
        let can = |format| {
            self.adapter.get_texture_format_features(format).flags.sample_count_supported(4)
        };
        if can(HDR) && can(DEPTH) { 4 } else { 1 }
    }

    /// A flat texture with one level and one sample, unless `adjust` says otherwise.
    pub fn texture(
        &self,
        format: wgpu::TextureFormat,
        size: UVec3,
        usage: wgpu::TextureUsages,
        adjust: impl FnOnce(&mut wgpu::TextureDescriptor),
    ) -> wgpu::Texture {
        let mut descriptor = wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        };
        adjust(&mut descriptor);
        self.device.create_texture(&descriptor)
    }

    /// Writes a box of four-byte texels.
    pub(super) fn write_texels(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        at: UVec3,
        size: UVec3,
        bytes: &[u8],
    ) {
        let origin = wgpu::Origin3d { x: at.x, y: at.y, z: at.z };
        let destination =
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * size.x),
            rows_per_image: Some(size.y),
        };
        self.queue.write_texture(destination, bytes, layout, extent(size));
    }

    /// An unmapped buffer.
    pub fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor = wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        };
        self.device.create_buffer(&descriptor)
    }

    /// A layout with these bindings in order, seen by both shader stages.
    pub(super) fn layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry =
            |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    }

    pub(super) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    pub(super) fn shader(&self, sources: &[&str]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    pub(super) fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        options: PipelineOptions,
    ) -> wgpu::RenderPipeline {
        let groups: Vec<_> = options.groups.iter().copied().map(Some).collect();
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let targets = [options.target];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(options.fragment.unwrap_or(options.vertex)),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(options.vertex),
                compilation_options: Default::default(),
                buffers: options.instances,
            },
            fragment: options.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                cull_mode: options.cull,
                ..Default::default()
            },
            depth_stencil: options.depth.map(|(compare, write)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: options.samples.max(1),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// What differs between the pipelines. All draw triangle strips.
#[derive(Clone, Default)]
pub(super) struct PipelineOptions<'a> {
    pub(super) groups: &'a [&'a wgpu::BindGroupLayout],
    pub(super) instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(super) vertex: &'a str,
    pub(super) fragment: Option<&'a str>,
    pub(super) target: Option<wgpu::ColorTargetState>,
    pub(super) cull: Option<wgpu::Face>,
    /// The test, and whether depth is written.
    pub(super) depth: Option<(wgpu::CompareFunction, bool)>,
    pub(super) samples: u32,
}

pub(super) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(super) const FILTERING: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(super) const COLOURS: wgpu::TextureSampleType =
    wgpu::TextureSampleType::Float { filterable: true };

pub(super) fn sampled(
    sample_type: wgpu::TextureSampleType,
    view_dimension: wgpu::TextureViewDimension,
) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// The HDR target, with premultiplied alpha laid over what is there.
pub(super) fn blended() -> Option<wgpu::ColorTargetState> {
    Some(wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..HDR.into()
    })
}

/// A view to draw on, which is cleared first unless `keep` is set.
pub fn attachment(view: &wgpu::TextureView, keep: bool) -> wgpu::RenderPassColorAttachment<'_> {
    let load = if keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// Starts a pass. Depth is reversed throughout: zero is farthest.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<(&wgpu::TextureView, wgpu::Operations<f32>)>,
) -> wgpu::RenderPass<'a> {
    let colour = [colour];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if colour[0].is_some() { &colour } else { &[] },
        depth_stencil_attachment: depth.map(|(view, operations)| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    })
}

fn extent(size: UVec3) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z }
}
