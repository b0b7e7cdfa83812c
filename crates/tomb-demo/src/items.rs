//! What items look like and are called, for the HUD and the picture alike.

use tomb_art::{Figure, Part};
use tomb_core::{Facing, Look, MaterialId, Materials, Model, Vec3};
use tomb_game::Item;

/// An item's shape, which just fits a unit cube around the origin.
pub(crate) enum Shape {
    Block(MaterialId),
    Parts(Vec<Part>),
}

impl Shape {
    pub(crate) fn of(item: Item, materials: &Materials) -> Self {
        let parts = match item {
            Item::Pickaxe => Figure::Pickaxe.parts(),
            Item::Block(id) => match materials[id].look {
                Look::Block(_) => return Self::Block(id),
                Look::Model(Model::Torch) => tomb_art::bare_torch(&materials[id]),
                _ => tomb_art::model(&materials[id], Facing::South).collect(),
            },
            _ => Vec::new(),
        };
        Self::Parts(fitted(if parts.is_empty() { Figure::Parcel.parts() } else { parts }))
    }
}

pub(crate) fn name(item: Item, materials: &Materials) -> String {
    item.name(materials).replace('_', " ")
}

/// Whether it is held by its lower end.
pub(crate) fn has_handle(item: Item, materials: &Materials) -> bool {
    match item {
        Item::Block(id) => materials[id].look == Look::Model(Model::Torch),
        _ => item == Item::Pickaxe,
    }
}

fn fitted(parts: Vec<Part>) -> Vec<Part> {
    let low = parts.iter().fold(Vec3::MAX, |low, part| low.min(part.min));
    let high = parts.iter().fold(Vec3::MIN, |high, part| high.max(part.max));
    let fit = |point: Vec3| (point - low.midpoint(high)) / (high - low).max_element();
    parts.into_iter().map(|part| part.between(fit(part.min), fit(part.max))).collect()
}
