//! The opaque cells near the camera, one bit each, for the shader to trace the flames' shadows in.

use std::collections::HashMap;

use tomb_core::{IVec3, Vec3, glam::UVec3};
use tomb_voxel::{ChunkPos, World};

use crate::gpu::Gpu;

/// Chunks along each axis. The texture wraps round, so a chunk keeps its slot as the camera moves.
const SLOTS: i32 = 4;
const EDGE: i32 = ChunkPos::SIZE;
const _: () = assert!(EDGE == u32::BITS as i32, "a row of a chunk is one texel");

pub(super) struct Occluders {
    /// By x in words, then y, then z.
    pub(super) texture: wgpu::Texture,
    held: HashMap<IVec3, ChunkPos>,
}

fn slot_of(chunk: ChunkPos) -> IVec3 {
    chunk.coordinates().rem_euclid(IVec3::splat(SLOTS))
}

impl Occluders {
    /// Metres from the camera within which the cells are known.
    pub(super) const RANGE: f32 = ((SLOTS - 1) * EDGE / 2) as f32;

    pub(super) fn new(gpu: &Gpu) -> Self {
        let size = IVec3::new(SLOTS, SLOTS * EDGE, SLOTS * EDGE).as_uvec3();
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let deep = |descriptor: &mut wgpu::TextureDescriptor| {
            descriptor.dimension = wgpu::TextureDimension::D3
        };
        Self {
            texture: gpu.texture(wgpu::TextureFormat::R32Uint, size, usage, deep),
            held: HashMap::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.held.clear();
    }

    pub(super) fn outdate(&mut self, chunk: ChunkPos) {
        // A far chunk shares its slot with a near one, which stays good.
        if self.held.get(&slot_of(chunk)) == Some(&chunk) {
            self.held.remove(&slot_of(chunk));
        }
    }

    /// Fills in at most `budget` of the chunks around `eye`, nearest first.
    pub(super) fn update(&mut self, gpu: &Gpu, world: &World, eye: Vec3, budget: usize) {
        let cell = world.cell_at(eye);
        let around = tomb_core::CellBox::cell(cell).grown([Self::RANGE as i32; 3]);
        let is_due = |chunk: &ChunkPos| {
            // Past the world's bounds nothing loads, yet a slot there may hold a far chunk's rock.
            let is_known = world.is_loaded(*chunk) || !world.cells_of(*chunk).meets(world.bounds());
            is_known && self.held.get(&slot_of(*chunk)) != Some(chunk)
        };
        let mut due: Vec<_> = world.chunks_in(around).filter(is_due).collect();
        due.sort_by_key(|&chunk| world.cells_of(chunk).centre().distance_squared(cell));
        for chunk in due.into_iter().take(budget) {
            let corner = world.cells_of(chunk).min;
            let row = |n: i32| {
                let opaque = |&x: &i32| {
                    world.material_at(corner + IVec3::new(x, n % EDGE, n / EDGE)).is_opaque()
                };
                (0..EDGE).filter(opaque).fold(0_u32, |bits, x| bits | 1 << x)
            };
            let rows: Vec<_> = (0..EDGE * EDGE).map(row).collect();
            let size = UVec3::new(1, EDGE as u32, EDGE as u32);
            let corner = slot_of(chunk).as_uvec3() * size;
            gpu.write_texels(&self.texture, 0, corner, size, bytemuck::cast_slice(&rows));
            self.held.insert(slot_of(chunk), chunk);
        }
    }
}
