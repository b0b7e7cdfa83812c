#[cfg(feature = "game")]
pub(crate) mod game;
pub(crate) mod keys;
mod reader;
mod room;
mod template;
pub(crate) mod value;

pub use reader::SettingsReader;
pub use template::settings_toml;
