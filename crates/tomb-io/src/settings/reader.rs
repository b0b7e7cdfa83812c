use std::{collections::BTreeMap, path::Path};

use tomb_plan::{Allowed, Setting, Settings, SettingsError, Value};
use toml::de::{DeTable, DeValue};

use super::{keys, room};
use crate::{
    ReadError,
    files::{error::Place, text},
    syntax::{
        document::{Document, value_of, with_thousands},
        entry::Entry,
        normalise,
    },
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SettingsReader {
    settings: Settings,
    /// Where each key was last given.
    places: BTreeMap<&'static str, Place>,
    /// Where each room's table starts.
    room_places: Vec<Place>,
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
        let document = Document::new(&path.display().to_string(), &text::read(path, "settings")?);
        self.apply(&document, path.parent().unwrap_or(path))
    }

    /// Applies TOML text. Errors call it `name`. The paths of its rooms are relative to the working
    /// directory.
    pub fn text(self, name: &str, toml: &str) -> Result<Self, ReadError> {
        self.apply(&Document::new(name, toml), Path::new(""))
    }

    fn apply(mut self, document: &Document, folder: &Path) -> Result<Self, ReadError> {
        let table = document.parse()?;
        let mut entries = Vec::new();
        flatten("", &table, &mut entries);
        entries.sort_by_key(|&(offset, ..)| offset);

        let mut lines = BTreeMap::new();
        for (offset, key, value) in entries {
            let place = document.place(offset);
            let setting = keys::find(&key).map_err(|cause| place.error(cause))?;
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
    pub fn assign(mut self, assignment: &str) -> Result<Self, ReadError> {
        let place = Place::whole(format_args!("--set {}", normalise::shortened(assignment)));
        let assignment = normalise::as_toml(&text::plain(assignment));
        let Some((key, value)) = assignment.split_once('=') else {
            return Err(place.error("expected KEY=VALUE, such as `maze.floors=8`"));
        };
        let setting = keys::find(key).map_err(|cause| place.error(cause))?;
        let parsed = DeValue::parse(value.trim()).map(|value| value.into_inner());
        self.set(setting, &parsed.unwrap_or(DeValue::String(value.into())), place)?;
        Ok(self)
    }

    /// Checks that the settings fit together, and returns them.
    pub fn finish(self) -> Result<Settings, ReadError> {
        self.settings.validate().map_err(|error| {
            let given = match error {
                SettingsError::Room { index, .. } => self.room_places.get(index),
                _ => error.keys().iter().find_map(|key| self.places.get(key)),
            };
            given.unwrap_or(&Place::whole("settings")).error(&error)
        })?;
        Ok(self.settings)
    }

    fn set(&mut self, setting: &Setting, value: &DeValue, place: Place) -> Result<(), ReadError> {
        if let Some((typed, number, other)) = with_thousands(value)
            && setting.set(&mut Settings::default(), as_meant(other, setting.allowed())).is_ok()
        {
            return Err(place.error(normalise::ambiguity(setting.key(), &typed, number)));
        }
        let value = value_of(value);
        let comma =
            if let Value::Text(text) = &value { normalise::comma_fault(text) } else { None };
        let is_number = matches!(
            setting.allowed(),
            Allowed::Whole(..) | Allowed::WholeOrAny(..) | Allowed::Between(..) | Allowed::Share
        );
        let hint = comma.filter(|_| is_number).map(|hint| format!(": {hint}")).unwrap_or_default();
        let value = as_meant(value, setting.allowed());
        let refuse = |error| place.error(format_args!("{error}{hint}"));
        setting.set(&mut self.settings, value).map_err(refuse)?;
        self.places.insert(setting.key(), place);
        Ok(())
    }
}

/// Lists each value but the rooms and the theme under its dotted key, with the key's offset in the text.
fn flatten<'a>(prefix: &str, table: &'a DeTable, out: &mut Vec<(usize, String, &'a DeValue<'a>)>) {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        match value.get_ref() {
            _ if [ROOMS, THEME].contains(&&*normalise::canonical(&key)) => {}
            DeValue::Table(inner)
                if keys::is_section(&normalise::canonical(&key))
                    || !inner.is_empty() && keys::find(&key).is_err() =>
            {
                flatten(&format!("{key}."), inner, out);
            }
            value => out.push((name.span().start, key, value)),
        }
    }
}

/// Takes a quoted number for a number, "yes" and "off" for a switch, and a word in any letter case.
fn as_meant(value: Value, allowed: Allowed) -> Value {
    match value {
        Value::Text(word)
            if matches!(allowed, Allowed::OneOf(_)) || normalise::canonical(&word) == "any" =>
        {
            Value::Text(normalise::shortened(&normalise::canonical(&word)))
        }
        Value::Text(word) if allowed == Allowed::Switch => {
            normalise::switch(&word).map_or(Value::Text(normalise::shortened(&word)), Value::Switch)
        }
        Value::Text(text) => {
            normalise::number(&text).map_or(Value::Text(normalise::shortened(&text)), Value::Number)
        }
        Value::List(items) => {
            Value::List(items.into_iter().map(|item| as_meant(item, allowed)).collect())
        }
        other => other,
    }
}
