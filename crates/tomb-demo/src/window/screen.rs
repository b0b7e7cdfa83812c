//! The window, and the way of the scene and the HUD onto it.

use std::sync::Arc;

use tomb_render::{Counts, Gpu, Quality, Renderer};
use winit::window::Window;

use super::swapchain::Swapchain;
use crate::{
    overlay::Overlay,
    platform::{Graphics, IS_PAGE, Unavailable, pointer},
    play::Play,
    scene::Scene,
};

pub(super) struct Screen {
    pub(super) window: Arc<Window>,
    pub(super) renderer: Option<Renderer>,
    pub(super) egui: egui_winit::State,
    overlay: Overlay,
    swapchain: Swapchain,
    holds_pointer: bool,
    /// What egui was last told to show.
    pub(super) pointer: egui::CursorIcon,
    pub(super) gpu: Gpu,
}

/// A frame that is being drawn.
pub(super) struct Frame {
    surface: wgpu::SurfaceTexture,
    encoder: wgpu::CommandEncoder,
}

impl Screen {
    pub(super) fn new(window: Arc<Window>, graphics: Graphics) -> Result<Self, Unavailable> {
        let (swapchain, gpu) = Swapchain::new(window.clone(), graphics)?;
        let overlay = Overlay::new(&gpu, swapchain.format());
        let (context, viewport) = (overlay.context.clone(), egui::ViewportId::ROOT);
        let egui = egui_winit::State::new(context, viewport, &window, None, None, None);
        Ok(Self {
            renderer: None,
            overlay,
            window,
            egui,
            swapchain,
            holds_pointer: false,
            pointer: Default::default(),
            gpu,
        })
    }

    /// Forgets the last game's chunks, and its textures too unless the next has the same look.
    pub(super) fn prepare_for(&mut self, scene: &Scene, megapixels: Option<f32>) {
        let (atlas, quality) = (&scene.atlas, Quality::for_play(&self.gpu, megapixels));
        self.renderer
            .take_if(|renderer| !renderer.atlas().is_for(atlas.materials(), atlas.theme()));
        // A page paints them over many frames.
        let make = if IS_PAGE { Renderer::unpainted } else { Renderer::new };
        let new = || make(&self.gpu, atlas.clone(), self.swapchain.format(), quality);
        self.renderer.get_or_insert_with(new).reset(scene.environment());
    }

    /// Takes the pointer or frees it. Returns whether it is held.
    pub(super) fn hold_pointer(&mut self, hold: bool) -> bool {
        self.holds_pointer = pointer::hold(&self.window, hold, self.holds_pointer);
        self.window.set_cursor_visible(!self.holds_pointer);
        self.holds_pointer
    }

    pub(super) fn draw_world(&mut self, frame: &mut Frame, play: &mut Play) -> Counts {
        let Some(renderer) = &mut self.renderer else { return Counts::default() };
        let camera = play.camera();
        play.scene.draw(renderer, &mut frame.encoder, &frame.surface.texture, &camera)
    }

    /// `None` if the window cannot show one just now.
    pub(super) fn next_frame(&mut self) -> anyhow::Result<Option<Frame>> {
        let device = &self.gpu.device;
        let surface = self.swapchain.next(device, self.window.inner_size())?;
        let encoder = || device.create_command_encoder(&Default::default());
        Ok(surface.map(|surface| Frame { surface, encoder: encoder() }))
    }

    /// Draws the HUD over the frame, and shows both.
    pub(super) fn present(&mut self, frame: Frame, hud: impl FnMut(&egui::Context)) {
        let Frame { surface, encoder } = frame;
        let size = self.window.inner_size().to_logical(self.window.scale_factor());
        self.overlay.fit(egui::vec2(size.width, size.height));
        let input = self.egui.take_egui_input(&self.window);
        let mut output = self.overlay.draw(&self.gpu, encoder, &surface.texture, input, hud);
        // egui shows its own icon again each time that the pointer enters the window.
        if self.holds_pointer {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.pointer = output.cursor_icon;
        self.egui.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.gpu.queue.present(surface);
    }
}
