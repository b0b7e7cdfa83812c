//! The rules by key, for files, command lines and editors.

mod field;
mod named;
mod sections;

use field::Field;
use tomb_plan::{Allowed, Value};

use super::validate::{MOST_NAMES, RuleError};
use crate::{CreatureSettings, GameError, ItemSettings, Rules};

/// One setting of the [`Rules`], with its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleSetting {
    /// Its section and its field, joined by a dot, such as `creatures.blob.hit_points`.
    pub key: String,
    /// What it is now.
    pub value: Value,
    /// The values that it takes.
    pub allowed: Allowed,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// False for a part that is left out until it is set, such as the fuse of a sword.
    pub is_in_use: bool,
}

/// A rule of one section, and where its value is kept.
struct Binding<'a> {
    name: &'static str,
    field: &'a mut dyn Field,
    allowed: Allowed,
    help: &'static str,
    is_in_use: bool,
}

fn bind<'a>(
    name: &'static str,
    field: &'a mut dyn Field,
    allowed: Allowed,
    help: &'static str,
) -> Binding<'a> {
    Binding { name, field, allowed, help, is_in_use: true }
}

impl Binding<'_> {
    fn rule(&self, section: &str) -> RuleSetting {
        let Self { name, allowed, help, is_in_use, .. } = *self;
        let (key, value) = (format!("{section}.{name}"), self.field.to_value());
        RuleSetting { key, value, allowed, help, is_in_use }
    }
}

impl RuleSetting {
    fn check(self) -> Result<Self, RuleError> {
        match self.allowed.admits(&self.value) {
            true => Ok(self),
            false => Err(RuleError::at(self.key.clone())(GameError::NotAllowed(Box::new(self)))),
        }
    }
}

impl Rules {
    /// Every setting, section by section. To learn the hit points and the model of a kind in code, it
    /// makes one creature of that kind.
    pub fn catalogue(&self) -> Vec<RuleSetting> {
        let bands = (0..self.spawns.bands.len()).map(|index| format!("bands.{index}"));
        let kinds = self.kind_names().into_iter().map(|name| format!("creatures.{name}"));
        let items = self.items.keys().map(|name| format!("items.{name}"));
        let all =
            sections::FIXED.map(String::from).into_iter().chain(bands).chain(kinds).chain(items);
        let mut copy = self.clone();
        all.flat_map(|section| copy.section(&section)).collect()
    }

    /// The setting with exactly this key. It may also be one that [makes](Self::set) a kind or an item.
    pub fn rule(&self, key: &str) -> Option<RuleSetting> {
        let (mut copy, section) = (self.clone(), key.rsplit_once('.')?.0);
        copy.add_section_for(key).ok()?;
        copy.section(section).into_iter().find(|rule| rule.key == key)
    }

    /// Changes one setting, unless the value is not allowed. Whether the rules then fit together is for
    /// [`validate`](Self::validate) to say.
    ///
    /// `creatures.NAME.behaviour` makes a new kind, and `items.NAME.look` a new item.
    ///
    /// ```
    /// use tomb_game::{Rules, tomb_plan::Value};
    ///
    /// let mut rules = Rules::default();
    /// rules.set("creatures.brute.behaviour", Value::Text("kamikaze".into()))?;
    /// rules.set("creatures.brute.hit_points", Value::Number(200.0))?;
    /// assert_eq!(rules.creatures["brute"].hit_points, Some(200));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, key: &str, value: Value) -> Result<(), RuleError> {
        let unknown = || RuleError::at(key)(GameError::UnknownRule(key.to_owned()));
        let RuleSetting { value, .. } =
            RuleSetting { value, ..self.rule(key).ok_or_else(unknown)? }.check()?;
        let (section, name) = key.rsplit_once('.').ok_or_else(unknown)?;
        if let (Some(kind), "behaviour", Value::Text(behaviour)) =
            (section.strip_prefix("creatures."), name, &value)
        {
            self.untuned(kind, behaviour).map_err(RuleError::at(key))?;
        }
        self.add_section_for(key).map_err(RuleError::at(key))?;
        self.edit(section, &mut |bindings| {
            let wanted = bindings.iter_mut().filter(|binding| binding.name == name);
            wanted.for_each(|binding| binding.field.assign(&value));
        });
        Ok(())
    }

    /// The keys whose values differ in the two, or that only one has.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let [own, other] = [self, other].map(Self::catalogue);
        let only_there = other.iter().filter(|rule| own.iter().all(|it| it.key != rule.key));
        let changed = own.iter().filter(|rule| !other.contains(rule));
        changed.chain(only_there).map(|rule| rule.key.clone()).collect()
    }

    pub(super) fn check_ranges(
        &self,
        sections: impl Iterator<Item = String>,
    ) -> Result<(), RuleError> {
        let mut copy = self.clone();
        let mut rules = sections.flat_map(|section| copy.section(&section));
        // A kit made in code may name a thing twice.
        rules.try_for_each(
            |rule| if rule.key == "player.kit" { Ok(()) } else { rule.check().map(drop) },
        )
    }

    fn section(&mut self, section: &str) -> Vec<RuleSetting> {
        let mut rules = Vec::new();
        self.edit(section, &mut |bindings| {
            rules.extend(bindings.iter().map(|it| it.rule(section)))
        });
        rules
    }

    /// Makes the kind or the item, if the key is the one that does so.
    fn add_section_for(&mut self, key: &str) -> Result<(), GameError> {
        let between =
            |start, end| key.strip_prefix(start).and_then(|rest: &str| rest.strip_suffix(end));
        let has_room = |count| (count < MOST_NAMES).then_some(()).ok_or(GameError::TooManyNames);
        if let Some(name) = between("items.", ".look").filter(|&it| !self.items.contains_key(it)) {
            has_room(self.items.len())?;
            self.items.insert(name.to_owned(), ItemSettings::new(name));
        }
        if let Some(name) = between("creatures.", ".behaviour").filter(|it| self.kind(it).is_err())
        {
            has_room(self.creatures.len())?;
            let behaviour = self.kinds.first().map(|kind| kind.name.clone());
            self.creatures
                .insert(name.to_owned(), CreatureSettings { behaviour, ..Default::default() });
        }
        Ok(())
    }
}
