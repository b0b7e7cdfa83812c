//! Each fast path is held against a slow, obvious one, on random scenes from fixed seeds.

mod carving;
mod colliding;
mod editing;
mod extremes;
mod host_arrays;
mod lighting;
mod meshing;
mod occlusion;
mod queries;
mod scene;
mod streaming;
