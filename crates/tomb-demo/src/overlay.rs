//! egui's way onto a frame, in a window or in a screenshot.

use tomb_render::{Gpu, Tally, attachment, begin_pass};

use crate::style;

pub(crate) struct Overlay {
    pub(crate) context: egui::Context,
    renderer: egui_wgpu::Renderer,
    /// Of the last frame.
    pub(crate) tally: Tally,
}

impl Overlay {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        style::apply(&context);
        Self {
            context,
            tally: Tally::default(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
        }
    }

    /// Scales all to a frame of so many points. Returns the scale.
    pub(crate) fn fit(&self, size: egui::Vec2) -> f32 {
        let zoom = style::zoom_for(size);
        self.context.options_mut(|options| options.zoom_factor = zoom);
        zoom
    }

    /// Draws over the frame, and submits that with all else that the encoder holds.
    pub(crate) fn draw(
        &mut self,
        Gpu { device, queue, .. }: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        frame: &wgpu::Texture,
        input: egui::RawInput,
        show: impl FnMut(&egui::Context),
    ) -> egui::PlatformOutput {
        let mut output = self.context.run_pass(input, show);
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let triangles = shapes.iter().map(|shape| match &shape.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() as u32 / 3,
            _ => 0,
        });
        (self.tally.calls, self.tally.triangles) = (shapes.len() as u32, triangles.sum());
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [frame.width(), frame.height()],
            pixels_per_point: output.pixels_per_point,
        };
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let view = frame.create_view(&Default::default());
        let mut pass =
            begin_pass(&mut encoder, Some(attachment(&view, true)), None).forget_lifetime();
        self.renderer.render(&mut pass, &shapes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        output.platform_output
    }
}
