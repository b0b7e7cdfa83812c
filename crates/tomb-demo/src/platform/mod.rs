//! All that is particular to a platform: its clock, threads, files, signals and devices. The rest of
//! the viewer reaches them only through here. `native` and `web` give the same names.

pub(crate) mod files;
#[cfg(not(target_family = "wasm"))]
mod native;
pub(crate) mod speakers;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;
#[cfg(target_family = "wasm")]
pub(crate) use web::*;

/// Whether this is the game in a browser.
pub(crate) const IS_PAGE: bool = cfg!(target_family = "wasm");

/// The machine cannot show what was asked for. It has an exit code of its own, so that scripts can
/// fall back on pictures.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unavailable {
    #[error("there is no display to open a window on ({0})")]
    Display(String),
    #[error("there is no usable graphics adapter ({0})")]
    Adapter(String),
}

/// A surface, and a device that can draw to it.
pub(crate) struct Graphics {
    pub(crate) instance: wgpu::Instance,
    pub(crate) surface: wgpu::Surface<'static>,
    pub(crate) gpu: tomb_render::Gpu,
}

/// Short enough to remember.
pub(crate) fn random_seed() -> tomb_core::Seed {
    (random_number() % 1_000_000).into()
}
