//! The game in a browser's canvas. The page has its menu, its loading bar and the pointer lock.

mod handle;
mod requests;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use requests::Request;
use serde_json::{Value, json};
use tomb_render::Quality;
use web_sys::HtmlCanvasElement;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::ActiveEventLoop,
    platform::web::WindowAttributesExtWebSys,
    window::{Window, WindowId},
};

use super::{App, Mode, resolution::Resolution, screen::Screen};
use crate::{
    platform::{Graphics, Instant, page},
    play::Pilot,
};

/// The time that a frame may spend on the first view, while the loading bar is all that moves.
const WARM_UP: Duration = Duration::from_millis(30);
/// Where on the loading bar the game's own stages end, and where the textures do.
const MARKS: [f32; 2] = [0.15, 0.7];
/// A browser may ask for frames faster than the GPU draws them. They would pile up, and seem quick.
const MOST_IN_FLIGHT: usize = 3;

struct PageApp {
    app: App<'static>,
    /// Until there is a window to make of them.
    canvas: Option<(HtmlCanvasElement, Graphics)>,
    resolution: Resolution,
    /// Each frame that the GPU has yet to finish holds a clone.
    in_flight: Arc<()>,
    /// The stage of `warm_up`, and its place on the loading bar.
    warming: Option<(&'static str, f32)>,
    /// What the page was last told.
    shown: Value,
}

impl PageApp {
    fn open_screen(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some((canvas, graphics)) = self.canvas.take() else { return Ok(()) };
        let window =
            event_loop.create_window(Window::default_attributes().with_canvas(Some(canvas)));
        let screen = Screen::new(Arc::new(window.context("cannot use the canvas")?), graphics)?;
        self.app.screen.insert(screen).window.request_redraw();
        Ok(())
    }

    /// Does a frame's worth of what other threads would do: the textures, and then the first view.
    /// Returns how far that is, or `None` once the game can be shown.
    fn warm_up(&mut self) -> Option<(&'static str, f32)> {
        let (screen, scene) = (self.app.screen.as_mut()?, &mut self.app.play.as_mut()?.scene);
        let (renderer, start) = (screen.renderer.as_mut()?, Instant::now());
        let [first, second] = MARKS;
        loop {
            let (stage, share) = match renderer.paint(1) {
                0 => {
                    // No share is known until the first stream.
                    scene.building()?;
                    scene.stream(renderer);
                    ("view", second + (1.0 - second) * scene.building()?)
                }
                left => {
                    let left = f32::from(left) / f32::from(scene.atlas.layers());
                    ("textures", second - (second - first) * left)
                }
            };
            if start.elapsed() > WARM_UP {
                // The view finds more to do as it goes, and a bar does not run backward.
                return Some((stage, self.warming.map_or(share, |last| share.max(last.1))));
            }
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &self.app.screen else { return };
        screen.window.request_redraw();
        let gpu = screen.gpu.clone();
        _ = gpu.device.poll(wgpu::PollType::Poll);
        let is_behind = Arc::strong_count(&self.in_flight) > MOST_IN_FLIGHT;
        if self.warming.is_some() {
            self.app.last_frame = Instant::now();
        } else if !is_behind || gpu.failure.get().is_some() {
            self.keep_pace();
            self.app.on_window_event(event_loop, WindowEvent::RedrawRequested);
            let frame = self.in_flight.clone();
            gpu.queue.on_submitted_work_done(move || drop(frame));
        }
        self.warming = self.warm_up();
    }

    /// Fits the scene's pixels to the time that the last frames took, unless they were asked for.
    fn keep_pace(&mut self) {
        let App { screen: Some(screen), loading: None, last_frame, args, mode, .. } = &mut self.app
        else {
            return;
        };
        let Some(renderer) = &mut screen.renderer else { return };
        if args.megapixels.is_none() && *mode != Mode::Inspector {
            let size = <[u32; 2]>::from(screen.window.inner_size()).into();
            let most = Quality::for_play(&screen.gpu, None).scene_size(size).element_product();
            let share = self.resolution.after_frame(last_frame.elapsed().as_secs_f32());
            // Rounded up, so that a share of one is every pixel.
            renderer.set_megapixels(share * (most + 1) as f32 / 1e6);
        }
    }

    /// The `State` of `platform::page`.
    fn state(&self) -> Value {
        let loading = self.app.loading.as_ref().map(|loading| loading.0.progress());
        let progress = loading.map(|(stage, share)| (stage, share * MARKS[0])).or(self.warming);
        let (Some(play), None) = (&self.app.play, progress) else {
            return json!({ "mode": "loading", "progress": progress.unwrap_or(("plan", 0.0)) });
        };
        json!({
            "mode": match self.app.mode {
                Mode::Playing => "playing",
                Mode::Paused => "paused",
                Mode::Inventory | Mode::Inspector | Mode::NewTomb => "dialog",
            },
            "pilot": match play.pilot {
                Pilot::Person => "person",
                Pilot::Bot(_) => "bot",
                Pilot::Replay(_) | Pilot::Finished | Pilot::Failed(_) => "replay",
            },
            "seed": play.scene.game.plan().seed().to_string(),
            "news": play.messages.latest,
        })
    }
}

impl ApplicationHandler<Request> for PageApp {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(error) = self.open_screen(event_loop) {
            self.app.fail(event_loop, error);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        self.app.grant(event_loop, request);
        // The page may wait for an answer that is the same as the last.
        self.shown = Value::Null;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            _ => self.app.on_window_event(event_loop, event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.app.on_device_event(event);
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        let state = self.state();
        if state != self.shown {
            let parsed = js_sys::JSON::parse(&state.to_string()).expect("it is JSON");
            page::with(|page| page.show(parsed));
            self.shown = state;
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Err(error) = &self.app.outcome {
            // One that has not begun would only replace the last that was rescued.
            if self.app.play.as_ref().is_some_and(|play| play.scene.game.steps() > 0) {
                self.app.rescue();
            }
            page::with(|page| page.fail(&format!("{error:#}")));
        }
    }
}
