//! Opens WebGPU or else WebGL2, and turns the device's loss into a message.

use anyhow::anyhow;
use tomb_render::Gpu;
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, Instance, InstanceDescriptor, SurfaceTarget};

use crate::platform::{Graphics, output};

pub(crate) async fn for_canvas(canvas: &HtmlCanvasElement) -> anyhow::Result<Graphics> {
    let no_webgpu = match webgpu(canvas).await {
        Ok(graphics) => return Ok(graphics),
        Err(cause) => cause,
    };
    webgl2(canvas).await.map_err(|no_webgl2| {
        output::note(format_args!("WebGPU: {no_webgpu}\nWebGL2: {no_webgl2}"));
        anyhow!(
            "The game needs WebGPU or WebGL2, and this browser gives it neither. Switch on \
            hardware acceleration in the browser's settings, or try another browser."
        )
    })
}

async fn webgpu(canvas: &HtmlCanvasElement) -> anyhow::Result<Graphics> {
    anyhow::ensure!(wgpu::util::is_browser_webgpu_supported().await, "there is no adapter");
    let instance = instance(Backends::BROWSER_WEBGPU);
    // The device first: a canvas that has tried WebGPU can no longer have WebGL2.
    let gpu = Gpu::new(&instance, None).await?;
    let surface = instance.create_surface(SurfaceTarget::Canvas(canvas.clone()))?;
    Ok(Graphics { instance, surface, gpu })
}

async fn webgl2(canvas: &HtmlCanvasElement) -> anyhow::Result<Graphics> {
    let instance = instance(Backends::GL);
    let surface = instance.create_surface(SurfaceTarget::Canvas(canvas.clone()))?;
    let gpu = Gpu::new(&instance, Some(&surface)).await?;
    Ok(Graphics { instance, surface, gpu })
}

fn instance(backends: Backends) -> Instance {
    Instance::new(InstanceDescriptor {
        backends,
        ..InstanceDescriptor::new_without_display_handle()
    })
}

/// Does some drawing, unless the device has failed. A panic on it could not be caught.
pub(crate) fn guard<T>(gpu: &Gpu, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    gpu.failure.get().map_or_else(work, |failure| Err(anyhow!("{failure}")))
}
