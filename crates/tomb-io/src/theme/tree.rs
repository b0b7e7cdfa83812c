//! From a theme file as someone typed it to the tree that serde reads.

use serde_json::{Map, Value as Json, json};
use tomb_core::{ThemeError, theme::Colour};
use tomb_plan::Value;

use super::assets::Assets;
use crate::{
    ReadError,
    syntax::{entry::Entry, normalise},
};

pub(super) fn of_file(root: &Entry, assets: &mut Assets) -> Result<Json, ReadError> {
    let mut tree = table(root, 0, assets)?;
    tree.remove("from");
    Ok(tree.into())
}

/// The error, at the line of the innermost of its keys that the file has.
pub(super) fn locate(root: Entry, error: &ThemeError) -> ReadError {
    let mut entry = root;
    for key in error.keys() {
        let item =
            entry.items().ok().and_then(|items| items.get(key.parse::<usize>().ok()?).copied());
        let field = || entry.entries().ok()?.into_iter().find(|entry| name(entry.key) == *key);
        let Some(inner) = item.or_else(field) else { break };
        entry = inner;
    }
    entry.error(error)
}

/// A name with a prefix is the user's, and is kept as it is.
pub(super) fn name(typed: &str) -> String {
    match normalise::canonical(typed) {
        _ if typed.contains(':') => typed.trim().to_owned(),
        american if american == "color" => "colour".to_owned(),
        canonical => canonical,
    }
}

fn table(table: &Entry, depth: usize, assets: &mut Assets) -> Result<Map<String, Json>, ReadError> {
    let (mut entries, mut tree) = (table.entries()?, Map::new());
    let mut seen = std::collections::BTreeMap::new();
    for entry in &entries {
        if let Some(first) = seen.insert(name(entry.key), entry) {
            return Err(entry.repeats(entry.key, first));
        }
    }
    // Only a prop, two tables in, has a `file`.
    let file = entries.extract_if(.., |entry| depth == 2 && entry.is("file")).next();
    if let Some(file) = file {
        if let Some(shapes) = entries.iter().find(|entry| entry.is("shapes")) {
            return Err(shapes.error("a prop takes `shapes` or a `file`, and not both"));
        } else if !table.key.contains(':') {
            let cause = "`file` is for a prop of your own, which has a prefix; a skin takes `pattern` or `model`";
            return Err(file.error(cause));
        }
        let materials = entries.extract_if(.., |entry| entry.is("materials")).next();
        tree.insert("shapes".into(), json!(assets.prop(&file, materials)?));
    }
    let mut mean = None;
    for entry in entries {
        let key = name(entry.key);
        let is_path = entry.text().is_ok_and(|text| text.contains(['.', '/', '\\']));
        let asset = match &*key {
            "pattern" | "top" if is_path => Some(assets.image(&entry)?),
            "model" | "legs" if is_path => Some(assets.model(&entry)?),
            _ => None,
        };
        mean =
            asset.map(|(_, colour)| colour).filter(|_| key == "pattern" || key == "model").or(mean);
        let value = asset
            .map_or_else(|| value(&entry, &key, depth, assets), |(name, _)| Ok(json!(name)))?;
        tree.insert(key, value);
    }
    mean.into_iter().for_each(|colour| _ = tree.entry("colour").or_insert(json!(colour)));
    Ok(tree)
}

fn value(entry: &Entry, key: &str, depth: usize, assets: &mut Assets) -> Result<Json, ReadError> {
    if entry.is_table() {
        return table(entry, depth + 1, assets).map(Json::from);
    } else if let Ok(items) = entry.items() {
        let items = items.iter().map(|item| value(item, key, depth + 1, assets));
        let list = Json::from(items.collect::<Result<Vec<_>, _>>()?);
        let colour = serde_json::from_value(list.clone()).map(Colour).ok();
        let is_numbers = matches!(key, "emission" | "from" | "to");
        return Ok(colour.filter(|_| !is_numbers).map_or(list, |colour| json!(colour)));
    }
    let number = match entry.plain_value() {
        Value::Switch(on) => return Ok(on.into()),
        Value::Number(number) if key != "word" => number,
        Value::Number(_) => return Ok(entry.as_key().into()),
        _ => {
            let text = entry.text()?;
            let number = normalise::number(text).filter(|_| text.parse::<Colour>().is_err());
            match (key, number) {
                ("word", _) => return Ok(text.into()),
                ("minecraft", _) => return Ok(text.to_lowercase().into()),
                ("round" | "on_slopes", _) => return entry.switch().map(Json::from),
                (_, None) => return Ok(name(text).into()),
                (_, Some(number)) => number,
            }
        }
    };
    match number {
        _ if !number.is_finite() => Err(entry.expected("a finite number")),
        _ if number == f64::from(number as i32) => Ok((number as i32).into()),
        _ => Ok(number.into()),
    }
}
