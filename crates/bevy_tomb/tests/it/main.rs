//! The plugin in an app with no window and no GPU.

#[cfg(feature = "render")]
mod drawing;
mod editing;
mod planning;
mod rig;
mod streaming;
