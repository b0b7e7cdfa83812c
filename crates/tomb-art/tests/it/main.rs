//! The art's contracts.

mod looks;
mod panels;
// The engine's test worlds.
#[allow(dead_code)]
#[path = "../../../tomb-voxel/tests/it/scene.rs"]
mod scene;
