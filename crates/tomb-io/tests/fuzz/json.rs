//! Damage to the values of a JSON file.

use serde_json::{Value, json};
use tomb_core::Stream;

pub(crate) const EXTREMES: [i64; 10] =
    [0, -1, 1, 255, -300, 65_535, 1 << 28, i32::MAX as i64, i32::MIN as i64, i64::MAX];

/// Goes down by random turns, so that a short list is damaged as often as a long one. Returns the way.
pub(crate) fn damage(value: &mut Value, stream: &mut Stream) -> String {
    let drops = stream.chance(1, 8);
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let key =
                fields.keys().nth(stream.below(fields.len() as u32) as usize).unwrap().clone();
            if drops {
                fields.remove(&key);
                return format!("/{key} dropped");
            }
            format!("/{key}{}", damage(&mut fields[&key], stream))
        }
        Value::Array(items) if !items.is_empty() => {
            // The first of a list is often special: the entrance, the light well, the buried mass.
            let index =
                if stream.chance(1, 3) { 0 } else { stream.below(items.len() as u32) as usize };
            if drops {
                let end = if stream.chance(1, 2) { items.len() } else { index + 1 };
                items.drain(index..end);
                return format!("/{index}..{end} dropped");
            }
            format!("/{index}{}", damage(&mut items[index], stream))
        }
        _ => {
            let nudged = value.as_i64().filter(|_| stream.chance(1, 4));
            let nudged = nudged.map(|number| number.saturating_add(stream.between(-40, 40).into()));
            *value = json!(nudged.unwrap_or(*stream.pick(&EXTREMES).unwrap()));
            format!(" = {value}")
        }
    }
}

/// Now and then it puts one part in the place of a like one, which gives other names and shapes too.
pub(crate) fn damage_or_graft(value: &mut Value, stream: &mut Stream) -> String {
    if stream.chance(2, 3) {
        return damage(value, stream);
    }
    let mut way = way_down(value, stream);
    way.truncate(way.len() - stream.below(way.len().min(3) as u32) as usize);
    let (mut to, mut from) = (String::new(), String::new());
    for step in way {
        // The same way, but for one step in a list.
        let list = value.pointer(&from).and_then(Value::as_array).filter(|_| from == to);
        let other = list.map(|items| stream.below(items.len() as u32).to_string());
        from += &format!("/{}", other.as_ref().unwrap_or(&step));
        to += &format!("/{step}");
    }
    let part = match value.pointer(&from).cloned().filter(|_| from != to) {
        Some(part) => part,
        None => {
            json!([true, false, "", "é\n\"", 0.5, 1e300, null])[stream.below(7) as usize].take()
        }
    };
    let damage = format!("{to} = {:.60}", part.to_string());
    *value.pointer_mut(&to).unwrap() = part;
    damage
}

/// The keys and indices that lead to some value with no parts.
fn way_down(mut value: &Value, stream: &mut Stream) -> Vec<String> {
    let mut way = Vec::new();
    loop {
        let mut index = |length: usize| stream.below(length as u32) as usize;
        let next = match value {
            Value::Object(fields) => {
                fields.iter().nth(index(fields.len())).map(|(key, it)| (key.clone(), it))
            }
            Value::Array(items) => items
                .iter()
                .enumerate()
                .nth(index(items.len()))
                .map(|(at, it)| (at.to_string(), it)),
            _ => None,
        };
        let Some((step, part)) = next else { return way };
        way.push(step);
        value = part;
    }
}
