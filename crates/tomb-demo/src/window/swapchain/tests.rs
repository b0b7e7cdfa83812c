//! X has no window of size zero and loses no surface, so the test stands in for it in saying so.

use std::{io::Write, process::Command};

use tomb_render::{attachment, begin_pass};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::x11::EventLoopBuilderExtX11,
    window::WindowId,
};

use super::*;
use crate::{platform::device, skip::skip};

const SIZE: PhysicalSize<u32> = PhysicalSize::new(64, 48);

#[test]
fn frames_go_on_after_a_size_of_zero_or_a_lost_surface() {
    // winit finds its display in the environment, so this takes a process of its own.
    let mut test = Command::new("xvfb-run");
    test.arg("--auto-servernum").arg(std::env::current_exe().unwrap());
    match test.args(["--ignored", "mishaps_on_a_display"]).output() {
        Ok(output) => {
            let is_passed = String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed");
            assert!(output.status.success() && is_passed, "{output:?}");
            std::io::stderr().write_all(&output.stderr).unwrap();
        }
        Err(error) => skip(&format!("no xvfb-run: {error}")),
    }
}

#[test]
#[ignore = "needs a display, which the test above gives it"]
fn mishaps_on_a_display() {
    let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    event_loop.run_app(&mut Mishaps).unwrap();
}

struct Mishaps;

impl ApplicationHandler for Mishaps {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = event_loop.create_window(Window::default_attributes().with_inner_size(SIZE));
        let window = Arc::new(window.unwrap());
        let graphics = device::for_window(event_loop, window.clone());
        match graphics.and_then(|graphics| Swapchain::new(window, graphics)) {
            Ok((mut swapchain, gpu)) => {
                device::guard(&gpu, || suffer(&mut swapchain, &gpu)).unwrap()
            }
            Err(error) => skip(&error.to_string()),
        }
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn suffer(swapchain: &mut Swapchain, gpu: &Gpu) -> anyhow::Result<()> {
    use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout, Validation};
    for size in [[0, 0], [0, SIZE.height], [SIZE.width, 0]] {
        assert!(swapchain.next(&gpu.device, size.into())?.is_none());
        show_frame(swapchain, gpu)?;
    }
    for answer in [Lost, Outdated, Timeout, Occluded, Lost] {
        assert!(swapchain.accept(answer)?.is_none());
        show_frame(swapchain, gpu)?;
    }
    assert!(swapchain.accept(Validation).is_err_and(|error| error.to_string().contains("refused")));
    Ok(())
}

fn show_frame(swapchain: &mut Swapchain, gpu: &Gpu) -> anyhow::Result<()> {
    let frame = swapchain.next(&gpu.device, SIZE)?.context("no frame came")?;
    assert_eq!([frame.texture.width(), frame.texture.height()], [SIZE.width, SIZE.height]);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let view = frame.texture.create_view(&Default::default());
    begin_pass(&mut encoder, Some(attachment(&view, false)), None);
    gpu.queue.submit([encoder.finish()]);
    gpu.queue.present(frame);
    Ok(())
}
