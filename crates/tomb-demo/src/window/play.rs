//! The game as it runs in a window: the clock, the pause, and what the keys do.

use tomb_core::Vec3;
use tomb_game::{Actor, Event, Game, tomb_combat::Event as Fight};
use winit::keyboard::KeyCode;

use super::controls::Controls;
use crate::{
    render::{Camera, Counts},
    scene::Scene,
    views::View,
};

const STEP_TIME: f32 = 1.0 / Game::STEPS_PER_SECOND as f32;
/// After a longer stall the game slows down rather than leap ahead.
const LONGEST_FRAME: f32 = 0.25;
/// How fast the eye adapts to daylight and the dark, in shares of the difference each second.
const ADAPTATION: f32 = 2.0;
const NEWS_SECONDS: f32 = 4.0;
const ROOM_VIEWS: [View; 6] =
    [View::Hall, View::Crypt, View::Shrine, View::Treasury, View::Cistern, View::Statues];

pub(super) struct Play {
    pub(super) scene: Scene,
    pub(super) controls: Controls,
    pub(super) paused: bool,
    pub(super) shows_help: bool,
    pub(super) shows_counts: bool,
    /// What the last frame drew.
    pub(super) counts: Counts,
    /// When the player was last hurt.
    hurt_at: f32,
    /// Seconds played, and how many of them the game has yet to step through.
    time: f32,
    backlog: f32,
    /// Where the eye was one step ago. Frames fall between steps.
    previous_eye: Vec3,
    outdoors: f32,
    /// A line for the HUD, and when it came.
    news: Option<(String, f32)>,
    rooms_visited: usize,
}

impl Play {
    pub(super) fn new(scene: Scene, flying: bool, shows_counts: bool) -> Self {
        let mut play = Self {
            scene,
            controls: Controls::default(),
            paused: false,
            shows_help: true,
            shows_counts,
            counts: Counts::default(),
            hurt_at: f32::MIN,
            time: 0.0,
            backlog: 0.0,
            previous_eye: Vec3::ZERO,
            outdoors: 1.0,
            news: None,
            rooms_visited: 0,
        };
        play.cut(flying);
        play
    }

    pub(super) fn key_pressed(&mut self, key: KeyCode) {
        match key {
            KeyCode::KeyF => self.controls.flying ^= true,
            KeyCode::KeyH => self.shows_help ^= true,
            KeyCode::KeyO => self.scene.uses_occlusion ^= true,
            KeyCode::F3 => self.shows_counts ^= true,
            KeyCode::Tab => self.controls.is_bare_handed ^= true,
            KeyCode::KeyT => self.cut_to(View::Trap),
            KeyCode::KeyU => self.cut_to(View::Nest),
            KeyCode::Digit0 => self.cut_to(View::Desert),
            KeyCode::Digit1 => self.cut_to(View::Exterior),
            KeyCode::Digit2 => self.cut_to(View::Entrance),
            KeyCode::Digit3 => self.cut_to(View::Gallery),
            KeyCode::Digit4 => self.cut_to(View::Shaft),
            KeyCode::Digit5 => self.cut_to(View::Burial),
            KeyCode::Digit6 => self.cut_to(View::Lake),
            KeyCode::Digit7 => self.cut_to(View::Lava),
            KeyCode::Digit8 => self.cut_to(View::River),
            KeyCode::Digit9 => self.cut_to(View::Vault),
            KeyCode::KeyR => {
                self.cut_to(ROOM_VIEWS[self.rooms_visited % ROOM_VIEWS.len()]);
                self.rooms_visited += 1;
            }
            _ => {}
        }
    }

    /// Plays on for this many seconds.
    pub(super) fn advance(&mut self, seconds: f32) {
        if self.paused {
            return;
        }
        let seconds = seconds.min(LONGEST_FRAME);
        self.time += seconds;
        self.backlog += seconds;
        self.controls.turn_by_keys(seconds);
        while self.backlog >= STEP_TIME {
            self.backlog -= STEP_TIME;
            self.previous_eye = self.scene.player().eye();
            for event in self.scene.step(self.controls.take_input()) {
                self.report(event);
            }
        }
        self.outdoors += (self.scene.camera().outdoors - self.outdoors) * ADAPTATION * seconds;
    }

    pub(super) fn camera(&self) -> Camera {
        let player = self.scene.player();
        Camera {
            eye: self.previous_eye.lerp(player.eye(), self.backlog / STEP_TIME),
            // Straight from the mouse, so that looking round does not wait for a step.
            gaze: self.controls.gaze,
            outdoors: self.outdoors,
            time: self.time,
            lag: STEP_TIME - self.backlog,
            target: player.target(self.scene.game.world()).map(|hit| hit.cell),
        }
    }

    /// From 1 right after the player was hurt, down to 0.
    pub(super) fn pain(&self) -> f32 {
        (1.0 - 2.0 * (self.time - self.hurt_at)).max(0.0)
    }

    pub(super) fn news(&self) -> Option<&str> {
        self.news
            .as_ref()
            .filter(|(_, since)| self.time < since + NEWS_SECONDS)
            .map(|(text, _)| &**text)
    }

    /// The state that `--trace` prints.
    pub(super) fn trace(&self) -> String {
        let (game, player) = (&self.scene.game, self.scene.player());
        let hundredths = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
        let state = serde_json::json!({
            "seed": game.plan().seed().to_string(),
            "feet": player.feet().to_array().map(hundredths),
            "yaw": hundredths(player.gaze().yaw),
            "hit_points": player.hit_points(),
            "flying": player.is_flying(),
            "paused": self.paused,
            "loaded": self.scene.building().is_none(),
        });
        state.to_string()
    }

    fn cut_to(&mut self, view: View) {
        match self.scene.jump_to(view) {
            Ok(flying) => self.cut(flying),
            Err(absent) => self.news = Some((absent.to_string(), self.time)),
        }
    }

    /// Moves the camera to the player at once.
    fn cut(&mut self, flying: bool) {
        self.controls.flying = flying;
        let Camera { eye, gaze, outdoors, .. } = self.scene.camera();
        (self.previous_eye, self.controls.gaze, self.outdoors) = (eye, gaze, outdoors);
    }

    fn report(&mut self, event: Event) {
        let text =
            match event {
                Event::Combat(Fight::Damaged { tag: Actor::Player(_), .. }) => {
                    return self.hurt_at = self.time;
                }
                // A new try starts somewhere else, looking another way.
                Event::Combat(Fight::Healed {
                    tag: Actor::Player(_), amount, remaining, ..
                }) if amount == remaining => return self.cut(false),
                Event::ReachedBurialChamber(_) => "You have found the burial chamber".to_owned(),
                Event::Mined { material, .. } => {
                    format!(
                        "Mined {}",
                        self.scene.game.world().materials()[material].name.replace('_', " ")
                    )
                }
                _ => return,
            };
        self.news = Some((text, self.time));
    }
}
