//! A JSON value of any type that cannot be large. Read whole, a list of digits takes forty times its
//! length in memory.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

const MOST_ITEMS: usize = 16;
const MOST_ENTRIES: usize = 256;

/// One value, or a short list or table of them.
#[derive(Default)]
pub(super) struct Short(pub(super) Value);

impl<'de> Deserialize<'de> for Short {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Reading { is_item: false }.deserialize(input).map(Self)
    }
}

struct Reading {
    is_item: bool,
}

impl<'de> DeserializeSeed<'de> for Reading {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

macro_rules! as_they_are {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Reading {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a text, true or false, or a short list or table of those")
    }

    as_they_are!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Value, A::Error> {
        let mut entries = serde_json::Map::new();
        while let Some(name) = table.next_key::<String>()? {
            if self.is_item || entries.len() == MOST_ENTRIES || entries.contains_key(&name) {
                let cause = format_args!(
                    "a table has up to {MOST_ENTRIES} different names, and no table in it"
                );
                return Err(Error::custom(cause));
            }
            entries.insert(name, table.next_value_seed(Self { is_item: true })?);
        }
        Ok(entries.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        if self.is_item {
            return Err(Error::custom("a list within a list or a table is not a setting's value"));
        }
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Self { is_item: true })? {
            if items.len() == MOST_ITEMS {
                return Err(Error::custom(format_args!("the list has over {MOST_ITEMS} items")));
            }
            items.push(item);
        }
        Ok(items.into())
    }
}
