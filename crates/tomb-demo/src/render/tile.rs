//! The rectangles that all is drawn with, as instances for the GPU.

use bytemuck::{Pod, Zeroable};
use tomb_core::{Look, Material, Materials, Pattern, Vec2, Vec3};
use tomb_voxel::{
    ChunkPos, Corner, Face, Surface,
    art::{PartKind, Texture},
};

use super::atlas::Atlas;

/// One rectangle. `Tile` in `surface.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Tile {
    corner: [f32; 3],
    /// The two edges from the corner, anticlockwise.
    edges: [[f32; 3]; 2],
    /// Texture layer, metalness, gloss and style.
    finish: [u8; 4],
    /// A model's colour, and the opacity.
    tint: [u8; 4],
    shades: [u32; 4],
}

impl Tile {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Uint8x4, 4 => Unorm8x4, 5 => Uint32x4
        ],
    };

    /// A face whose texture moves with it. Its edges run right and down from the top left corner.
    /// There the texture is `offset` cells from its own, and it has `zoom` cells to the metre.
    pub(super) fn loose(
        corner: Vec3,
        [right, down]: [Vec3; 2],
        (material, layer): (&Material, u8),
        (offset, zoom): (Vec2, f32),
        shade: u32,
    ) -> Self {
        let [metal, gloss, _] = finish(material);
        let share = (offset / Texture::CELLS as f32).rem_euclid(Vec2::ONE) * 255.0;
        Self {
            corner: corner.into(),
            edges: [down.into(), right.into()],
            finish: [layer, metal, gloss, LOOSE],
            tint: [share.x as u8, share.y as u8, (zoom * 8.0) as u8, 255],
            shades: [shade; 4],
        }
    }

    /// Without a model's grain, which is fixed in space and would flicker on what is carried.
    pub(super) fn smoothed(mut self) -> Self {
        if self.finish[3] == MODEL {
            self.finish[3] = SMOOTH;
        }
        self
    }
}

// The styles of `surface.wgsl`.
const BLOCK: u8 = 0;
const MODEL: u8 = 1;
const LIQUID: u8 = 2;
const FLAME: u8 = 3;
const LAVA: u8 = 4;
const FALLING: u8 = 5;
const GLOWING: u8 = 6;
const MIST: u8 = 7;
const DRIFT: u8 = 8;
const LOOSE: u8 = 9;
const SMOOTH: u8 = 10;

pub(super) fn block_tiles(
    surface: &Surface,
    chunk: ChunkPos,
    atlas: &Atlas,
    materials: &Materials,
) -> impl Iterator<Item = Tile> {
    surface.quads.iter().zip(&surface.shades).map(move |(quad, shades)| {
        let material = &materials[quad.material];
        let [first, second, _, fourth] = quad.corners();
        let [metal, gloss, style] = finish(material);
        Tile {
            corner: (chunk.offset() + first).as_vec3().into(),
            edges: [second, fourth].map(|corner| (corner - first).as_vec3().into()),
            finish: [atlas.layer(quad.material, quad.face), metal, gloss, style],
            tint: [255, 255, 255, material.opacity],
            shades: shades.map(Corner::to_bits),
        }
    })
}

fn finish(material: &Material) -> [u8; 3] {
    match material.look {
        Look::Block(Pattern::Metal | Pattern::Seals) => [255, 200, BLOCK],
        Look::Block(Pattern::Waves) => [0, 255, LIQUID],
        Look::Block(Pattern::Crust) => [0, 0, LAVA],
        Look::Block(Pattern::Streaks) => [0, 0, FALLING],
        Look::Block(Pattern::Flowstone | Pattern::Crag) => [0, 90, BLOCK],
        Look::Block(Pattern::Granite | Pattern::Tiles) => [0, 150, BLOCK],
        Look::Block(Pattern::Paving | Pattern::Panels) => [0, 70, BLOCK],
        Look::Block(Pattern::Sand) => [0, 10, DRIFT],
        _ => [0, 10, BLOCK],
    }
}

/// A box of a model, at any angle.
pub(super) struct Cuboid {
    pub(super) corner: Vec3,
    /// The three edges from the corner, in right-handed order.
    pub(super) edges: [Vec3; 3],
    pub(super) colour: [u8; 3],
    pub(super) kind: PartKind,
    /// For a glowing one, how many times its usual brightness it has, up to 8.
    pub(super) brightness: f32,
}

impl Cuboid {
    pub(super) fn is_sprite(&self) -> bool {
        matches!(self.kind, PartKind::Flame | PartKind::Mist)
    }

    /// `shade` is the light on it, as in [`Corner::to_bits`].
    pub(super) fn faces(&self, shade: u32) -> [Tile; 6] {
        let [red, green, blue] = self.colour;
        Face::ALL.map(|face| {
            let (axis, is_far) = (face as usize / 2, face as usize % 2 == 1);
            let [first, second] = [1, 2].map(|next| self.edges[(axis + next) % 3].into());
            Tile {
                corner: (self.corner + self.edges[axis] * f32::from(is_far)).into(),
                edges: if is_far { [first, second] } else { [second, first] },
                finish: match self.kind {
                    PartKind::Metal => [0, 255, 200, MODEL],
                    PartKind::Glowing => [0, (self.brightness * 32.0) as u8, 0, GLOWING],
                    _ => [0, 0, 60, MODEL],
                },
                tint: [red, green, blue, 255],
                shades: [shade; 4],
            }
        })
    }

    /// The shader turns it to face the camera, about the middle of its foot.
    pub(super) fn sprite(&self) -> Tile {
        let ([across, up, deep], [red, green, blue]) = (self.edges, self.colour);
        Tile {
            corner: (self.corner + (across + deep) / 2.0).into(),
            edges: [(Vec3::X * across.length()).into(), (Vec3::Y * up.length()).into()],
            finish: [0, 0, 0, if self.kind == PartKind::Mist { MIST } else { FLAME }],
            tint: [red, green, blue, 255],
            shades: [0; 4],
        }
    }
}
