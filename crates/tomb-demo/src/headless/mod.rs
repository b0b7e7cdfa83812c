//! Frames with no window.

pub(crate) mod screenshot;
pub(crate) mod timing;

use anyhow::ensure;
use tomb_render::{Counts, Gpu, Quality, Renderer};

use crate::{
    args::Args,
    hud::{Attention, Hud},
    overlay::Overlay,
    platform::device,
    play::Play,
    scene::Camera,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Offscreen {
    pub(crate) gpu: Gpu,
    pub(crate) frame: wgpu::Texture,
    pub(crate) hud: Option<(Hud, Overlay)>,
    renderer: Renderer,
}

impl Offscreen {
    /// An adapter that can draw frames of the size that was asked for.
    pub(crate) fn adapter(args: &Args) -> anyhow::Result<Gpu> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = device::open(&instance, None)?;
        let most = gpu.device.limits().max_texture_dimension_2d;
        ensure!(args.size.max_element() <= most, "this adapter draws at most {most} pixels a side");
        Ok(gpu)
    }

    /// Waits until all in sight is built.
    pub(crate) fn new(
        gpu: Gpu,
        quality: Quality,
        has_hud: bool,
        play: &mut Play,
        args: &Args,
    ) -> Self {
        let scene = &mut play.scene;
        let mut renderer = Renderer::new(&gpu, scene.atlas.clone(), FORMAT, quality);
        renderer.reset(scene.environment());
        scene.load(&mut renderer);
        renderer.update_shadows(scene.game.world(), scene.camera().eye, usize::MAX);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Self {
            frame: gpu.texture(FORMAT, args.size.extend(1), usage, |_| {}),
            hud: has_hud.then(|| (Hud::new(args.counts), Overlay::new(&gpu, FORMAT))),
            renderer,
            gpu,
        }
    }

    /// Submits a frame, and does not wait for it.
    pub(crate) fn draw(&mut self, play: &mut Play, camera: &Camera) -> Counts {
        let Self { gpu, frame, hud, renderer } = self;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let counts = play.scene.draw(renderer, &mut encoder, frame, camera);
        if let Some((hud, overlay)) = hud {
            hud.counts = counts;
            let size = egui::vec2(frame.width() as f32, frame.height() as f32);
            let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size / overlay.fit(size));
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            overlay.draw(gpu, encoder, frame, input, |context| {
                _ = hud.show(context, play, Attention::World)
            });
        } else {
            gpu.queue.submit([encoder.finish()]);
        }
        counts
    }
}
