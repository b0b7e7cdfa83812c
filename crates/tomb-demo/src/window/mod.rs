//! The window and its events.

mod controls;
mod hud;
mod loading;
mod play;
mod screen;

use std::{
    io::Write,
    panic,
    time::{Duration, Instant},
};

use loading::{Loading, Outcome};
use play::Play;
use screen::Screen;
use tomb_core::Materials;
use tomb_game::Loader;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, PhysicalKey},
    window::{CursorGrabMode, Window, WindowId},
};

use crate::{Unavailable, args::Args, scene::Scene, source::Source, views::View};

/// How long to rest when there is no frame to wait for, as when the window is minimised.
const IDLE: Duration = Duration::from_millis(20);

pub(crate) fn open(source: Source, loader: Loader, args: &Args) -> anyhow::Result<()> {
    let event_loop = connect().map_err(Unavailable::Display)?;
    let mut app = App {
        args,
        source,
        materials: loader.materials().clone(),
        loading: Some(Loading::Building(Box::new(loader))),
        play: None,
        first_view: args.view,
        paused: false,
        screen: None,
        has_mouse: false,
        last_frame: Instant::now(),
        last_trace: String::new(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.outcome
}

/// winit panics when one of the system's libraries is missing, which is no fault of this program's.
fn connect() -> Result<EventLoop<()>, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    match connected {
        Ok(Ok(event_loop)) => Ok(event_loop),
        // The message starts with a place in winit's source.
        Ok(Err(error)) => Err(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()),
        Err(panic) => {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(text.unwrap_or("a system library is missing").to_owned())
        }
    }
}

struct App<'a> {
    args: &'a Args,
    source: Source,
    /// Every game of one source has the same.
    materials: Materials,
    /// There is always one of these two.
    loading: Option<Loading>,
    play: Option<Play>,
    first_view: Option<View>,
    paused: bool,
    screen: Option<Screen>,
    has_mouse: bool,
    last_frame: Instant,
    last_trace: String,
    outcome: anyhow::Result<()>,
}

impl App<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: impl Into<anyhow::Error>) {
        self.outcome = Err(error.into());
        event_loop.exit();
    }

    fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if let Some(play) = &mut self.play {
            play.paused = paused;
            play.controls.release_all();
        }
        let Some(Screen { window, .. }) = &self.screen else { return };
        // Each platform has only one of the two ways to hold the pointer.
        let modes: &[_] = if paused {
            &[CursorGrabMode::None]
        } else {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        };
        self.has_mouse = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && !paused;
        window.set_cursor_visible(!self.has_mouse);
    }

    fn key(&mut self, event_loop: &ActiveEventLoop, key: KeyCode, pressed: bool) {
        match (key, &mut self.play) {
            (KeyCode::Escape, _) if pressed => self.set_paused(!self.paused),
            (KeyCode::KeyQ, _) if pressed && self.paused => event_loop.exit(),
            (KeyCode::KeyN, Some(_)) if pressed && !self.paused => {
                (self.play, self.loading) =
                    (None, Some(Loading::another_seed(self.source.clone())));
            }
            (_, Some(play)) if !self.paused => {
                play.controls.key(key, pressed);
                if pressed {
                    play.key_pressed(key);
                }
            }
            _ => {}
        }
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        let (was_drawn, trace) = match (&mut self.play, &self.loading) {
            (Some(play), _) => {
                play.advance(seconds);
                play.scene.stream(&mut screen.renderer);
                (screen.draw(play)?, self.args.trace.then(|| play.trace()))
            }
            (None, loading) => {
                let progress = loading.as_ref().map_or(("done", 1.0), Loading::progress);
                let trace = serde_json::json!({ "loading": progress.0 }).to_string();
                (screen.draw_loading(progress)?, self.args.trace.then_some(trace))
            }
        };
        if !was_drawn {
            std::thread::sleep(IDLE);
        }
        screen.window.request_redraw();
        if let Some(trace) = trace.filter(|it| *it != self.last_trace) {
            writeln!(std::io::stdout(), "{trace}")?;
            self.last_trace = trace;
        }
        self.load_on()
    }

    fn load_on(&mut self) -> anyhow::Result<()> {
        match self.loading.take().map(Loading::advance).transpose()? {
            Some(Outcome::Pending(loading)) => self.loading = Some(loading),
            Some(Outcome::Ready(game)) => {
                let mut scene = Scene::new(*game, self.args);
                let flying =
                    self.first_view.take().map_or(Ok(false), |view| scene.jump_to(view))?;
                self.play.insert(Play::new(scene, flying, self.args.counts)).paused = self.paused;
                self.screen.iter_mut().for_each(|screen| screen.renderer.clear());
            }
            None => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() {
            return;
        }
        let size = LogicalSize::new(self.args.size.x, self.args.size.y);
        let window = event_loop
            .create_window(Window::default_attributes().with_title("tomb").with_inner_size(size));
        let window = window.map_err(|error| Unavailable::Display(error.to_string()));
        match window.and_then(|window| Screen::new(event_loop, window, &self.materials)) {
            Ok(screen) => self.screen.insert(screen).window.request_redraw(),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(screen) = &mut self.screen {
            let _ = screen.egui.on_window_event(&screen.window, &event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(true) => self.set_paused(self.paused),
            // Some platforms open a window by saying that it has no focus. That is no reason to pause.
            WindowEvent::Focused(false) if self.has_mouse => self.set_paused(true),
            WindowEvent::Focused(false) => {
                self.play.iter_mut().for_each(|play| play.controls.release_all())
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.key(event_loop, key, state.is_pressed()),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                // The click that ends a pause or takes the pointer does not also mine.
                let before = (self.paused, self.has_mouse);
                if state.is_pressed() && !self.has_mouse {
                    self.set_paused(false);
                }
                let mines = state.is_pressed() && before == (false, self.has_mouse);
                self.play.iter_mut().for_each(|play| play.controls.button(mines));
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.frame() {
                    self.fail(event_loop, error);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.has_mouse
            && let Some(play) = &mut self.play
        {
            play.controls.mouse_moved(right as f32, down as f32);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface has to go before the display that it belongs to.
        self.screen = None;
    }
}
