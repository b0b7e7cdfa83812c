//! What materials look like: textures and small models, made in code for any renderer or export.

mod atlas;
mod finish;
mod glyphs;
mod models;
mod nature;
mod noise;
mod patterns;
mod texture;

pub use atlas::Atlas;
pub use finish::{Finish, Style};
pub use models::{Part, PartKind, model};
pub use texture::{Texture, texture};
