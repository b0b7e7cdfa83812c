#![doc = include_str!("../README.md")]

mod blueprint;
mod body;
mod cell_box;
mod digest;
mod facing;
mod height_field;
mod look;
mod marker;
mod marker_name;
mod material;
mod moves;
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
pub use marker_name::{MarkerName, MarkerNameError};
pub use material::{Material, MaterialError, MaterialId, MaterialKind, Materials};
pub use moves::Moves;
pub use seed::{Seed, Stream};
pub use stencil::Stencil;
pub use stroke::{Shape, Stroke};
pub use terrain::{KindSet, Terrain};
