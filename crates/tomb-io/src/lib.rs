#![doc = include_str!("../README.md")]

#[cfg(feature = "command")]
#[doc(hidden)]
pub mod command;
#[cfg(feature = "export")]
mod export;
#[cfg(any(feature = "import", feature = "export", feature = "game"))]
mod files;
#[cfg(feature = "import")]
mod level;
#[cfg(any(feature = "import", feature = "export", feature = "game"))]
mod plan_file;
#[cfg(feature = "export")]
mod preview;
#[cfg(feature = "game")]
mod save;
#[cfg(feature = "import")]
mod settings;
#[cfg(feature = "import")]
mod syntax;
#[cfg(feature = "import")]
mod theme;
#[cfg(feature = "import")]
mod vox;

#[cfg(feature = "export")]
pub use export::{
    Picture, TooLarge, info_json, info_text, write_glb, write_glb_with, write_npy, write_schem,
    write_vox,
};
#[cfg(any(feature = "export", feature = "game"))]
pub use files::atomic::write_atomically;
#[cfg(any(feature = "import", feature = "game"))]
pub use files::{error::ReadError, given::with_files};
#[cfg(feature = "import")]
pub use level::{level_from_vox, read_level};
#[cfg(feature = "export")]
pub use plan_file::write_plan;
#[cfg(feature = "import")]
pub use plan_file::{plan_from_bytes, read_plan};
#[cfg(feature = "export")]
pub use preview::{
    MAX_COMPARED,
    panels::{FloorPlan, floor_plan_legend, floor_plans, monument_picture},
    preview, preview_seeds,
};
#[cfg(feature = "game")]
pub use save::{
    read_replay, read_save, replay_from_bytes, save_from_bytes, write_replay, write_save,
};
#[cfg(all(feature = "import", feature = "game"))]
pub use settings::game::{Difficulty, GameReader, game_toml};
#[cfg(feature = "import")]
pub use settings::{SettingsReader, settings_toml};
#[cfg(feature = "import")]
pub use theme::{read_theme, theme_from_text};
#[cfg(feature = "plans")]
pub use tomb_art;
#[cfg(feature = "game")]
pub use tomb_game;
pub use tomb_plan;
#[cfg(feature = "export")]
pub use tomb_scene;
