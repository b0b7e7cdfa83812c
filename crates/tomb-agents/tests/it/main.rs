//! The scheduler is held against a naive one, and against the promises that both must keep.

mod bad_values;
mod cost;
mod culling;
mod naive;
mod owned;
mod pacing;
mod scenes;
mod sessions;
