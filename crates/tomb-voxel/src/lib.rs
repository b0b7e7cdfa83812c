#![doc = include_str!("../README.md")]

mod carve;
mod chunk;
mod cpu;
mod generator;
mod light;
mod mesh;
mod occlusion;
mod ray;
mod space;
mod stream;
mod surroundings;
mod world;

pub use carve::{CarveError, carve, carver::Carver, strides::Strides, voxel_hash};
pub use generator::{Canvas, Generator};
pub use light::{Light, LightLevel};
pub use mesh::{Corner, Fixture, Mesh, Mesher, Quad, Surface};
pub use occlusion::{Occlusion, OcclusionEvent, Sight};
pub use ray::{RayHit, TerrainHit, raycast};
pub use space::{ChunkPos, Face};
pub use stream::{Detail, Finished, Focus, Job, StreamEvent, Streamer, Worker};
pub use tomb_core;
pub use world::{
    World,
    edit::{Damage, EditError, WorldEvent},
    sweep::{Aabb, Slide},
};
