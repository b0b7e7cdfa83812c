//! What materials look like: textures and small models, made in code for any renderer or export.

mod glyphs;
mod models;
mod nature;
mod noise;
mod patterns;
mod texture;

pub use models::{Part, PartKind, model};
pub use texture::{Texture, texture};
