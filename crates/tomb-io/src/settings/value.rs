//! From a value as someone typed it to the one that they meant.

use tomb_plan::{Allowed, Value};
use toml::de::DeValue;

use crate::{
    ReadError,
    files::{error::Place, text},
    syntax::{
        document::{value_of, with_thousands},
        normalise,
    },
};

/// A `KEY=VALUE` argument.
pub(crate) struct Assignment {
    pub(crate) place: Place,
    pub(crate) key: String,
    typed: String,
    toml: String,
}

impl Assignment {
    pub(crate) fn parse(assignment: &str) -> Result<Self, ReadError> {
        let place = Place::whole(format_args!("--set {}", normalise::shortened(assignment)));
        let plain = text::plain(assignment);
        let toml = normalise::as_toml(&plain);
        let Some(((key, toml), (_, typed))) = toml.split_once('=').zip(plain.split_once('='))
        else {
            return Err(place.error("expected KEY=VALUE, such as `maze.floors=8`"));
        };
        Ok(Self { place, key: key.into(), typed: typed.trim().into(), toml: toml.trim().into() })
    }

    /// It is TOML, or else a text with no quotes.
    pub(super) fn value(&self) -> DeValue<'_> {
        let parsed = DeValue::parse(&self.toml).map(|value| value.into_inner());
        parsed.unwrap_or(DeValue::String(self.typed.as_str().into()))
    }
}

/// The value for a key, which may still be out of range. The error says what is ambiguous.
pub(super) fn read(key: &str, value: &DeValue, allowed: Allowed) -> Result<Value, String> {
    if let (DeValue::Table(table), Allowed::Each(each)) = (value, allowed) {
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(name, _)| name.span().start);
        let entries = entries.into_iter().map(|(name, value)| {
            Ok((name.get_ref().to_string(), read(key, value.get_ref(), *each)?))
        });
        return entries.collect::<Result<_, _>>().map(Value::Table);
    }
    match with_thousands(value) {
        Some((typed, number, other)) if allowed.admits(&as_meant(other.clone(), allowed)) => {
            Err(normalise::ambiguity(key, &typed, number))
        }
        _ => Ok(as_meant(value_of(value), allowed)),
    }
}

/// What to add to the refusal of a value, if it is a number with a comma.
pub(super) fn hint(value: &DeValue, allowed: Allowed) -> String {
    use Allowed::{Between, Real, Share, Whole, WholeOrAny};
    let is_number = matches!(allowed, Whole(..) | WholeOrAny(..) | Between(..) | Real(..) | Share);
    let comma = value.as_str().and_then(normalise::comma_fault).filter(|_| is_number);
    comma.map(|hint| format!(": {hint}")).unwrap_or_default()
}

/// Takes a quoted number for a number, "yes" and "off" for a switch, and a word in any letter case.
fn as_meant(value: Value, allowed: Allowed) -> Value {
    match value {
        Value::Text(text) if matches!(allowed, Allowed::Text | Allowed::Name) => {
            Value::Text(normalise::shortened(text.trim()))
        }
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
