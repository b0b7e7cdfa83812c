//! The window: what it shows in each frame, and the way from one game to the next.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
mod events;
mod keys;
mod loading;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(any(test, target_family = "wasm"))]
mod resolution;
mod screen;
mod swapchain;
mod theming;
mod trace;

use std::time::Duration;

use loading::{Loading, Next, Outcome};
use screen::Screen;
use tomb_core::Seed;
use tomb_game::{Game, Loader, Rules};
use tomb_plan::Settings;
use winit::keyboard::ModifiersState;

use crate::{
    args::Args,
    hud::{self, Attention, Hud},
    inspector::{Choice, Inspector},
    platform::{self, Instant, files, output, speakers::Speakers, watch::ThemeWatch},
    play::{Cast, Pilot, Play, Tone},
    source::Planner,
    views::View,
};

/// How long to rest when there is no frame to wait for, as when the window is minimised.
const IDLE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    /// The game goes on meanwhile.
    Inventory,
    Paused,
    Inspector,
    /// It waits to hear whether to leave this tomb for a new one.
    NewTomb,
}

struct App<'a> {
    args: &'a Args,
    planner: Planner,
    /// There is always one of these two. The old game is kept until the new one is sure to load.
    loading: Option<(Loading, Next)>,
    play: Option<Play>,
    mode: Mode,
    hud: Hud,
    /// Once it has been opened in this game.
    inspector: Option<Inspector>,
    /// The theme that was last asked for.
    theme: Option<ThemeWatch>,
    screen: Option<Screen>,
    /// Or why there are none.
    speakers: Result<Speakers, String>,
    has_mouse: bool,
    modifiers: ModifiersState,
    /// Notches of the wheel that have not come to a whole one yet.
    wheel: f32,
    /// The next one first.
    room_views: [View; View::ROOMS.len()],
    last_frame: Instant,
    last_trace: String,
    outcome: anyhow::Result<()>,
    /// How writing the recording went, once the viewer ends.
    recorded: Option<anyhow::Result<()>>,
}

impl<'a> App<'a> {
    fn new(
        planner: Planner,
        loader: Loader,
        cast: Cast,
        args: &'a Args,
        speakers: Result<Speakers, String>,
    ) -> Self {
        Self {
            args,
            planner,
            loading: Some((
                Loading::Building(Box::new(loader)),
                Next { view: args.view, ..Next::new(cast) },
            )),
            play: None,
            mode: Mode::Playing,
            hud: Hud::new(args.counts),
            inspector: None,
            theme: files::theme_source(args).map(ThemeWatch::new),
            screen: None,
            speakers,
            has_mouse: false,
            modifiers: ModifiersState::empty(),
            wheel: 0.0,
            room_views: View::ROOMS,
            last_frame: Instant::now(),
            last_trace: String::new(),
            outcome: Ok(()),
            recorded: None,
        }
    }

    fn is_running(&self) -> bool {
        self.loading.is_none() && matches!(self.mode, Mode::Playing | Mode::Inventory)
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.play.iter_mut().for_each(|play| play.controls.release_all());
        self.has_mouse =
            self.screen.as_mut().is_some_and(|screen| screen.hold_pointer(mode == Mode::Playing));
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        let is_running = self.is_running();
        if let Some(play) = &mut self.play {
            play.advance(seconds, is_running, |scene| {
                self.speakers.iter_mut().for_each(|it| it.hear(&scene.game, scene.player()));
            });
        }
        if self.mode == Mode::Inventory
            && self.play.as_ref().is_none_or(|play| play.scene.player().is_defeated())
        {
            self.set_mode(Mode::Playing);
        }
        match self.draw()? {
            Some(Choice::Close) => self.set_mode(Mode::Playing),
            Some(Choice::Regenerate(seed, settings, rules)) => {
                self.regenerate(seed, *settings, *rules)
            }
            Some(Choice::Retune(rules)) => self.retune(*rules),
            Some(Choice::Theme(source)) => {
                self.choose_theme(source);
                self.set_mode(Mode::Playing);
            }
            None => {}
        }
        self.follow_theme();
        if let Some(trace) =
            self.args.trace.then(|| self.trace()).filter(|trace| *trace != self.last_trace)
        {
            output::print(&trace)?;
            self.last_trace = trace;
        }
        self.load_on()
    }

