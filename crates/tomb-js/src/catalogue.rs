//! The settings and the rules, for a form.

use serde_json::json;
use tomb_embed::{
    tomb_game::Rules,
    tomb_io::{self, Difficulty, tomb_art::BuiltIn},
    tomb_plan::{Allowed, Preset, Setting, Settings, Value},
};
use wasm_bindgen::prelude::*;

use crate::{failure::Fallible, source::Source};

#[wasm_bindgen]
pub fn catalogue(source: Source) -> Fallible<String> {
    source.read().map(|(settings, rules)| describe(&settings, &rules))
}

pub(crate) fn describe(settings: &Settings, rules: &Rules) -> String {
    let field = |key: &str, help, allowed: Allowed, value: Value| {
        json!({
            "key": key,
            "help": help,
            "takes": allowed.to_string(),
            "allowed": allowed_json(allowed),
            "value": value_json(&value),
            "toml": value.to_string(),
        })
    };
    let own =
        Setting::ALL.iter().map(|it| field(it.key(), it.help(), it.allowed(), it.get(settings)));
    let of_game = rules.catalogue().into_iter().filter(|rule| rule.is_in_use);
    let catalogue = json!({
        "presets": Vec::from_iter(Preset::ALL.iter().map(|it| it.name())),
        "difficulties": Vec::from_iter(Difficulty::ALL.iter().map(|it| it.name())),
        "themes": Vec::from_iter(BuiltIn::ALL.iter().map(|it| it.name())),
        "theme": BuiltIn::of(&settings.theme).map_or("own", BuiltIn::name),
        "settings": Vec::from_iter(own),
        "rules": Vec::from_iter(of_game.map(|it| field(&it.key, it.help, it.allowed, it.value))),
        "toml": tomb_io::game_toml(settings, rules),
    });
    catalogue.to_string()
}

fn allowed_json(allowed: Allowed) -> serde_json::Value {
    let number = |min: f64, max: f64, whole: bool, any: bool| json!({ "type": "number", "min": min, "max": max, "whole": whole, "any": any });
    let list =
        |length: u8, each| json!({ "type": "list", "length": length, "each": allowed_json(each) });
    match allowed {
        Allowed::Whole(min, max) => number(min.into(), max.into(), true, false),
        Allowed::WholeOrAny(min, max) => number(min.into(), max.into(), true, true),
        Allowed::Between(min, max) => number(min.into(), max.into(), false, false),
        Allowed::Real(min, max) => number(min, max, false, false),
        Allowed::Share => number(0.0, 1.0, false, false),
        Allowed::Switch => json!({ "type": "switch" }),
        Allowed::OneOf(words) => json!({ "type": "word", "words": words }),
        Allowed::Cell(reach) => list(3, Allowed::Whole(-reach, reach)),
        Allowed::Pair(each) => list(2, *each),
        Allowed::Each(each) => json!({ "type": "table", "each": allowed_json(*each) }),
        _ => json!({ "type": "text" }),
    }
}

fn value_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(number) => json!(number),
        Value::Switch(on) => json!(on),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(value_json).collect(),
        Value::Table(entries) => entries.iter().map(|(name, it)| (name, value_json(it))).collect(),
        other => json!(other.to_string()),
    }
}
