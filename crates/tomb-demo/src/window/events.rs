//! The window's events, and what the mouse does.

use anyhow::anyhow;
use winit::{
    event::{DeviceEvent, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    event_loop::ActiveEventLoop,
    keyboard::PhysicalKey,
};

use super::{App, Mode};
use crate::{platform::device, play::Action};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

impl App<'_> {
    pub(super) fn fail(&mut self, event_loop: &ActiveEventLoop, error: impl Into<anyhow::Error>) {
        self.outcome = Err(error.into());
        event_loop.exit();
    }

    fn click(&mut self, button: MouseButton, pressed: bool) {
        if !matches!(self.mode, Mode::Playing | Mode::Paused) {
            return;
        }
        // The click that ends a pause or takes the pointer does not also mine.
        let before = (self.mode, self.has_mouse);
        if pressed && !self.has_mouse {
            self.set_mode(Mode::Playing);
        }
        let acts = pressed && before == (Mode::Playing, self.has_mouse);
        if let Some(play) = self.play.as_mut().filter(|play| play.pilot.is_person()) {
            play.controls.button(button, acts);
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.wheel -= match delta {
            MouseScrollDelta::LineDelta(_, up) => up,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
        let notches = self.wheel as i32;
        self.wheel -= notches as f32;
        match self.mode {
            Mode::Playing if notches != 0 => self.act(Action::Scroll(notches)),
            Mode::Inventory => self.hud.turn_page(notches.signum()),
            _ => {}
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        if let Some(play) = self.play.as_mut().filter(|play| play.pilot.is_person()) {
            play.controls.actions.push_back(action);
        }
    }

    pub(super) fn on_window_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if let Some(screen) = &mut self.screen {
            let _ = screen.egui.on_window_event(&screen.window, &event);
        }
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Destroyed => self.fail(event_loop, anyhow!("the window was destroyed")),
            WindowEvent::Focused(true) => self.set_mode(self.mode),
            // Some platforms open a window by saying that it has no focus. That is no reason to pause.
            WindowEvent::Focused(false) if self.has_mouse => self.set_mode(Mode::Paused),
            WindowEvent::Focused(false) => {
                self.play.iter_mut().for_each(|play| play.controls.release_all())
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.key(event_loop, key, state.is_pressed()),
            WindowEvent::MouseInput { button, state, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::RedrawRequested => {
                let gpu = self.screen.as_ref().map(|screen| screen.gpu.clone());
                if let Some(Err(error)) = gpu.map(|gpu| device::guard(&gpu, || self.frame())) {
                    self.fail(event_loop, error);
                }
            }
            _ => {}
        }
    }

    pub(super) fn on_device_event(&mut self, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.has_mouse
            && let Some(play) = self.play.as_mut().filter(|play| play.pilot.is_person())
        {
            play.controls.mouse_moved(right as f32, down as f32);
        }
    }
}
