//! The game in a window of its own.

use std::{sync::Arc, time::Duration};

use anyhow::anyhow;
use tomb_game::Loader;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Window, WindowId},
};

use super::{App, screen::Screen};
use crate::{
    args::Args,
    platform::{Unavailable, device, display, files, output, signals, speakers},
    play::Cast,
    source::Planner,
};

const SIGNAL_CHECK: Duration = Duration::from_millis(200);

pub(crate) fn open(
    planner: Planner,
    loader: Loader,
    cast: Cast,
    args: &Args,
) -> anyhow::Result<()> {
    let event_loop = display::connect().map_err(Unavailable::Display)?;
    let speakers =
        speakers::open().inspect_err(|cause| output::note(format_args!("tomb-demo: {cause}")));
    let mut app = App::new(planner, loader, cast, args, speakers);
    let ran = display::shielded(|| Ok(event_loop.run_app(&mut app)?))
        .unwrap_or_else(|cause| Err(anyhow!("the window is gone ({cause})")));
    // After a panic of winit's, the loop has not said that it ends.
    app.save_recording();
    if app.outcome.is_err() || ran.is_err() {
        app.rescue();
    }
    app.outcome.and(ran).and(app.recorded.unwrap_or(Ok(())))
}

impl App<'_> {
    fn open_screen(&self, event_loop: &ActiveEventLoop) -> Result<Screen, Unavailable> {
        let size = LogicalSize::new(self.args.size.x, self.args.size.y);
        let window = event_loop
            .create_window(Window::default_attributes().with_title("tomb").with_inner_size(size));
        let window = Arc::new(window.map_err(|error| Unavailable::Display(error.to_string()))?);
        Screen::new(window.clone(), device::for_window(event_loop, window)?)
    }

    /// Whatever has ended the viewer, its recording is written, once.
    fn save_recording(&mut self) {
        if let (Some(play), None) = (&self.play, &self.recorded) {
            self.recorded =
                Some(files::save_recording(&play.scene.game, self.args.record.as_deref()));
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() {
            return;
        }
        match self.open_screen(event_loop) {
            Ok(screen) => self.screen.insert(screen).window.request_redraw(),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.on_window_event(event_loop, event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.on_device_event(event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if signals::is_interrupted() {
            event_loop.exit();
        }
        // A hidden window may get no frames, and must still notice Ctrl-C in its terminal.
        event_loop.set_control_flow(ControlFlow::wait_duration(SIGNAL_CHECK));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS, Cmd+Q ends the process as soon as this returns.
        self.save_recording();
        // The surface has to go before the display that it belongs to.
        self.screen = None;
    }
}
