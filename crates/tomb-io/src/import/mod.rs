mod colours;
mod document;
mod entry;
pub(crate) mod error;
mod keys;
mod level;
mod reader;
mod room;
mod template;
pub(crate) mod text;
mod typing;
mod vox;

pub use error::ReadError;
pub use level::{level_from_vox, read_level};
pub use reader::SettingsReader;
pub use template::settings_toml;
