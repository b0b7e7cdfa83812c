//! Which material each colour of a map stands for.

use std::collections::BTreeMap;

use tomb_core::{Material, MaterialError, MaterialId, Materials, Pattern};

use super::entry::Entry;
use crate::import::{document::Document, error::ReadError, keys, vox::Map};

/// A key of the `materials` table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Slot(u8),
    Colour([u8; 3]),
}

/// The ids are those of [`tomb_plan::materials`].
#[derive(Default)]
pub(super) struct Mapping(BTreeMap<Paint, MaterialId>);

impl Mapping {
    pub(super) fn read(table: &Entry, map: &Map) -> Result<Self, ReadError> {
        let materials = tomb_plan::materials();
        let (mut mapping, mut given) = (Self::default(), BTreeMap::new());
        for entry in table.entries()? {
            let paint = paint_of(entry.key, map).map_err(|cause| entry.error(cause))?;
            if let Some(first) = given.insert(paint, entry) {
                return Err(entry.repeats(&first));
            }
            let id = material_named(entry.text()?, &materials).map_err(|it| entry.error(it))?;
            mapping.0.insert(paint, id);
        }
        Ok(mapping)
    }

    /// The tomb's materials with one more for each unmapped colour in use, and each slot's id.
    pub(super) fn materials(
        &self,
        map: &Map,
    ) -> Result<(Materials, [MaterialId; 256]), MaterialError> {
        let mut is_used = [false; 256];
        map.voxels().for_each(|(_, slot)| is_used[usize::from(slot)] = true);
        let (mut materials, mut ids) = (tomb_plan::materials(), [MaterialId::UNTOUCHED; 256]);
        for slot in (1..=u8::MAX).filter(|&slot| is_used[usize::from(slot)]) {
            let colour = map.colours[usize::from(slot)];
            // An index is the more exact, so it wins over a colour.
            let mapped = self.0.get(&Paint::Slot(slot)).or(self.0.get(&Paint::Colour(colour)));
            ids[usize::from(slot)] = match mapped {
                Some(&id) => id,
                None => materials.add(plain(colour))?,
            };
        }
        Ok((materials, ids))
    }
}

/// TOML takes `#c2986c = "gold"` for a comment, so the line would do nothing and say nothing.
pub(super) fn check_quotes(document: &Document) -> Result<(), ReadError> {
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
            keys::shortened(key)
        )),
    }
}

fn material_named(name: &str, materials: &Materials) -> Result<MaterialId, String> {
    let wanted = keys::shortened(&keys::canonical(name));
    materials.id(&wanted).ok_or_else(|| {
        let likeness = |name: &str| strsim::jaro_winkler(&wanted, name);
        let names = materials.iter().map(|(_, material)| &*material.name);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        format!("unknown material `{}`; the nearest is `{nearest}`", keys::shortened(name))
    })
}

fn colour_of(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some(colour)
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
