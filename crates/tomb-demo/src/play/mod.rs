//! A game as it runs, in a window or for a screenshot: its clock, its camera and who plays it.

mod controls;
mod messages;
mod pilot;

pub(crate) use controls::{Action, Controls};
use messages::Messages;
pub(crate) use messages::Tone;
pub(crate) use pilot::{Cast, Pilot};
use tomb_core::Vec3;
use tomb_game::{Bot, Event, Game, Gaze};

use crate::{
    args::Args,
    scene::{Camera, Scene},
    views::{Absent, View},
};

const STEP_TIME: f32 = 1.0 / Game::STEPS_PER_SECOND as f32;
/// After a longer stall the game slows down rather than leap ahead.
const LONGEST_FRAME: f32 = 0.25;
/// How fast the eye adapts to daylight and the dark, and how fast it follows the turns of a player
/// who is being watched, in shares of the difference each second.
const ADAPTATION: f32 = 2.0;
const FOLLOWING: f32 = 12.0;
const FAST_FORWARD: f32 = 4.0;

pub(crate) struct Play {
    pub(crate) scene: Scene,
    pub(crate) controls: Controls,
    pub(crate) pilot: Pilot,
    pub(crate) messages: Messages,
    pub(crate) is_recorded: bool,
    /// Seconds played, and how many of them the game has yet to step through.
    time: f32,
    backlog: f32,
    /// Where the eye was one step ago. Frames fall between steps.
    previous_eye: Vec3,
    outdoors: f32,
}

impl Play {
    pub(crate) fn begin(
        mut game: Game,
        cast: Cast,
        view: Option<View>,
        args: &Args,
    ) -> anyhow::Result<Self> {
        if let Cast::Replay(replay) = &cast {
            let is_late = BadInput("the save is from after the end of the replay");
            anyhow::ensure!(game.steps() <= replay.last_step(), is_late);
            // A recording may start before anyone has joined.
            while game.players().is_empty() && replay.advance(&mut game)? {}
            anyhow::ensure!(!game.players().is_empty(), BadInput("nobody plays in this replay"));
        }
        let scene = Scene::new(game, args);
        let mut play = Self {
            pilot: match cast {
                Cast::Person => Pilot::Person,
                Cast::Bot => Pilot::Bot(Box::new(Bot::new(scene.player().id()))),
                Cast::Replay(replay) => Pilot::Replay(replay),
            },
            scene,
            controls: Controls::default(),
            messages: Messages::default(),
            is_recorded: false,
            time: 0.0,
            backlog: 0.0,
            previous_eye: Vec3::ZERO,
            outdoors: 1.0,
        };
        play.cut();
        view.map_or(Ok(()), |view| play.jump_to(view))?;
        if args.record.is_some() {
            play.scene.game.record();
            play.is_recorded = true;
        }
        Ok(play)
    }

    /// Lets this many seconds pass, in which the game goes on if it `is_running`. `heard` is
    /// called after each step.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        is_running: bool,
        mut heard: impl FnMut(&Scene),
    ) {
        let mut seconds = seconds.min(LONGEST_FRAME);
        self.messages.age(seconds);
        if !is_running {
            return;
        }
        if self.pilot.is_person() {
            self.controls.turn_by_keys(seconds);
        } else if self.controls.is_hurrying() {
            seconds *= FAST_FORWARD;
        }
        self.time += seconds;
        self.backlog += seconds;
        while self.backlog >= STEP_TIME {
            self.backlog -= STEP_TIME;
            if self.step() {
                heard(&self.scene);
            }
        }
        let share = |rate: f32| (rate * seconds).min(1.0);
        self.outdoors += (self.scene.camera().outdoors - self.outdoors) * share(ADAPTATION);
        if !self.pilot.is_person() {
            self.controls.gaze =
                toward(self.controls.gaze, self.scene.player().gaze(), share(FOLLOWING));
        }
    }

    /// Makes one step with no frame to follow it. Returns false once a replay has stopped.
    pub(crate) fn skip(&mut self) -> bool {
        self.messages.age(STEP_TIME);
        self.step()
    }

    pub(crate) fn skip_seconds(&mut self, seconds: f32) {
        (0..(seconds * Game::STEPS_PER_SECOND as f32) as u32).all(|_| self.skip());
    }

    pub(crate) fn camera(&self) -> Camera {
        let eye = self.previous_eye.lerp(self.scene.player().eye(), self.backlog / STEP_TIME);
        let has_stopped = self.pilot.has_stopped();
        Camera {
            eye: eye + self.tremor(),
            // Straight from the mouse, so that looking round does not wait for a step.
            gaze: self.controls.gaze,
            outdoors: self.outdoors,
            time: self.time,
            lag: if has_stopped { 0.0 } else { STEP_TIME - self.backlog },
            ..self.scene.player_camera()
        }
    }

    pub(crate) fn jump_to(&mut self, view: View) -> Result<(), Absent> {
        let is_airborne = self.scene.jump_to(view, self.is_recorded)?;
        self.cut();
        self.controls.flying = is_airborne;
        Ok(())
    }

    /// Hands the player whom the camera follows to the person at the keys.
    pub(crate) fn take_over(&mut self) {
        if self.scene.game.players().is_empty() {
            self.scene.game.join();
            self.watch_next();
        }
        (self.pilot, self.controls.flying) = (Pilot::Person, self.scene.player().is_flying());
        self.controls.actions.clear();
        self.messages.tell(Tone::Note, "You have taken over");
    }

    /// Hands that player to the bot.
    #[cfg(target_family = "wasm")]
    pub(crate) fn hand_over(&mut self) {
        self.pilot = Pilot::Bot(Box::new(Bot::new(self.scene.player().id())));
    }

    pub(crate) fn watch_next(&mut self) {
        self.scene.follow_next();
        self.cut();
    }

    fn step(&mut self) -> bool {
        let id = self.scene.player().id();
        self.previous_eye = self.scene.player().eye();
        if !self.pilot.step(&mut self.scene.game, id, &mut self.controls) {
            return false;
        }
        self.scene.follow_step();
        let (game, player) = (&self.scene.game, self.scene.player());
        self.messages.follow(&self.scene);
        if player.id() != id || game.events().contains(&Event::Retried(id)) {
            self.cut();
        }
        true
    }

    /// Moves the camera to the player at once.
    fn cut(&mut self) {
        let Camera { eye, gaze, outdoors, .. } = self.scene.camera();
        (self.previous_eye, self.controls.gaze, self.outdoors) = (eye, gaze, outdoors);
        self.controls.flying = self.scene.player().is_flying();
    }

    /// A slab that decays underfoot is felt even by a player who looks ahead.
    fn tremor(&self) -> Vec3 {
        let (game, player) = (&self.scene.game, self.scene.player());
        let cell = game.world().cell_at(player.feet());
        let slabs = game.slabs().into_iter().flat_map(|slabs| slabs.decaying());
        let underfoot = slabs.filter(|(cells, _)| cells.grown([1; 3]).contains(cell));
        let decay = underfoot.fold(0.0, |most, (_, decay)| decay.max(most));
        Vec3::new(53.0, 71.0, 43.0).map(|rate| libm::sinf(self.time * rate)) * 0.025 * decay
    }
}

/// A share of the shorter turn from one gaze to another.
fn toward(from: Gaze, to: Gaze, share: f32) -> Gaze {
    let turn = libm::remainderf(to.yaw - from.yaw, std::f32::consts::TAU);
    Gaze { yaw: from.yaw + turn * share, pitch: from.pitch + (to.pitch - from.pitch) * share }
}

/// A file is sound, but of no use here.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadInput(&'static str);
