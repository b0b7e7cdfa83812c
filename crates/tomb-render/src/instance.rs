//! The rectangles that all is drawn with, as instances for the GPU.

use bytemuck::{Pod, Zeroable};
use tomb_art::{Atlas, Finish, Panel, Style};
use tomb_core::Vec3;
use tomb_voxel::Corner;

// The flags of `surface.wgsl`.
pub(super) const MODEL: u8 = 16;
pub(super) const MOVING: u8 = 32;
/// The brightness of a glowing surface takes the place of its metalness. This is its usual one.
const USUAL_GLOW: f32 = 32.0;

/// One rectangle. `Instance` in `surface.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Instance {
    /// Of a sprite, the middle of its foot, about which the shader turns it to the camera.
    pub(super) corner: [f32; 3],
    /// The two edges from the corner, anticlockwise.
    pub(super) edges: [[f32; 3]; 2],
    /// Texture layer, metalness, gloss, and style with flags.
    pub(super) finish: [u8; 4],
    /// The colour where there is no texture, and the opacity.
    pub(super) tint: [u8; 4],
    pub(super) shades: [u32; 4],
}

impl Instance {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Uint8x4, 4 => Unorm8x4, 5 => Uint32x4
        ],
    };

    pub(super) fn of_panel(panel: &Panel, offset: Vec3) -> Self {
        let ([first, second, _, fourth], [red, green, blue]) = (panel.corners, panel.colour);
        let corner = if panel.finish.style.is_sprite() { first.midpoint(second) } else { first };

        Self {
            corner: (offset + corner).into(),
            edges: [second, fourth].map(|corner| (corner - first).into()),
            finish: pack(panel.finish, panel.layer, if panel.is_model { MODEL } else { 0 }, 1.0),
            tint: [red, green, blue, panel.opacity],
            shades: panel.shades.map(Corner::to_bits),
        }
    }
}

pub(super) fn pack(finish: Finish, layer: Option<u8>, flags: u8, brightness: f32) -> [u8; 4] {
    let is_glowing = finish.style == Style::Glowing;
    let metal = if is_glowing { (brightness * USUAL_GLOW) as u8 } else { finish.metal };
    [layer.unwrap_or(Atlas::MAX_LAYERS), metal, finish.gloss, finish.style as u8 | flags]
}
