//! Which slot of the palette each material gets.

use std::io;

use tomb_art::{Atlas, Finish};
use tomb_core::{Look, Material, MaterialId};

use super::chunks::{chunk, dictionary, numbers};
use crate::export::too_large::Limit;

const SLOTS: Limit = Limit { format: "vox", unit: "materials", most: 255 };

pub(super) struct Palette<'a> {
    atlas: &'a Atlas,
    /// Each material's first variant, by id, and then all other variants.
    entries: Vec<Entry>,
    /// By material id, where its second variant is.
    seconds: Vec<usize>,
}

struct Entry {
    material: MaterialId,
    variant: usize,
    is_used: bool,
    slot: Option<u8>,
}

impl<'a> Palette<'a> {
    pub(super) fn new(atlas: &'a Atlas) -> Self {
        let entry = |material, variant| Entry { material, variant, is_used: false, slot: None };
        let ids = || atlas.materials().iter().map(|(id, _)| id);
        let (mut entries, mut seconds) = (Vec::from_iter(ids().map(|id| entry(id, 0))), Vec::new());
        for id in ids() {
            seconds.push(entries.len());
            entries.extend((1..atlas.variants(id).len()).map(|variant| entry(id, variant)));
        }
        Self { atlas, entries, seconds }
    }

    fn index(&self, id: MaterialId, variant: usize) -> usize {
        let id = usize::from(id.index());
        if variant == 0 { id } else { self.seconds[id] + variant - 1 }
    }

    pub(super) fn note(&mut self, id: MaterialId, variant: usize) {
        let index = self.index(id, variant);
        self.entries[index].is_used = true;
    }

    /// A material's slot is its id wherever all that are in use fit so. Then a slot means the same in
    /// every tomb, and the materials that are not in use are there to paint with.
    pub(super) fn assign(&mut self) -> io::Result<()> {
        SLOTS.check(self.entries.iter().filter(|entry| entry.is_used).count() as u64)?;
        let (is_packed, mut free) =
            (self.entries.iter().skip(256).any(|entry| entry.is_used), 1..=u8::MAX);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let is_seen = self.atlas.materials()[entry.material].look != Look::Invisible;
            entry.slot = match is_packed {
                true => entry.is_used.then(|| free.next()).flatten(),
                false => u8::try_from(index).ok().filter(|_| is_seen),
            };
        }
        Ok(())
    }

    pub(super) fn slot(&self, id: MaterialId, variant: usize) -> Option<u8> {
        self.entries[self.index(id, variant)].slot
    }

    /// The colours, and how the editor's renderer treats them.
    pub(super) fn chunks(&self) -> Vec<u8> {
        let (mut colours, mut finishes) = ([[0, 0, 0, u8::MAX]; 256], Vec::new());
        for &Entry { material, variant, slot, .. } in &self.entries {
            let (Some(slot), variant) = (slot, &self.atlas.variants(material)[variant]) else {
                continue;
            };
            colours[usize::from(slot) - 1][..3].copy_from_slice(&variant.colour);
            finishes.extend(
                finish(slot, &self.atlas.materials()[material], variant.finish).unwrap_or_default(),
            );
        }
        [chunk(b"RGBA", &[colours.concat()]), finishes].concat()
    }
}

fn finish(slot: u8, material: &Material, finish: Finish) -> Option<Vec<u8>> {
    let (metal, roughness, glow) = (
        finish.metallic(),
        finish.roughness(),
        tomb_art::brightness(material.emission).max_element(),
    );
    let (kind, key, weight) = if material.opacity < u8::MAX {
        ("_glass", "_trans", 1.0 - f32::from(material.opacity) / 255.0)
    } else if glow > 0.0 {
        ("_emit", "_emit", glow)
    } else {
        (metal > 0.0).then_some(("_metal", "_metal", metal))?
    };
    let [weight, roughness] = [weight, roughness].map(|number| format!("{number:.2}"));
    // Older versions of the editor read `_weight`, and newer ones a key for each type.
    let pairs = [("_type", kind), ("_weight", &weight), (key, &weight), ("_rough", &roughness)];
    Some(chunk(b"MATL", &[numbers(&[slot.into()]), dictionary(&pairs)]))
}
