mod error;
mod keys;
mod reader;
mod template;
mod text;

pub use error::ReadError;
pub use reader::SettingsReader;
pub use template::settings_toml;
