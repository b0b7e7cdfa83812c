//! Turns a lost device, or any other error of the driver's, into a plain message.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

use anyhow::anyhow;

/// The first thing that went wrong on a device. Nothing can be drawn on it after that.
#[derive(Clone)]
pub(crate) struct Watch(Arc<OnceLock<String>>);

impl Watch {
    pub(super) fn over(device: &wgpu::Device) -> Self {
        let trouble = Arc::new(OnceLock::new());
        let [lost, failed, known] = [(); 3].map(|()| trouble.clone());
        device.set_device_lost_callback(move |reason, detail| {
            let cause = if detail.is_empty() { format!("{reason:?}") } else { detail };
            _ = lost.set(format!("the graphics device was lost ({cause})"));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = failed.set(format!("the graphics driver failed: {}", error.to_string().trim()));
        }));
        // wgpu and egui panic on a device that has failed, which would bury the cause.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if known.get().is_none() {
                hook(panic);
            }
        }));
        Self(trouble)
    }

    /// Does some drawing. If the device has failed by its end, that is the error.
    pub(crate) fn run<T>(&self, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        match self.0.get() {
            Some(trouble) => Err(anyhow!("{trouble}")),
            None => outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)),
        }
    }
}
