//! Which slot of the palette each material gets.

use std::io;

use tomb_art::Finish;
use tomb_core::{Look, Material, MaterialId, Materials};

use super::chunks::{chunk, dictionary, numbers};
use crate::export::{emission::glow, too_large::Limit};

const SLOTS: Limit = Limit { format: "vox", unit: "materials", most: 255 };

pub(super) struct Palette<'a> {
    materials: &'a Materials,
    /// By material id.
    slots: Vec<Option<u8>>,
}

impl<'a> Palette<'a> {
    /// A material's slot is its id wherever all that are in use fit so. Then a slot means the same in
    /// every tomb, and the materials that are not in use are there to paint with.
    pub(super) fn new(materials: &'a Materials, in_use: &[bool]) -> io::Result<Self> {
        SLOTS.check(in_use.iter().filter(|&&used| used).count() as u64)?;
        let slots = if in_use.iter().skip(256).any(|&used| used) {
            let mut free = 1..=u8::MAX;
            in_use.iter().map(|used| used.then(|| free.next()).flatten()).collect()
        } else {
            let slot = |(id, material): (MaterialId, &Material)| {
                u8::try_from(id.index()).ok().filter(|_| material.look != Look::Invisible)
            };
            materials.iter().map(slot).collect()
        };
        Ok(Self { materials, slots })
    }

    pub(super) fn slot(&self, id: MaterialId) -> Option<u8> {
        self.slots[usize::from(id.index())]
    }

    /// The colours, and how the editor's renderer treats them.
    pub(super) fn chunks(&self) -> Vec<u8> {
        let (mut colours, mut finishes) = ([[0, 0, 0, u8::MAX]; 256], Vec::new());
        for (id, material) in self.materials.iter() {
            if let Some(slot) = self.slot(id) {
                colours[usize::from(slot) - 1][..3].copy_from_slice(&material.colour);
                finishes.extend(finish(slot, material).unwrap_or_default());
            }
        }
        [chunk(b"RGBA", &[colours.concat()]), finishes].concat()
    }
}

fn finish(slot: u8, material: &Material) -> Option<Vec<u8>> {
    let finish = Finish::of_block(material);
    let (metal, roughness, glow) = (finish.metallic(), finish.roughness(), glow(material));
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
