//! From keys and the mouse to the game's input.

use std::collections::HashSet;

use tomb_game::{Gaze, Input};
use winit::keyboard::KeyCode;

/// Radians for each count of the mouse.
const MOUSE_SPEED: f32 = 0.0022;
/// Radians a second, for the arrow keys.
const TURN_SPEED: f32 = 2.2;

/// Each key or keys, and what they do, for the HUD.
pub(super) const HELP: &[(&str, &str)] = &[
    ("W A S D", "walk"),
    ("Mouse, arrows", "look"),
    ("Space, C", "jump or rise, sink"),
    ("Shift", "run"),
    ("Click", "strike or mine"),
    ("Tab", "pickaxe or bare hands"),
    ("F", "fly"),
    ("N", "new seed"),
    ("1 to 5", "exterior, entrance, gallery, shaft, burial"),
    ("6 to 0", "lake, lava, river, vault, desert"),
    ("R, T, U", "next kind of room, a trap, a nest"),
    ("O, F3", "occlusion, and its counts"),
    ("H", "hide this"),
    ("Esc", "pause"),
];

#[derive(Default)]
pub(super) struct Controls {
    held: HashSet<KeyCode>,
    /// Pressed since the last step, so that a tap between two steps is not lost.
    tapped: HashSet<KeyCode>,
    mining: bool,
    clicked: bool,
    pub(super) gaze: Gaze,
    pub(super) flying: bool,
    pub(super) is_bare_handed: bool,
}

impl Controls {
    pub(super) fn key(&mut self, key: KeyCode, pressed: bool) {
        if pressed {
            self.held.insert(key);
            self.tapped.insert(key);
        } else {
            self.held.remove(&key);
        }
    }

    pub(super) fn button(&mut self, pressed: bool) {
        self.mining = pressed;
        self.clicked |= pressed;
    }

    pub(super) fn mouse_moved(&mut self, right: f32, down: f32) {
        self.turn(right * MOUSE_SPEED, -down * MOUSE_SPEED);
    }

    pub(super) fn turn_by_keys(&mut self, seconds: f32) {
        let right = self.axis(KeyCode::ArrowRight, KeyCode::ArrowLeft);
        let up = self.axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
        self.turn(right * TURN_SPEED * seconds, up * TURN_SPEED * seconds);
    }

    pub(super) fn release_all(&mut self) {
        *self = Self {
            gaze: self.gaze,
            flying: self.flying,
            is_bare_handed: self.is_bare_handed,
            ..Self::default()
        };
    }

    /// The input for one step.
    pub(super) fn take_input(&mut self) -> Input {
        let mut input = Input::default();
        input.gaze = Some(self.gaze);
        input.forward = self.axis(KeyCode::KeyW, KeyCode::KeyS);
        input.right = self.axis(KeyCode::KeyD, KeyCode::KeyA);
        input.up = self.axis(KeyCode::Space, KeyCode::KeyC);
        input.jump = self.is_down(KeyCode::Space);
        input.run = self.is_down(KeyCode::ShiftLeft) || self.is_down(KeyCode::ShiftRight);
        input.mine = self.mining | std::mem::take(&mut self.clicked);
        input.select = Some(tomb_game::pieces::Slot(if self.is_bare_handed { 8 } else { 0 }));
        input.retry = self.is_down(KeyCode::Enter);
        input.fly = self.flying;
        self.tapped.clear();
        input
    }

    fn turn(&mut self, right: f32, up: f32) {
        self.gaze = Gaze { yaw: self.gaze.yaw + right, pitch: self.gaze.pitch + up }.normalised();
    }

    fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.tapped.contains(&key)
    }

    fn axis(&self, positive: KeyCode, negative: KeyCode) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }
}
