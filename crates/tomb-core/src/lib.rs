//! What the tomb crates share: boxes, materials, strokes, markers, seeded streams, the standard
//! body and the trait through which rules see a world.
//!
//! One voxel is one metre, Y is up and space is right-handed. Cells are [`IVec3`], points are
//! [`Vec3`], and boxes are half-open.
//!
//! ```
//! use tomb_core::{Blueprint, CellBox, IVec3, Material, MaterialId, Materials, Stroke};
//!
//! let mut materials = Materials::new();
//! let stone = materials.add(Material::solid("stone"))?;
//! let strokes = vec![
//!     Stroke::cuboid(CellBox::new([0, 0, 0], [5, 4, 5]), stone),
//!     Stroke::cuboid(CellBox::new([1, 1, 1], [4, 3, 4]), MaterialId::AIR),
//! ];
//! let hut = Blueprint::new(IVec3::ZERO, materials, strokes)?;
//! assert_eq!(hut.block_at([0, 1, 2]), stone);
//! assert_eq!(hut.block_at([2, 1, 2]), MaterialId::AIR);
//! assert_eq!(hut.block_at([9, 9, 9]), MaterialId::UNTOUCHED);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blueprint;
mod body;
mod cell_box;
mod digest;
mod facing;
mod height_field;
mod look;
mod marker;
mod material;
mod names;
mod seed;
mod stencil;
mod stroke;
mod terrain;

pub use blueprint::{Blueprint, BlueprintError};
pub use body::{Body, BodyError, Footing, Move, MoveKind};
pub use cell_box::CellBox;
pub use digest::Digest;
pub use facing::Facing;
pub use glam::{self, IVec2, IVec3, Vec2, Vec3};
pub use height_field::HeightField;
pub use look::{Look, Model, Pattern};
pub use marker::{Floor, Marker, MarkerKind};
pub use material::{Material, MaterialError, MaterialId, MaterialKind, Materials};
pub use seed::{Seed, Stream};
pub use stencil::Stencil;
pub use stroke::{Shape, Stroke};
pub use terrain::Terrain;
