//! Opens a graphics device, and turns its loss, or any other error of the driver's, into a message.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use anyhow::anyhow;
use tomb_render::Gpu;
use winit::{event_loop::ActiveEventLoop, window::Window};

use crate::platform::{Graphics, Unavailable};

pub(crate) fn for_window(
    event_loop: &ActiveEventLoop,
    window: Arc<Window>,
) -> Result<Graphics, Unavailable> {
    let display = Box::new(event_loop.owned_display_handle());
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
    let surface =
        instance.create_surface(window).map_err(|e| Unavailable::Adapter(e.to_string()))?;
    let gpu = open(&instance, Some(&surface))?;
    Ok(Graphics { instance, surface, gpu })
}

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
