//! What items look like and are called, for the HUD and the picture alike.

use tomb_art::Part;
use tomb_core::{Look, MaterialId, Vec3};
use tomb_game::Item;

use crate::scene::Scene;

/// An item's shape, which just fits a unit cube around the origin.
pub(crate) enum Shape {
    Block(MaterialId),
    Parts(Vec<Part>),
}

impl Shape {
    pub(crate) fn of(item: Item, Scene { game, atlas, .. }: &Scene) -> Self {
        let figure = |name: &str| atlas.item(name).map_or(Vec::new(), |figure| figure.body.clone());
        let parts = match item {
            Item::Block(id) if matches!(atlas.materials()[id].look, Look::Block(_)) => {
                return Self::Block(id);
            }
            Item::Block(id) => atlas.variants(id)[0].loose_parts(),
            _ => game.item_settings(item).map_or(Vec::new(), |it| figure(&it.look)),
        };
        Self::Parts(fitted(if parts.is_empty() { figure("parcel") } else { parts }))
    }
}

pub(crate) fn name(item: Item, Scene { game, atlas, .. }: &Scene) -> String {
    let title = game.item_settings(item).map(|it| it.title.clone()).filter(|it| !it.is_empty());
    title.unwrap_or_else(|| atlas.word(item.name(atlas.materials())))
}

/// Whether it is held by its lower end.
pub(crate) fn has_handle(item: Item, Scene { game, atlas, .. }: &Scene) -> bool {
    match item {
        Item::Block(id) => atlas.variants(id)[0].is_mounted(),
        _ => game.item_settings(item).is_some_and(|it| it.tool.is_some()),
    }
}

fn fitted(parts: Vec<Part>) -> Vec<Part> {
    let low = parts.iter().fold(Vec3::MAX, |low, part| low.min(part.min));
    let high = parts.iter().fold(Vec3::MIN, |high, part| high.max(part.max));
    let fit = |point: Vec3| (point - low.midpoint(high)) / (high - low).max_element();
    parts.into_iter().map(|part| part.between(fit(part.min), fit(part.max))).collect()
}
