//! From the rules as someone typed them to the rules of a game.

use std::collections::BTreeMap;

use tomb_art::ArtKind;
use tomb_core::{Materials, Theme};
use tomb_game::{RuleSetting, Rules, tomb_spawn::Band};
use tomb_plan::{Allowed, Value};
use toml::de::DeValue;

use crate::{
    ReadError,
    files::error::Place,
    settings::{keys, value},
    syntax::{
        document::Document,
        entry::Entry,
        normalise::{canonical, shortened},
    },
};

/// The sections that have a part for each name or number, and the field that makes a new part.
const NAMED: [(&str, &str); 3] = [("creatures", "behaviour"), ("items", "look"), ("bands", "")];
const MOST_BANDS: usize = 256;
/// Each change copies the rules, so a file may not make too many.
const MOST_KEYS: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Tuning {
    rules: Rules,
    /// Each key that was given, in order. With it comes whether that changed its value.
    places: Vec<(String, Place, bool)>,
}

impl Tuning {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, places: Vec::new() }
    }

    #[cfg(feature = "command")]
    pub(super) fn given(&self) -> usize {
        self.places.len()
    }

    pub(super) fn apply(&mut self, document: &Document) -> Result<(), ReadError> {
        let (root, mut leaves) = (DeValue::Table(document.parse()?), Vec::new());
        let (mut band_list, mut empty) = (None, Vec::new());
        for section in
            Entry::root(document, &root).entries()?.iter().filter(|it| keys::is_rule(it.key))
        {
            if section.is("bands") && !section.is_table() {
                if let Some(first) = band_list.replace(*section) {
                    return Err(section.repeats("bands", &first));
                }
                self.replace_bands(section, &mut leaves)?;
            } else {
                flatten(canonical(section.key), *section, &mut leaves, &mut empty)?;
            }
        }
        if let Some((_, extra)) = leaves.get(MOST_KEYS) {
            return Err(extra.error(format_args!("a file can give at most {MOST_KEYS} rules")));
        }
        let mut firsts = BTreeMap::new();
        for (key, entry) in &leaves {
            firsts.insert(key, entry).map_or(Ok(()), |first| Err(entry.repeats(key, first)))?;
        }
        // A kind or an item is made first, wherever the file says what it is.
        leaves.sort_by_key(|(key, _)| !NAMED.iter().any(|named| keys::split(key).1 == named.1));
        leaves.iter().try_for_each(|(key, entry)| self.set(key, entry.raw(), entry.place()))?;
        let mut bare =
            empty.iter().map(|(part, entry)| (format!("{}.", self.key_for(part)), entry));
        bare.find(|(key, _)| !self.has_part_for(key))
            .map_or(Ok(()), |(key, entry)| Err(entry.error(self.unknown(&key))))
    }

    fn replace_bands<'a>(
        &mut self,
        list: &Entry<'a>,
        leaves: &mut Leaves<'a>,
    ) -> Result<(), ReadError> {
        let bands = list.items()?;
        if let Some(extra) = bands.get(MOST_BANDS) {
            return Err(extra.error(format_args!("there can be at most {MOST_BANDS} bands")));
        }
        self.rules.spawns.bands = vec![Band::new(0..=u16::MAX, [], 50, 3); bands.len()];
        self.places.push(("bands".into(), list.place(), true));
        for (index, band) in bands.into_iter().enumerate() {
            let [_, _, _, creatures] =
                band.fields(["floors", "density", "ceiling", "creatures"])?;
            creatures
                .ok_or_else(|| band.error("a band needs `creatures`, as in `{ blob = 1 }`"))?;
            flatten(format!("bands.{index}"), band, leaves, &mut Vec::new())?;
        }
        Ok(())
    }

    pub(super) fn set(
        &mut self,
        typed: &str,
        value: &DeValue,
        place: Place,
    ) -> Result<(), ReadError> {
        let key = self.key_for(typed);
        let (table, name) = keys::split(&key);
        let read = |allowed| value::read(&key, value, allowed).map_err(|cause| place.error(cause));
        let (rule, meant) = match self.rules.rule(&key).or_else(|| self.rules.rule(table)) {
            Some(rule) if rule.key == key => {
                let meant = self.with_names_spelled(read(rule.allowed)?, rule.allowed);
                (rule, meant)
            }
            Some(
                ref rule @ RuleSetting {
                    allowed: Allowed::Each(each),
                    value: Value::Table(ref old),
                    ..
                },
            ) => {
                let (mut entries, new) = (old.clone(), (name.to_owned(), read(*each)?));
                match entries.iter_mut().find(|entry| entry.0 == name) {
                    Some(entry) => *entry = new,
                    None => entries.push(new),
                }
                (rule.clone(), Value::Table(entries))
            }
            _ => return Err(place.error(self.unknown(&key))),
        };
        let is_changed = meant != rule.value || !self.has_part_for(&rule.key);
        let hint = value::hint(value, rule.allowed);
        let refuse = |error| place.error(format_args!("{error}{}", hint.replacen(':', " Here", 1)));
        self.rules.set(&rule.key, meant).map_err(refuse)?;
        self.places.push((rule.key, place, is_changed));
        Ok(())
    }

    /// `own` are the materials that the tomb has besides ours.
    pub(super) fn finish(self, own: &Materials, theme: &Theme) -> Result<Rules, ReadError> {
        let ours = tomb_plan::materials();
        // A room or a level may bring one with a prefix.
        let exists = |name: &str| name.contains(':') || ours.id(name).or(own.id(name)).is_some();
        self.rules
            .check(exists)
            .map_err(|error| self.place_of(&error.keys).error(&error).about(&error.keys))?;
        for (key, place, _) in self.places.iter().filter(|given| given.2) {
            let kind = match keys::split(key).1 {
                "model" => ArtKind::Creature,
                "look" => ArtKind::Item,
                _ => continue,
            };
            if let Some(Value::Text(name)) = self.rules.rule(key).map(|rule| rule.value) {
                kind.check(&name, theme).map_err(|cause| place.error(cause))?;
            }
        }
        Ok(self.rules)
    }

    /// Where one of these keys was last changed or, failing that, one of their sections.
    fn place_of(&self, keys: &[String]) -> Place {
        let changes = || self.places.iter().rev().filter(|given| given.2);
        let exact = keys.iter().find_map(|key| {
            changes().find(|given| key.starts_with(&given.0) && given.0.contains('.'))
        });
        let near = || {
            keys.iter().find_map(|key| {
                changes().find(|given| keys::split(&given.0).0 == keys::split(key).0)
            })
        };
        let any = || self.places.iter().rfind(|given| keys.contains(&given.0));
        exact.or_else(near).or_else(any).map_or(Place::whole("settings"), |given| given.1.clone())
    }

    fn has_part_for(&self, key: &str) -> bool {
        match keys::split(key).0.split_once('.') {
            Some(("creatures", name)) => self.rules.kind(name).is_ok(),
            Some(("items", name)) => self.rules.items.contains_key(name),
            _ => true,
        }
    }

    fn unknown(&self, key: &str) -> String {
        let all = Vec::from_iter(self.rules.catalogue().into_iter().map(|rule| rule.key));
        let (part, mut cause) = (keys::split(key).0, keys::unknown(key, &all));
        let maker = NAMED.iter().find(|named| part.split('.').next() == Some(named.0));
        if let Some((_, field)) = maker.filter(|_| !self.has_part_for(key)) {
            cause += &format!(", and a new one needs `{}.{field}`", shortened(part));
        }
        cause
    }

    fn key_for(&self, typed: &str) -> String {
        typed.split('.').map(|part| self.spelled(part)).collect::<Vec<_>>().join(".")
    }

    /// A name as the host's code spells it. All others are in lower case.
    fn spelled(&self, typed: &str) -> String {
        let name = canonical(typed);
        let kinds = self.rules.kinds.iter().map(|kind| &kind.name);
        let mut own = kinds.chain(self.rules.materials.iter().map(|material| &material.name));
        own.rfind(|own| canonical(own) == name).cloned().unwrap_or(name)
    }

    fn with_names_spelled(&self, value: Value, allowed: Allowed) -> Value {
        match value {
            Value::Text(name) if allowed == Allowed::Name => Value::Text(self.spelled(&name)),
            Value::Table(entries) => Value::Table(
                entries.into_iter().map(|(name, it)| (self.spelled(&name), it)).collect(),
            ),
            other => other,
        }
    }
}

/// Values under their whole keys.
type Leaves<'a> = Vec<(String, Entry<'a>)>;

/// `empty` gets each creature or item that has no key.
fn flatten<'a>(
    key: String,
    entry: Entry<'a>,
    leaves: &mut Leaves<'a>,
    empty: &mut Leaves<'a>,
) -> Result<(), ReadError> {
    let is_named = NAMED.iter().any(|named| key.split('.').next() == Some(named.0));
    let depth = key.split('.').count();
    if depth >= 2 + usize::from(is_named) || !entry.is_table() {
        leaves.push((key, entry));
        return Ok(());
    }
    let mut inner = entry.entries()?.into_iter();
    if depth == 2 && inner.len() == 0 {
        empty.push((key.clone(), entry));
    }
    inner.try_for_each(|it| flatten(format!("{key}.{}", canonical(it.key)), it, leaves, empty))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_with_no_game_knows_each_section_of_the_rules() {
        let rules = Rules::default().catalogue();
        let mut sections =
            Vec::from_iter(rules.iter().filter_map(|rule| rule.key.split('.').next()));
        sections.dedup();
        assert_eq!(sections, keys::RULE_SECTIONS);
    }
}
