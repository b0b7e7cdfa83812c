use tomb_game::Rules;
use tomb_io::GameReader;
use tomb_plan::{Preset, Settings};

use crate::{EmbedError, error::named};

/// All that decides a tomb but its seed, as text. An empty field leaves the default.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TombSource<'a> {
    /// The name of the [`Preset`] to start from.
    pub preset: &'a str,
    /// The TOML of a settings file, which may hold rules too. Its paths are relative to the working
    /// directory.
    pub settings: &'a str,
    /// The name of a built-in theme, or the path of a theme file. It wins over one in the settings.
    pub theme: &'a str,
}

impl TombSource<'_> {
    /// Reads it as the command line reads `--preset`, `--config` and `--theme`.
    pub fn read(&self) -> Result<(Settings, Rules), EmbedError> {
        let preset = match self.preset {
            "" => Preset::default(),
            name => named("preset", name, Preset::ALL, Preset::name)?,
        };
        let reader = GameReader::starting_from(preset.settings(), Rules::default());
        let (mut settings, rules) = reader.text("settings", self.settings)?.finish()?;
        if !self.theme.is_empty() {
            settings.theme = tomb_io::read_theme(self.theme)?;
        }
        Ok((settings, rules))
    }
}