    fn draw(&mut self) -> anyhow::Result<Option<Choice>> {
        let Some(screen) = &mut self.screen else { return Ok(None) };
        screen.window.request_redraw();
        let Some(mut frame) = screen.next_frame()? else {
            platform::sleep(IDLE);
            return Ok(None);
        };
        let Some(play) = &mut self.play else {
            let progress =
                self.loading.as_ref().map_or(("done", 1.0), |loading| loading.0.progress());
            screen.present(frame, |context| hud::show_loading(context, progress));
            return Ok(None);
        };
        let attention = match self.mode {
            Mode::Playing => Attention::World,
            Mode::Inventory => Attention::Inventory,
            Mode::Paused => Attention::Pause,
            Mode::NewTomb => Attention::NewTomb,
            Mode::Inspector => {
                let plan = play.scene.game.plan();
                let source = self.theme.as_ref().map(|watch| &*watch.source);
                let new =
                    || Inspector::new(plan, play.scene.game.rules(), source, self.planner.clone());
                let (inspector, mut choice) = (self.inspector.get_or_insert_with(new), None);
                screen.present(frame, |context| {
                    choice = inspector
                        .show(context, &play.scene.atlas, &plan.settings().theme)
                        .or(choice.take())
                });
                return Ok(choice);
            }
        };
        self.hud.counts = screen.draw_world(&mut frame, play);
        screen.present(frame, |context| {
            let actions = self.hud.show(context, play, attention);
            play.controls.actions.extend(actions);
        });
        Ok(None)
    }

    fn retune(&mut self, rules: Rules) {
        let Some(play) = &mut self.play else { return };
        if !matches!(play.pilot, Pilot::Person | Pilot::Bot(_)) {
            play.messages.tell(Tone::Note, "Take over first, with Enter");
        } else if let Err(error) = play.scene.game.retune(rules) {
            play.messages.tell(Tone::Trouble, format!("The rules are as they were: {error}"));
        } else {
            play.messages.tell(Tone::Note, "The game goes on by the new rules");
            self.hud.clear();
        }
        self.set_mode(Mode::Playing);
    }

    /// The bot stays, if it is playing.
    fn regenerate(&mut self, seed: Seed, settings: Settings, rules: Rules) {
        let Some(play) = &mut self.play else { return };
        let planner = self.planner.clone();
        let cast = if matches!(play.pilot, Pilot::Bot(_)) { Cast::Bot } else { Cast::Person };
        play.messages.tell(Tone::Note, "Planning a new tomb…");
        let loading =
            Loading::prepare(move || Ok(Loader::new(planner.plan(seed, &settings)?, rules)?));
        self.loading = Some((loading, Next::new(cast)));
        self.set_mode(Mode::Playing);
    }

    fn load_on(&mut self) -> anyhow::Result<()> {
        let Some((loading, mut next)) = self.loading.take() else { return Ok(()) };
        match loading.advance() {
            Outcome::Pending(loading) => {
                if matches!(loading, Loading::Building(_)) {
                    match self.end_game() {
                        Ok(news) => _ = next.news.splice(..0, news),
                        Err(error) => {
                            self.tell(Tone::Trouble, format!("The game goes on: {error:#}"));
                            return Ok(());
                        }
                    }
                }
                self.loading = Some((loading, next));
            }
            Outcome::Ready(game) => self.begin(*game, next)?,
            Outcome::Failed(error) => {
                self.tell(Tone::Trouble, format!("Nothing was loaded: {error:#}"))
            }
        }
        Ok(())
    }

    /// Drops the game, unless its recording cannot be kept. Returns where that is, in words.
    fn end_game(&mut self) -> anyhow::Result<Option<String>> {
        let recording = self.play.as_ref().zip(self.args.record.as_deref());
        let kept = recording.map(|(play, file)| files::set_recording_aside(&play.scene.game, file));
        let news =
            kept.transpose()?.map(|file| format!("The last recording is in {}", file.display()));
        self.play = None;
        Ok(news)
    }

    fn begin(
        &mut self,
        game: Game,
        Next { cast, view, news, is_same_game }: Next,
    ) -> anyhow::Result<()> {
        let play = self.play.insert(Play::begin(game, cast, view, self.args)?);
        if let Some(screen) = &mut self.screen {
            screen.prepare_for(&play.scene, self.args.megapixels);
        }
        self.inspector.take_if(|_| !is_same_game);
        self.hud.clear();
        if let Some(file) = &self.args.record {
            self.tell(Tone::Note, format!("Recording from here on to {}", file.display()));
        }
        news.into_iter().for_each(|news| self.tell(Tone::Note, news));
        Ok(())
    }

    fn tell(&mut self, tone: Tone, text: String) {
        if let Some(play) = &mut self.play {
            play.messages.tell(tone, text);
        }
    }

    /// Saves the game of a person, once an error has ended it.
    fn rescue(&self) {
        let Some(play) = self.play.as_ref().filter(|play| play.pilot.is_person()) else { return };
        if let Err(error) = files::rescue(&play.scene.game, &self.args.quick_save) {
            output::note(format_args!("tomb-demo: {error:#}"));
        }
    }
}
