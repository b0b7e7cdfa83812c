#![doc = include_str!("../README.md")]

#[cfg(any(feature = "export", feature = "game"))]
mod atomic;
#[cfg(feature = "command")]
#[doc(hidden)]
pub mod command;
#[cfg(feature = "export")]
mod export;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "import")]
mod import;
#[cfg(any(feature = "import", feature = "export", feature = "game"))]
mod plan_file;
#[cfg(any(feature = "import", feature = "game"))]
mod reading;

#[cfg(any(feature = "export", feature = "game"))]
pub use atomic::write_atomically;
#[cfg(feature = "export")]
pub use export::{
    Picture, TooLarge, info_json, info_text, preview, write_glb, write_npy, write_schem, write_vox,
};
#[cfg(feature = "game")]
pub use game::{
    read_replay, read_save, replay_from_bytes, save_from_bytes, write_replay, write_save,
};
#[cfg(feature = "import")]
pub use import::{SettingsReader, level_from_vox, read_level, settings_toml};
#[cfg(feature = "export")]
pub use plan_file::write_plan;
#[cfg(feature = "import")]
pub use plan_file::{plan_from_bytes, read_plan};
#[cfg(any(feature = "import", feature = "game"))]
pub use reading::error::ReadError;
#[cfg(feature = "game")]
pub use tomb_game;
pub use tomb_plan;
