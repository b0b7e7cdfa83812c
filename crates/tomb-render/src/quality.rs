use tomb_core::glam::UVec2;

use crate::gpu::Gpu;

/// Just over 1920x1080. A dense screen has four times as many, and each traces shadows.
const MEGAPIXELS: f32 = 2.1;

/// What decides the cost of a frame on the GPU, whatever is in sight.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Quality {
    /// Samples to the pixel: 1 or 4.
    pub samples: u32,
    /// A larger screen gets a scene of this many million pixels, stretched to fit.
    pub megapixels: f32,
}

impl Quality {
    /// For frames that have to be quick.
    pub fn for_play(gpu: &Gpu, megapixels: Option<f32>) -> Self {
        let samples = if gpu.is_software() { 1 } else { gpu.most_samples() };
        Self { samples, megapixels: megapixels.unwrap_or(MEGAPIXELS) }
    }

    /// For a still picture.
    pub fn for_picture(gpu: &Gpu, megapixels: Option<f32>) -> Self {
        Self { samples: gpu.most_samples(), megapixels: megapixels.unwrap_or(f32::INFINITY) }
    }

    /// The pixels of the scene for a screen of this size.
    pub fn scene_size(self, screen: UVec2) -> UVec2 {
        let scale = (self.megapixels * 1e6 / screen.as_vec2().element_product()).sqrt().min(1.0);
        (screen.as_vec2() * scale).as_uvec2().max(UVec2::ONE)
    }
}
