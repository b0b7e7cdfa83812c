use std::{collections::BTreeMap, path::Path};

use tomb_plan::{Allowed, Setting, Settings, SettingsError, Value};
use toml::de::{DeTable, DeValue};

use super::{
    keys, room,
    value::{self, Assignment},
};
use crate::{
    ReadError,
    files::error::Place,
    syntax::{document::Document, entry::Entry, normalise},
    theme,
    vox::colours,
};

const ROOMS: &str = "rooms";
const THEME: &str = "theme";

/// Builds [`Settings`] from the defaults, TOML files and `KEY=VALUE` arguments. Later ones win.
///
/// It takes files as people save and type them: a byte-order mark, any line ends, UTF-16, any letter
/// case, hyphens for underscores, `5.0` for `5`, numbers in quotes and words without. An unknown or repeated key is
/// an error.
///
/// Each `[[rooms]]` table names a `.vox` file, which becomes one of [`Settings::rooms`]. The rooms of
/// a later file replace those of an earlier one. `theme` names a built-in theme or a theme file.
///
/// It passes over the sections of a file that hold a game's rules. `GameReader` reads those too.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SettingsReader {
    pub(super) settings: Settings,
    /// Where each key was last given.
    pub(super) places: BTreeMap<&'static str, Place>,
    /// The keys of the rules, which a mistyped key may be nearest to.
    pub(super) other_keys: Vec<String>,
    /// Where each room's table starts.
    pub(super) room_places: Vec<Place>,
}

impl SettingsReader {
    /// Starts from the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from these, such as a [preset's](tomb_plan::Preset).
    pub fn starting_from(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Reads an optional file, applies the assignments and validates: what `--config` and `--set` do.
    pub fn read(file: Option<&Path>, assignments: &[String]) -> Result<Settings, ReadError> {
        Self::new().finish_with(file, assignments)
    }

    /// Like [`read`](Self::read), on top of what it holds.
    pub fn finish_with(
        self,
        file: Option<&Path>,
        assignments: &[String],
    ) -> Result<Settings, ReadError> {
        let reader = file.into_iter().try_fold(self, Self::file)?;
        assignments.iter().try_fold(reader, |reader, pair| reader.assign(pair))?.finish()
    }

    /// Applies a TOML file of at most 1 MiB. The paths of its rooms are relative to it.
    pub fn file(self, path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        self.apply(&Document::read(path, "settings")?, path.parent().unwrap_or(path))
    }

    /// Applies TOML text. Errors call it `name`. The paths of its rooms are relative to the working
    /// directory.
    pub fn text(self, name: &str, toml: &str) -> Result<Self, ReadError> {
        self.apply(&Document::new(name, toml), Path::new(""))
    }

    pub(super) fn apply(mut self, document: &Document, folder: &Path) -> Result<Self, ReadError> {
        let table = document.parse()?;
        let mut entries = Vec::new();
        flatten("", &table, &mut entries);
        entries.sort_by_key(|&(offset, ..)| offset);

        let mut lines = BTreeMap::new();
        for (offset, key, value) in entries {
            let place = document.place(offset);
            let setting = keys::find(&key, &self.other_keys).map_err(|cause| place.error(cause))?;
            if let Some(first) = lines.insert(setting.key(), place.line).flatten() {
                let key = setting.key();
                return Err(
                    place.error(format_args!("`{key}` is given twice, first on line {first}"))
                );
            }
            self.set(setting, value, place)?;
        }

        let root = DeValue::Table(table);
        let mut lists = Entry::root(document, &root).entries()?;
        if let [.., theme] = lists.iter().filter(|entry| entry.is(THEME)).collect::<Vec<_>>()[..] {
            if let Some(first) =
                lists.iter().find(|entry| entry.is(THEME) && entry.key != theme.key)
            {
                return Err(theme.repeats(THEME, first));
            }
            self.settings.theme = theme::Reader::default().named_by(theme, folder)?;
            self.places.insert(THEME, theme.place());
        }
        lists.retain(|entry| entry.is(ROOMS));
        if !lists.is_empty() {
            colours::check_quotes(document)?;
            let tables = lists.iter().flat_map(Entry::one_or_more).collect();
            (self.settings.rooms, self.room_places) =
                room::read_all(tables, folder)?.into_iter().unzip();
        }
        Ok(self)
    }

    /// Applies one `KEY=VALUE`, such as `maze.floors=8`. The value is TOML, or a bare word.
    /// `loot.chest.bomb=1` changes one entry of a table.
    pub fn assign(mut self, assignment: &str) -> Result<Self, ReadError> {
        let it = Assignment::parse(assignment)?;
        let key = normalise::canonical(&it.key);
        let (table, name) = keys::split(&key);
        if let Some(setting) = Setting::find(table)
            && let (Allowed::Each(each), Value::Table(mut entries)) =
                (setting.allowed(), setting.get(&self.settings))
        {
            entries.retain(|entry| entry.0 != name);
            entries.push((
                name.into(),
                value::read(&key, &it.value(), *each).map_err(|cause| it.place.error(cause))?,
            ));
            setting
                .set(&mut self.settings, Value::Table(entries))
                .map_err(|error| it.place.error(error))?;
            return Ok(self);
        }
        let setting =
            keys::find(&it.key, &self.other_keys).map_err(|cause| it.place.error(cause))?;
        self.set(setting, &it.value(), it.place.clone())?;
        Ok(self)
    }

    /// Checks that the settings fit together, and returns them.
    pub fn finish(self) -> Result<Settings, ReadError> {
        self.settings.validate().map_err(|error| {
            let given = match error {
                SettingsError::Room { index, .. } => self.room_places.get(index),
                _ => error.keys().iter().find_map(|key| self.places.get(key)),
            };
            given.unwrap_or(&Place::whole("settings")).error(&error).about(error.keys())
        })?;
        Ok(self.settings)
    }

    fn set(&mut self, setting: &Setting, value: &DeValue, place: Place) -> Result<(), ReadError> {
        let (key, allowed) = (setting.key(), setting.allowed());
        let mut meant = value::read(key, value, allowed).map_err(|cause| place.error(cause))?;
        if let Value::Table(entries) = &mut meant {
            entries.iter_mut().for_each(|(name, _)| *name = normalise::canonical(name));
        }
        let refuse = |error| place.error(format_args!("{error}{}", value::hint(value, allowed)));
        setting.set(&mut self.settings, meant).map_err(refuse)?;
        self.places.insert(setting.key(), place);
        Ok(())
    }
}

/// Lists each value but the rooms, the theme and the rules under its dotted key, with the key's offset in the text.
fn flatten<'a>(prefix: &str, table: &'a DeTable, out: &mut Vec<(usize, String, &'a DeValue<'a>)>) {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        match value.get_ref() {
            _ if [ROOMS, THEME].contains(&&*normalise::canonical(&key)) || keys::is_rule(&key) => {}
            DeValue::Table(inner)
                if keys::is_section(&normalise::canonical(&key))
                    || !inner.is_empty()
                        && Setting::find(&normalise::canonical(&key)).is_none() =>
            {
                flatten(&format!("{key}."), inner, out);
            }
            value => out.push((name.span().start, key, value)),
        }
    }
}
