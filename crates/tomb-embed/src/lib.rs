#![doc = include_str!("../README.md")]

mod error;
mod export;
mod source;
mod tomb;

pub use error::EmbedError;
pub use export::{Export, Format};
pub use source::TombSource;
pub use tomb::{EmbeddedTomb, Gates};
pub use tomb_audit;
pub use tomb_core;
pub use tomb_game;
pub use tomb_io;
pub use tomb_nav;
pub use tomb_plan;
pub use tomb_scene;
