//! A chunk's mesh, as instances for the GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use tomb_core::{IVec3, Look, Material, Materials, Pattern, Vec3};
use tomb_voxel::{
    ChunkPos, Corner, Face, Mesh, Surface,
    art::{self, Part, PartKind},
};

use super::{
    Gpu,
    atlas::Atlas,
    lamps::{self, Lamp},
};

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

pub(super) struct ChunkGeometry {
    buffer: wgpu::Buffer,
    pub(super) opaque: Range<u32>,
    pub(super) translucent: Range<u32>,
    pub(super) sprites: Range<u32>,
    pub(super) lamps: Vec<Lamp>,
    pub(super) middle: Vec3,
}

impl ChunkGeometry {
    /// The radius of a ball around a chunk, and the models that reach out of it.
    pub(super) const RADIUS: f32 = ChunkPos::SIZE as f32;

    pub(super) fn new(
        gpu: &Gpu,
        atlas: &Atlas,
        materials: &Materials,
        chunk: ChunkPos,
        mesh: &Mesh,
    ) -> Self {
        let mut tiles: Vec<_> = block_tiles(&mesh.opaque, chunk, atlas, materials).collect();
        let mut sprites = Vec::new();
        for fixture in &mesh.fixtures {
            let material = &materials[fixture.material];
            let cell = (chunk.offset() + IVec3::from(fixture.cell.map(i32::from))).as_vec3();
            for part in art::model(material, fixture.facing) {
                if matches!(part.kind, PartKind::Flame | PartKind::Mist) {
                    sprites.push(sprite_tile(&part, cell));
                } else {
                    tiles.extend(Face::ALL.map(|face| part_tile(&part, face, cell, fixture.shade)));
                }
            }
        }
        let opaque = 0..tiles.len() as u32;
        tiles.extend(block_tiles(&mesh.translucent, chunk, atlas, materials));
        let translucent = opaque.end..tiles.len() as u32;
        tiles.extend(sprites);
        let sprites = translucent.end..tiles.len() as u32;

        let bytes: &[u8] = bytemuck::cast_slice(&tiles);
        let buffer =
            gpu.buffer(bytes.len(), wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&buffer, 0, bytes);
        let middle = (chunk.offset() + ChunkPos::SIZE / 2).as_vec3();
        let lamps = lamps::in_mesh(mesh, chunk, materials);
        Self { buffer, opaque, translucent, sprites, lamps, middle }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, tiles: &Range<u32>) {
        if !tiles.is_empty() {
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            pass.draw(0..4, tiles.clone());
        }
    }
}

fn block_tiles(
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
        _ => [0, 10, BLOCK],
    }
}

fn part_tile(part: &Part, face: Face, cell: Vec3, shade: Corner) -> Tile {
    let (size, normal) = (part.max - part.min, face.normal().as_vec3());
    let [mut first, mut second] = face.axes().map(|axis| axis.as_vec3() * size);
    if first.cross(second).dot(normal) < 0.0 {
        (first, second) = (second, first);
    }
    let [red, green, blue] = part.colour;
    Tile {
        corner: (cell + part.min + normal.max(Vec3::ZERO) * size).into(),
        edges: [first.into(), second.into()],
        finish: match part.kind {
            PartKind::Metal => [0, 255, 200, MODEL],
            PartKind::Glowing => [0, 0, 0, GLOWING],
            _ => [0, 0, 60, MODEL],
        },
        tint: [red, green, blue, 255],
        shades: [shade.to_bits(); 4],
    }
}

/// The shader turns it to face the camera, about the middle of its foot.
fn sprite_tile(part: &Part, cell: Vec3) -> Tile {
    let (size, [red, green, blue]) = (part.max - part.min, part.colour);
    Tile {
        corner: (cell + part.min + size.with_y(0.0) / 2.0).into(),
        edges: [(Vec3::X * size).into(), (Vec3::Y * size).into()],
        finish: [0, 0, 0, if part.kind == PartKind::Mist { MIST } else { FLAME }],
        tint: [red, green, blue, 255],
        shades: [0; 4],
    }
}
