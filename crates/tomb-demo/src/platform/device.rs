//! Opens a graphics device, and turns its loss, or any other error of the driver's, into a message.

use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;
use tomb_render::Gpu;

use super::Unavailable;

pub(crate) fn open(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<Gpu, Unavailable> {
    let gpu = pollster::block_on(Gpu::new(instance, surface));
    let gpu = gpu.map_err(|cause| Unavailable::Adapter(cause.to_string()))?;
    // wgpu and egui panic on a device that has failed, which would bury the cause.
    let (hook, failure) = (panic::take_hook(), gpu.failure.clone());
    panic::set_hook(Box::new(move |panic| {
        if failure.get().is_none() {
            hook(panic);
        }
    }));
    Ok(gpu)
}

/// Does some drawing. If the device has failed by its end, that is the error.
pub(crate) fn guard<T>(gpu: &Gpu, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    match gpu.failure.get() {
        Some(failure) => Err(anyhow!("{failure}")),
        None => outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)),
    }
}
