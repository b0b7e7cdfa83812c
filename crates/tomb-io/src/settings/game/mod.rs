//! Settings files that also hold a game's rules.

mod template;
mod tuning;

use std::path::Path;

pub use template::game_toml;
use tomb_core::Materials;
use tomb_game::Rules;
use tomb_plan::Settings;
use tuning::Tuning;

use super::{SettingsReader, keys, value::Assignment};
use crate::{
    ReadError,
    syntax::{document::Document, normalise},
};

/// How hard the game is. Each is a settings file that sets the same few rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// More health, and weaker foes.
    Easy,
    /// The defaults.
    #[default]
    Normal,
    /// One life, no flying, and stronger foes.
    Hard,
}

impl Difficulty {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The name that `--difficulty` takes.
    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// Its file, for [`GameReader::text`].
    pub const fn toml(self) -> &'static str {
        match self {
            Self::Easy => include_str!("../../../rules/easy.toml"),
            Self::Normal => include_str!("../../../rules/normal.toml"),
            Self::Hard => include_str!("../../../rules/hard.toml"),
        }
    }
}

/// Like a [`SettingsReader`], for a tomb's [`Settings`] and a game's [`Rules`] together.
///
/// ```
/// let text = "maze.floors = 8\n[creatures.brute]\nbehaviour = 'kamikaze'\nhit_points = 200";
/// let (settings, rules) = tomb_io::GameReader::new().text("game.toml", text)?.finish()?;
/// assert_eq!((settings.maze.floors, rules.creatures["brute"].hit_points), (8, Some(200)));
/// # Ok::<(), tomb_io::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameReader {
    settings: SettingsReader,
    rules: Tuning,
}

impl Default for GameReader {
    fn default() -> Self {
        Self::starting_from(Settings::default(), Rules::default())
    }
}

impl GameReader {
    /// Starts from the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from these. Put your own kinds and materials in the rules first, so that a file can name
    /// them.
    pub fn starting_from(settings: Settings, rules: Rules) -> Self {
        let mut settings = SettingsReader::starting_from(settings);
        settings.other_keys = rules.catalogue().into_iter().map(|rule| rule.key).collect();
        Self { settings, rules: Tuning::new(rules) }
    }

    /// See [`SettingsReader::file`].
    pub fn file(self, path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        self.apply(&Document::read(path, "settings")?, path.parent().unwrap_or(path))
    }

    /// See [`SettingsReader::text`].
    pub fn text(self, name: &str, toml: &str) -> Result<Self, ReadError> {
        self.apply(&Document::new(name, toml), Path::new(""))
    }

    fn apply(mut self, document: &Document, folder: &Path) -> Result<Self, ReadError> {
        self.settings = self.settings.apply(document, folder)?;
        self.rules.apply(document)?;
        Ok(self)
    }

    /// Applies one `KEY=VALUE`, such as `creatures.blob.hit_points=50`. One entry of a table can be
    /// set by itself, as in `player.kit.bomb=3`.
    pub fn assign(mut self, assignment: &str) -> Result<Self, ReadError> {
        let it = Assignment::parse(assignment)?;
        let blame = |error: ReadError| error.about(&[normalise::canonical(&it.key)]);
        if keys::is_rule(&it.key) {
            self.rules.set(&it.key, &it.value(), it.place.clone()).map_err(blame)?;
        } else {
            self.settings = self.settings.assign(assignment).map_err(blame)?;
        }
        Ok(self)
    }

    /// Checks that all fits together, and returns it.
    pub fn finish(self) -> Result<(Settings, Rules), ReadError> {
        let settings = self.settings.finish()?;
        let rules = self.rules.finish(&Materials::new(), &settings.theme)?;
        Ok((settings, rules))
    }
}

#[cfg(feature = "command")]
impl GameReader {
    pub(crate) fn rules_given(&self) -> usize {
        self.rules.given()
    }

    /// The rules for a tomb that is planned already, from whose settings it has started. `refusal`
    /// says why those cannot change.
    pub(crate) fn finish_for(
        self,
        plan: &tomb_plan::Plan,
        refusal: &str,
    ) -> Result<Rules, ReadError> {
        let (reader, own) = (&self.settings, plan.settings());
        let is_changed = |key: &str| match tomb_plan::Setting::find(key) {
            Some(setting) => setting.get(&reader.settings) != setting.get(own),
            None => tomb_art::completed(&reader.settings.theme) != tomb_art::completed(&own.theme),
        };
        let changed = reader.places.iter().filter(|(key, _)| is_changed(key));
        let rooms = reader.room_places.first().filter(|_| reader.settings.rooms != own.rooms);
        match changed.map(|(&key, place)| (key, place)).chain(rooms.map(|it| ("rooms", it))).next()
        {
            Some((key, place)) => Err(place.error(format_args!("`{key}` {refusal}"))),
            None => self.rules.finish(plan.blueprint().materials(), &own.theme),
        }
    }
}
