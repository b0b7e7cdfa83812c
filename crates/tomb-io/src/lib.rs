//! Files and pictures of tombs.
//!
//! The feature `import` reads settings files, authored levels and plan files. The feature `export`
//! writes plan files, glTF scenes, MagicaVoxel scenes, Minecraft schematics, NumPy arrays, summaries
//! and preview pictures. Both are on by default. The feature `game` adds saves and replays.
//!
//! ```
//! # #[cfg(all(feature = "import", feature = "export"))] {
//! use tomb_io::SettingsReader;
//! use tomb_plan::Plan;
//!
//! let settings = SettingsReader::new()
//!     .text("small.toml", "[monument]\nbase_size = 96")?
//!     .assign("maze.floors=4")?
//!     .finish()?;
//! let mut npy = Vec::new();
//! tomb_io::write_npy(&Plan::new(7, &settings)?, &mut npy, |_, _| {})?;
//! assert!(npy.starts_with(b"\x93NUMPY"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "export")]
mod export;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "import")]
mod import;
#[cfg(any(feature = "import", feature = "export"))]
mod plan_file;

#[cfg(feature = "export")]
pub use export::{
    Picture, TooLarge, info_json, info_text, preview, write_atomically, write_glb, write_npy,
    write_schem, write_vox,
};
#[cfg(feature = "game")]
pub use game::{
    read_replay, read_save, replay_from_bytes, save_from_bytes, write_replay, write_save,
};
#[cfg(feature = "import")]
pub use import::{ReadError, SettingsReader, level_from_vox, read_level, settings_toml};
#[cfg(feature = "export")]
pub use plan_file::write_plan;
#[cfg(feature = "import")]
pub use plan_file::{plan_from_bytes, read_plan};
