//! Tombs from random settings and seeds, judged on their carved voxels.

mod desert;
mod determinism;
mod extremes;
mod features;
mod foundation;
mod gates;
mod hills;
mod links;
mod loot;
mod monuments;
mod occlusion;
mod playable;
mod random_rooms;
mod refused_rooms;
mod rooms;
mod search;
mod settings;
mod tombs;
mod underworld;
mod variety;
