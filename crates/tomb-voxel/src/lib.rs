#![doc = include_str!("../README.md")]

mod carve;
mod carver;
mod chunk;
mod cpu;
mod easel;
mod edit;
mod generator;
mod light;
mod mesh;
mod occlusion;
mod ray;
mod space;
mod stream;
mod strides;
mod surroundings;
mod sweep;
mod terrain;
mod world;

pub use carve::{CarveError, carve, voxel_hash};
pub use carver::Carver;
pub use edit::{Damage, EditError, WorldEvent};
pub use generator::{Canvas, Generator};
pub use light::{Light, LightLevel};
pub use mesh::{Corner, Fixture, Mesh, Mesher, Quad, Surface};
pub use occlusion::{Occlusion, OcclusionEvent, Sight};
pub use ray::{RayHit, TerrainHit, raycast};
pub use space::{ChunkPos, Face};
pub use stream::{Detail, Finished, Focus, Job, StreamEvent, Streamer, Worker};
pub use strides::Strides;
pub use sweep::{Aabb, Slide};
pub use tomb_core;
pub use world::World;
