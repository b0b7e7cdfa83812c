pub(crate) mod keys;
mod reader;
mod room;
mod template;

pub use reader::SettingsReader;
pub use template::settings_toml;
