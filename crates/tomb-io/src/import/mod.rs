mod colours;
mod document;
mod entry;
mod keys;
mod level;
mod reader;
mod room;
mod template;
mod typing;
mod vox;

pub use level::{level_from_vox, read_level};
pub use reader::SettingsReader;
pub use template::settings_toml;

use crate::reading::{error, text};
