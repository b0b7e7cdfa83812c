mod colours;
mod document;
mod entry;
mod keys;
mod level;
#[cfg(feature = "command")]
mod named;
mod reader;
mod room;
mod template;
mod typing;
mod vox;

pub use level::{level_from_vox, read_level};
#[cfg(feature = "command")]
pub(crate) use named::maps_named_in;
pub use reader::SettingsReader;
pub use template::settings_toml;

use crate::reading::{error, text};
