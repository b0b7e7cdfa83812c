//! The art's contracts.

mod looks;
mod panels;
mod themes;
mod variants;
// The engine's test worlds.
#[allow(dead_code)]
#[path = "../../../tomb-voxel/tests/it/scene.rs"]
mod scene;

use tomb_art::{Atlas, Variant};
use tomb_core::{Material, Materials, Theme};

/// How a material is drawn when no theme speaks of it.
fn drawn(material: Material) -> Variant {
    let mut table = Materials::new();
    let id = table.add(material).unwrap();
    Atlas::new(&table, &Theme::default()).variants(id)[0].clone()
}
