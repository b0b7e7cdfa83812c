#![doc = include_str!("../README.md")]

mod atlas;
mod finish;
mod models;
mod panel;
mod textures;

pub use atlas::Atlas;
pub use finish::{Finish, Style, wgsl};
pub use models::{Figure, Part, PartKind, bare_torch, model};
pub use panel::{Panel, Panels};
pub use textures::{Texture, texture};
pub use tomb_voxel;
