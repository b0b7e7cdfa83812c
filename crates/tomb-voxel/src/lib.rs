//! A sparse, streamed voxel world: generators, edits, rays, swept bodies, light, meshes and
//! occlusion.
//!
//! A [`World`] is a stack of [`Generator`]s plus the edits made since. [`Light`] and [`Mesh`]es are
//! separate values derived from it, so a server builds neither. A [`Streamer`] keeps them current
//! around a camera, and hands the work out as [`Job`]s for your own threads.
//!
//! ```
//! use tomb_voxel::{Mesh, Mesher, World, tomb_core::*};
//!
//! let mut materials = Materials::new();
//! let stone = materials.add(Material::solid("stone"))?;
//! let floor = Stroke::cuboid(CellBox::new([0, 0, 0], [16, 4, 16]), stone);
//!
//! let mut world = World::new([0, 0, 0]);
//! world.add_generator(Blueprint::new([0, 0, 0], materials, vec![floor])?)?;
//!
//! let mut mesh = Mesh::default();
//! Mesher::new().flat(&world, world.chunk_of([0, 0, 0]), &mut mesh);
//! assert_eq!(mesh.opaque.quads.len(), 6);
//!
//! let hit = world.raycast([8.5, 10.0, 8.5], Vec3::NEG_Y, 20.0).unwrap();
//! assert_eq!(hit.cell, IVec3::new(8, 3, 8));
//! world.crater([8.5, 4.0, 8.5], 3.0, 100)?;
//! assert_eq!(world.block_at(hit.cell), MaterialId::AIR);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod art;
mod carve;
mod chunk;
mod edit;
mod generator;
mod light;
mod mesh;
mod occlusion;
mod ray;
mod space;
mod stream;
mod surroundings;
mod sweep;
mod world;

pub use carve::{CarveError, carve, voxel_hash};
pub use edit::{Damage, EditError, WorldEvent};
pub use generator::{Canvas, Generator};
pub use light::{Light, LightLevel};
pub use mesh::{Corner, Fixture, Mesh, Mesher, Quad, Surface};
pub use occlusion::{Occlusion, OcclusionEvent, Sight};
pub use ray::RayHit;
pub use space::{ChunkPos, Face};
pub use stream::{Detail, Finished, Focus, Job, StreamEvent, Streamer, Worker};
pub use sweep::{Aabb, Slide};
pub use tomb_core;
pub use world::World;
