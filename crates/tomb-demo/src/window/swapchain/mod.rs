//! The textures that a window shows, through every change of its size and loss of its surface.

#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::sync::Arc;

use anyhow::{Context, bail};
use tomb_render::Gpu;
use wgpu::{CurrentSurfaceTexture, SurfaceTexture};
use winit::{dpi::PhysicalSize, window::Window};

use crate::platform::{Graphics, Unavailable};

pub(super) struct Swapchain {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Swapchain {
    /// With the device that draws to it.
    pub(super) fn new(window: Arc<Window>, graphics: Graphics) -> Result<(Self, Gpu), Unavailable> {
        let Graphics { instance, surface, gpu } = graphics;
        let config = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config =
            config.ok_or_else(|| Unavailable::Adapter("it cannot draw to this window".into()))?;
        // egui blends in gamma space, and so wants a format that does no conversion.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = egui_wgpu::preferred_framebuffer_format(&formats).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok((Self { window, instance, surface, config, is_configured: false }, gpu))
    }

    pub(super) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// `None` if the window cannot show one just now.
    pub(super) fn next(
        &mut self,
        device: &wgpu::Device,
        size: PhysicalSize<u32>,
    ) -> anyhow::Result<Option<SurfaceTexture>> {
        let most = device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(size).map(|side| side.min(most));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(device, &self.config);
        }
        self.accept(self.surface.get_current_texture())
    }

    /// Takes the driver's answer, and mends what it complains of.
    fn accept(&mut self, answer: CurrentSurfaceTexture) -> anyhow::Result<Option<SurfaceTexture>> {
        use CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };
        self.is_configured = matches!(answer, Success(_) | Timeout | Occluded);
        match answer {
            Success(texture) | Suboptimal(texture) => return Ok(Some(texture)),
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
}
