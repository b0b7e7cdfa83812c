//! The window's surface, and the HUD's way onto it.

use std::sync::Arc;

use anyhow::{Context, bail};
use tomb_core::Materials;
use winit::{event_loop::ActiveEventLoop, window::Window};

use super::{hud, play::Play};
use crate::{
    Unavailable,
    render::{Gpu, Renderer, attachment, begin_pass},
};

/// Chunks that a frame may read for the flames' shadows.
const BLOCKER_BUDGET: usize = 4;

pub(super) struct Screen {
    pub(super) window: Arc<Window>,
    pub(super) renderer: Renderer,
    pub(super) egui: egui_winit::State,
    egui_renderer: egui_wgpu::Renderer,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
}

impl Screen {
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        window: Window,
        materials: &Materials,
    ) -> Result<Self, Unavailable> {
        let window = Arc::new(window);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance
            .create_surface(window.clone())
            .map_err(|e| Unavailable::Adapter(e.to_string()))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;

        let config = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config =
            config.ok_or_else(|| Unavailable::Adapter("it cannot draw to this window".into()))?;
        // egui blends in gamma space, and so wants a format that does no conversion.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = egui_wgpu::preferred_framebuffer_format(&formats).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        // Dense screens hide jagged edges by themselves, and have the most pixels to shade.
        let plain = gpu.is_software() || window.scale_factor() >= 1.5;
        let samples = if plain { 1 } else { gpu.most_samples() };
        let egui = egui_winit::State::new(
            egui::Context::default(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            None,
        );
        Ok(Self {
            renderer: Renderer::new(&gpu, materials, config.format, samples),
            egui_renderer: egui_wgpu::Renderer::new(&gpu.device, config.format, Default::default()),
            is_configured: false,
            window,
            egui,
            instance,
            surface,
            config,
            gpu,
        })
    }

    /// Draws a frame. Returns false if the window cannot show one just now.
    pub(super) fn draw(&mut self, play: &mut Play) -> anyhow::Result<bool> {
        let Some(frame) = self.next_frame()? else { return Ok(false) };
        let camera = play.camera();
        play.scene.look(camera.sight([frame.texture.width(), frame.texture.height()].into()));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.catch_up(play.scene.game.world(), camera.eye, BLOCKER_BUDGET);
        play.counts = self.renderer.draw(&mut encoder, &frame.texture, &play.scene, &camera);
        self.present(encoder, frame, |context| hud::show(context, play));
        Ok(true)
    }

    /// Draws the loading bar alone, likewise.
    pub(super) fn draw_loading(&mut self, progress: (&str, f32)) -> anyhow::Result<bool> {
        let Some(frame) = self.next_frame()? else { return Ok(false) };
        let encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.present(encoder, frame, |context| hud::show_loading(context, progress));
        Ok(true)
    }

    fn next_frame(&mut self) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(most));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        use wgpu::CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };
        self.is_configured = matches!(current, Success(_) | Timeout | Occluded);
        match current {
            Success(frame) | Suboptimal(frame) => return Ok(Some(frame)),
            Timeout | Occluded | Outdated => {}
            Lost => {
                self.surface = self
                    .instance
                    .create_surface(self.window.clone())
                    .context("the window's surface was lost")?
            }
            Validation => bail!("the graphics driver refused to give a frame"),
        }
        Ok(None)
    }

    /// Draws the HUD over the frame, and shows both.
    fn present(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        surface: wgpu::SurfaceTexture,
        hud: impl Fn(&egui::Context),
    ) {
        let frame = &surface.texture;
        let Gpu { device, queue, .. } = &self.gpu;
        let input = self.egui.take_egui_input(&self.window);
        let context = self.egui.egui_ctx();
        let mut output = context.run_pass(input, |context| hud(context));
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [frame.width(), frame.height()],
            pixels_per_point: output.pixels_per_point,
        };
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| self.egui_renderer.update_texture(device, queue, id, delta));
        }
        let uploads =
            self.egui_renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let view = frame.create_view(&Default::default());
        let mut pass =
            begin_pass(&mut encoder, Some(attachment(&view, true)), None).forget_lifetime();
        self.egui_renderer.render(&mut pass, &shapes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.egui_renderer.free_texture(&id));
        self.window.pre_present_notify();
        queue.present(surface);
    }
}
