//! Which material each colour of a map stands for.

use std::collections::BTreeMap;

use tomb_core::{Material, MaterialError, MaterialId, Materials, Pattern, theme::Colour};

use super::Map;
use crate::syntax::normalise;
use crate::{
    ReadError,
    syntax::{document::Document, entry::Entry},
};

/// A palette index or a colour, as a file gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Slot(u8),
    Colour([u8; 3]),
}

impl Paint {
    fn colour(self, map: &Map) -> [u8; 3] {
        match self {
            Self::Slot(slot) => map.colours[usize::from(slot)],
            Self::Colour(colour) => colour,
        }
    }
}

/// What some colours stand for, each with the entry that says so.
pub(crate) struct Paints<'a, T>(BTreeMap<Paint, (Entry<'a>, T)>);

impl<T> Default for Paints<'_, T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'a, T> Paints<'a, T> {
    /// Returns the slots in use that the key names.
    pub(crate) fn add(
        &mut self,
        key: &str,
        entry: Entry<'a>,
        meaning: T,
        map: &Map,
    ) -> Result<Vec<u8>, ReadError> {
        let paint = paint_of(key, map).map_err(|cause| entry.error(cause))?;
        if let Some((first, _)) = self.0.insert(paint, (entry, meaning)) {
            return Err(entry.repeats(key, &first));
        }
        Ok(map.slots_in_use().filter(|&slot| paints_of(slot, map).contains(&paint)).collect())
    }

    pub(crate) fn get(&self, map: &Map, slot: u8) -> Option<&T> {
        paints_of(slot, map).iter().find_map(|paint| self.0.get(paint)).map(|(_, meaning)| meaning)
    }
}

/// An index is the more exact, so it wins over a colour.
fn paints_of(slot: u8, map: &Map) -> [Paint; 2] {
    [Paint::Slot(slot), Paint::Colour(Paint::Slot(slot).colour(map))]
}

/// A `materials` table.
pub(crate) struct Mapping<'a> {
    /// The tomb's, and after them those that the table makes.
    materials: Materials,
    ids: Paints<'a, MaterialId>,
}

impl Default for Mapping<'_> {
    fn default() -> Self {
        Self { materials: tomb_plan::materials(), ids: Paints::default() }
    }
}

impl<'a> Mapping<'a> {
    pub(crate) fn read(table: &Entry<'a>, map: &Map) -> Result<Self, ReadError> {
        let mut mapping = Self::default();
        for entry in table.entries()? {
            let colour = paint_of(entry.key, map).map_err(|cause| entry.error(cause))?.colour(map);
            let id = match entry.is_table() {
                true => mapping.add_own(&entry, colour)?,
                false => material_named(&entry, &mapping.materials)?,
            };
            mapping.ids.add(entry.key, entry, id, map)?;
        }
        Ok(mapping)
    }

    /// `{ name = "mygame:ice", like = "faience" }` is that material of the tomb's, in this colour.
    fn add_own(&mut self, entry: &Entry, colour: [u8; 3]) -> Result<MaterialId, ReadError> {
        let [name, like] = entry.fields(["name", "like"])?;
        let name = name.ok_or_else(|| entry.error("this material lacks its `name`"))?;
        let mut material = match like {
            Some(like) => self.materials[material_named(&like, &self.materials)?].clone(),
            None => plain(colour),
        };
        (material.name, material.colour) = (name.text()?.to_owned(), colour);
        material.role = tomb_core::Role::None;
        if !material.name.contains(':') {
            return Err(name.expected("a name with a prefix, such as \"mygame:ice\""));
        }
        self.materials.add(material).map_err(|cause| entry.error(cause))
    }

    pub(crate) fn maps(&self, map: &Map, slot: u8) -> bool {
        self.ids.get(map, slot).is_some()
    }

    /// Its materials with one more for each unmapped colour in use, and each slot's id. A slot that
    /// is skipped gets neither.
    pub(crate) fn materials(
        &self,
        map: &Map,
        skips: impl Fn(u8) -> bool,
    ) -> Result<(Materials, [MaterialId; 256]), MaterialError> {
        let (mut materials, mut ids) = (self.materials.clone(), [MaterialId::UNTOUCHED; 256]);
        for slot in map.slots_in_use().filter(|&slot| !skips(slot)) {
            ids[usize::from(slot)] = match self.ids.get(map, slot) {
                Some(&id) => id,
                None => materials.add(plain(map.colours[usize::from(slot)]))?,
            };
        }
        Ok((materials, ids))
    }
}

/// TOML takes `#c2986c = "gold"` for a comment, so the line would do nothing and say nothing.
pub(crate) fn check_quotes(document: &Document) -> Result<(), ReadError> {
    let is_unquoted = |line: &str| {
        let key = line.split_once('=').map_or("", |(key, _)| key.trim());
        key.starts_with('#') && colour_of(key).is_some()
    };
    let cause =
        "put the colour in quotes, as in `\"#c2986c\" = ...`; without, `#` starts a comment";
    document.find_line(is_unquoted).map_or(Ok(()), |place| Err(place.error(cause)))
}

/// Named by colour and not by slot, so that the name outlasts a reordered palette.
fn plain(colour: [u8; 3]) -> Material {
    Material::solid(format!("vox:{}", hex(colour))).with_pattern(Pattern::Plain, colour)
}

fn paint_of(key: &str, map: &Map) -> Result<Paint, String> {
    let (key, palette) = (key.trim(), &map.colours[1..]);
    match (colour_of(key), key.parse::<u8>()) {
        (Some(colour), _) if palette.contains(&colour) => Ok(Paint::Colour(colour)),
        (Some(colour), _) => {
            let distance = |other: &&[u8; 3]| -> u32 {
                other.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let nearest = hex(*palette.iter().min_by_key(distance).unwrap_or(&colour));
            Err(format!("the map's palette has no `{key}`; the nearest colour is `#{nearest}`"))
        }
        (None, Ok(index @ 1..)) => Ok(Paint::Slot(map.slots[usize::from(index)])),
        _ => Err(format!(
            "`{}` is neither a palette index from 1 to 255 nor a colour such as \"#c2986c\"",
            normalise::shortened(key)
        )),
    }
}

fn material_named(entry: &Entry, materials: &Materials) -> Result<MaterialId, ReadError> {
    let name = entry.text()?;
    let wanted = normalise::shortened(&normalise::canonical(name));
    materials.id(name).or_else(|| materials.id(&wanted)).ok_or_else(|| {
        let likeness = |name: &str| strsim::jaro_winkler(&wanted, name);
        let names = materials.iter().map(|(_, material)| &*material.name);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        let name = normalise::shortened(name);
        entry.error(format_args!("unknown material `{name}`; the nearest is `{nearest}`"))
    })
}

fn colour_of(text: &str) -> Option<[u8; 3]> {
    text.parse().ok().map(|Colour(colour)| colour)
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
