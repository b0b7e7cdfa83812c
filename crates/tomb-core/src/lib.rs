#![doc = include_str!("../README.md")]

mod blueprint;
mod body;
mod cell_box;
mod digest;
mod facing;
mod look;
mod marker;
mod marker_name;
mod material;
mod names;
mod seed;
mod terrain;
pub mod theme;

pub use blueprint::{
    Blueprint, BlueprintError,
    height_field::HeightField,
    stencil::Stencil,
    stroke::{Shape, Stroke},
};
pub use body::{Body, BodyError, Footing, Move, MoveKind, Moves};
pub use cell_box::CellBox;
pub use digest::Digest;
pub use facing::Facing;
pub use glam::{self, IVec2, IVec3, Vec2, Vec3};
pub use look::{Look, Model, Orientation, Pattern};
pub use marker::{Floor, Marker, MarkerKind};
pub use marker_name::{MarkerName, MarkerNameError};
pub use material::{Material, MaterialError, MaterialId, MaterialKind, Materials, Role};
pub use seed::{Seed, Stream};
pub use terrain::{KindSet, Terrain};
pub use theme::{Theme, ThemeError};
