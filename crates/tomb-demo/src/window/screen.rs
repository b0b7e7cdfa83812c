//! The window's surface, and the HUD's way onto it.

use std::sync::Arc;

use anyhow::{Context, bail};
use tomb_core::Materials;
use winit::{
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, Window},
};

use crate::{
    Unavailable,
    overlay::Overlay,
    play::Play,
    render::{Counts, Gpu, Quality, Renderer},
};

pub(super) struct Screen {
    pub(super) window: Arc<Window>,
    /// With the materials that it has textures for.
    renderer: Option<(Renderer, Materials)>,
    pub(super) egui: egui_winit::State,
    overlay: Overlay,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pub(super) gpu: Gpu,
}

/// A frame that is being drawn.
pub(super) struct Frame {
    surface: wgpu::SurfaceTexture,
    encoder: wgpu::CommandEncoder,
}

impl Screen {
    pub(super) fn new(event_loop: &ActiveEventLoop, window: Window) -> Result<Self, Unavailable> {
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

        let overlay = Overlay::new(&gpu, config.format);
        let egui = egui_winit::State::new(
            overlay.context.clone(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            None,
        );
        Ok(Self {
            renderer: None,
            overlay,
            is_configured: false,
            window,
            egui,
            instance,
            surface,
            config,
            gpu,
        })
    }

    /// Forgets the last game's chunks, and its textures too unless the next has the same materials.
    pub(super) fn prepare_for(&mut self, materials: &Materials, megapixels: Option<f32>) {
        match &mut self.renderer {
            Some((renderer, known)) if known == materials => renderer.clear(),
            renderer => {
                let quality = Quality::for_play(&self.gpu, megapixels);
                let new = Renderer::new(&self.gpu, materials, self.config.format, quality);
                *renderer = Some((new, materials.clone()));
            }
        }
    }

    /// Takes the pointer or frees it. Returns whether it is held.
    pub(super) fn hold_pointer(&self, hold: bool) -> bool {
        // Each platform has only one of the two ways to hold it.
        let modes: &[_] = match hold {
            true => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
            false => &[CursorGrabMode::None],
        };
        let is_held = modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok()) && hold;
        self.window.set_cursor_visible(!is_held);
        is_held
    }

    pub(super) fn draw_world(&mut self, frame: &mut Frame, play: &mut Play) -> Counts {
        let Some((renderer, _)) = &mut self.renderer else { return Counts::default() };
        let camera = play.camera();
        play.scene.draw(renderer, &mut frame.encoder, &frame.surface.texture, &camera)
    }

    /// `None` if the window cannot show one just now.
    pub(super) fn next_frame(&mut self) -> anyhow::Result<Option<Frame>> {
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
            Success(surface) | Suboptimal(surface) => {
                let encoder = self.gpu.device.create_command_encoder(&Default::default());
                return Ok(Some(Frame { surface, encoder }));
            }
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
    pub(super) fn present(&mut self, frame: Frame, hud: impl FnMut(&egui::Context)) {
        let Frame { surface, encoder } = frame;
        let size = self.window.inner_size().to_logical(self.window.scale_factor());
        self.overlay.fit(egui::vec2(size.width, size.height));
        let input = self.egui.take_egui_input(&self.window);
        let output = self.overlay.draw(&self.gpu, encoder, &surface.texture, input, hud);
        self.egui.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.gpu.queue.present(surface);
    }
}
