use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};
use tomb_core::MarkerKind;

use super::names::named;

/// A name of ours, or one of the user's as `{"destination": name}` or `{"point": name}`.
pub(super) struct KindRecord(pub(super) MarkerKind);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OwnRecord {
    Destination(String),
    Point(String),
}

impl Serialize for KindRecord {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let name = self.0.name();
        match self.0 {
            MarkerKind::Destination(_) => OwnRecord::Destination(name.into()).serialize(out),
            MarkerKind::Point(_) => OwnRecord::Point(name.into()).serialize(out),
            _ => out.serialize_str(name),
        }
    }
}

impl<'de> Deserialize<'de> for KindRecord {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(KindVisitor).map(Self)
    }
}

struct KindVisitor;

impl<'de> Visitor<'de> for KindVisitor {
    type Value = MarkerKind;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a kind of marker")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<MarkerKind, E> {
        named(name, "kind of marker", MarkerKind::ALL, MarkerKind::name)
    }

    fn visit_map<A: MapAccess<'de>>(self, entry: A) -> Result<MarkerKind, A::Error> {
        let kind = match OwnRecord::deserialize(MapAccessDeserializer::new(entry))? {
            OwnRecord::Destination(name) => name.parse().map(MarkerKind::Destination),
            OwnRecord::Point(name) => name.parse().map(MarkerKind::Point),
        };
        kind.map_err(Error::custom)
    }
}
