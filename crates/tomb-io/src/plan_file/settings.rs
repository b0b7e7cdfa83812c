//! Every setting by its key in the catalogue. One that a file lacks keeps its default. The rooms
//! have a record of their own.

use std::{collections::BTreeSet, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
};
use serde_json::Value as Json;
use tomb_plan::{Setting, Settings, Value};

use super::short::Short;

#[derive(Default)]
pub(super) struct SettingsRecord(pub(super) Settings);

impl Serialize for SettingsRecord {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(
            Setting::ALL.iter().map(|setting| (setting.key(), json_of(setting.get(&self.0)))),
        )
    }
}

impl<'de> Deserialize<'de> for SettingsRecord {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for SettingsRecord {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("settings by key")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let mut given = BTreeSet::new();
        while let Some((key, Short(json))) = entries.next_entry::<String, _>()? {
            let unknown = || Error::custom(format_args!("unknown setting `{key}`"));
            let setting = Setting::find(&key).ok_or_else(unknown)?;
            if !given.insert(setting.key()) {
                return Err(Error::custom(format_args!("`{key}` is given twice")));
            }
            setting.set(&mut self.0, value_of(json)).map_err(Error::custom)?;
        }
        Ok(self)
    }
}

fn json_of(value: Value) -> Json {
    match value {
        Value::Number(number) if number == f64::from(number as i32) => (number as i32).into(),
        Value::Number(number) => number.into(),
        Value::Switch(on) => on.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.into_iter().map(json_of).collect(),
        Value::Table(entries) => {
            entries.into_iter().map(|(name, it)| (name, json_of(it))).collect()
        }
        other => other.to_string().into(),
    }
}

fn value_of(json: Json) -> Value {
    match json {
        Json::Bool(on) => Value::Switch(on),
        Json::String(text) => Value::Text(text),
        Json::Object(entries) => {
            Value::Table(entries.into_iter().map(|(name, it)| (name, value_of(it))).collect())
        }
        Json::Array(items) => Value::List(items.into_iter().map(value_of).collect()),
        other => other.as_f64().map_or_else(|| Value::Text(other.to_string()), Value::Number),
    }
}
