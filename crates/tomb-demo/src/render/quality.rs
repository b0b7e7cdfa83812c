use tomb_core::glam::UVec2;

use super::Gpu;

/// Just over 1920x1080. A dense screen has four times as many, and each traces shadows.
const MEGAPIXELS: f32 = 2.1;

/// What decides the cost of a frame on the GPU, whatever is in sight.
#[derive(Clone, Copy)]
pub(crate) struct Quality {
    pub(crate) samples: u32,
    /// A larger screen gets a scene of this many million pixels, stretched to fit.
    pub(crate) megapixels: f32,
}

impl Quality {
    /// For frames that have to be quick.
    pub(crate) fn for_play(gpu: &Gpu, megapixels: Option<f32>) -> Self {
        let samples = if gpu.is_software() { 1 } else { gpu.most_samples() };
        Self { samples, megapixels: megapixels.unwrap_or(MEGAPIXELS) }
    }

    pub(crate) fn for_picture(gpu: &Gpu, megapixels: Option<f32>) -> Self {
        Self { samples: gpu.most_samples(), megapixels: megapixels.unwrap_or(f32::INFINITY) }
    }

    pub(crate) fn scene_size(self, screen: UVec2) -> UVec2 {
        let scale = (self.megapixels * 1e6 / screen.as_vec2().element_product()).sqrt().min(1.0);
        (screen.as_vec2() * scale).as_uvec2().max(UVec2::ONE)
    }
}
