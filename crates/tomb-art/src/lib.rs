#![doc = include_str!("../README.md")]

mod atlas;
mod colours;
mod figure;
mod finish;
mod models;
mod panel;
mod sounds;
mod textures;
mod themes;
mod variant;

pub use atlas::Atlas;
pub use colours::{brightness, linear};
pub use figure::Figure;
pub use finish::{Finish, Style, wgsl};
pub use models::{Part, PartKind};
pub use panel::Panel;
pub use sounds::SoundEffect;
pub use textures::Texture;
pub use themes::{ArtKind, BuiltIn, check_theme, completed};
pub use tomb_voxel;
pub use variant::Variant;
