//! What the keys do, besides moving the player.

use tomb_game::{PlayerSettings, pieces::Slot};
use winit::{
    event_loop::ActiveEventLoop,
    keyboard::KeyCode::{self, *},
};

use super::{
    App, Mode,
    loading::{Loading, Next},
};
use crate::{
    platform::{self, files},
    play::{Action, Cast, Pilot, Tone},
    views::View,
};

/// The first nine are the hotbar. With Ctrl or Alt, each jumps to its view.
const DIGITS: [(KeyCode, View); 10] = [
    (Digit1, View::Exterior),
    (Digit2, View::Entrance),
    (Digit3, View::Gallery),
    (Digit4, View::Shaft),
    (Digit5, View::Burial),
    (Digit6, View::Lake),
    (Digit7, View::Lava),
    (Digit8, View::River),
    (Digit9, View::Vault),
    (Digit0, View::Desert),
];

impl App<'_> {
    pub(super) fn key(&mut self, event_loop: &ActiveEventLoop, key: KeyCode, pressed: bool) {
        if let Some(play) = &mut self.play {
            play.controls.key(key, pressed && self.mode == Mode::Playing);
        }
        let is_settled = self.loading.is_none();
        match (key, self.mode) {
            _ if !pressed => {}
            (Escape, Mode::Playing) => self.set_mode(Mode::Paused),
            (Escape, _)
            | (F2, Mode::Inspector)
            | (KeyE, Mode::Inventory)
            | (KeyN, Mode::NewTomb) => self.set_mode(Mode::Playing),
            (KeyQ, Mode::Paused) if !platform::IS_PAGE => event_loop.exit(),
            (KeyY | Enter | NumpadEnter, Mode::NewTomb) => self.new_tomb(),
            // All else is typed into its fields.
            (_, Mode::Inspector) => {}
            (F2, Mode::Playing | Mode::Paused) if is_settled => self.set_mode(Mode::Inspector),
            (F5, _) if is_settled => self.quick_save(),
            (F9, _) if is_settled => self.quick_load(),
            (KeyM, _) => self.switch_mute(),
            (F3, _) => self.hud.shows_counts ^= true,
            (_, Mode::Playing) if !is_settled => {}
            (_, Mode::Playing) if self.modifiers.control_key() || self.modifiers.alt_key() => {
                self.jump(key)
            }
            (_, Mode::Playing) => self.key_in_play(key),
            _ => {}
        }
    }

    fn key_in_play(&mut self, key: KeyCode) {
        let Some(play) = &mut self.play else { return };
        let (is_person, is_defeated) = (play.pilot.is_person(), play.scene.player().is_defeated());
        let PlayerSettings { may_fly, may_retry, .. } = play.scene.game.rules().player;
        match key {
            Enter | NumpadEnter if !is_person => play.take_over(),
            Enter | NumpadEnter if is_defeated && !may_retry => self.set_mode(Mode::NewTomb),
            Enter | NumpadEnter if is_defeated => self.act(Action::Retry),
            Enter | NumpadEnter => play.messages.victory = None,
            Tab if !is_person && !matches!(play.pilot, Pilot::Bot(_)) => play.watch_next(),
            KeyE if is_person && !is_defeated => self.set_mode(Mode::Inventory),
            KeyF if !may_fly => play.messages.tell(Tone::Note, "These rules allow no flying"),
            KeyF => play.controls.flying ^= true,
            KeyH | F1 => self.hud.help = self.hud.help.next(),
            KeyO => play.scene.uses_occlusion ^= true,
            KeyN => self.set_mode(Mode::NewTomb),
            _ => {
                let slots = (0..).zip(DIGITS).filter(|(_, (digit, _))| *digit == key);
                slots.for_each(|(slot, _)| self.act(Action::Select(Slot(slot))));
            }
        }
    }

    fn switch_mute(&mut self) {
        let news = match self.speakers.as_mut().map(|speakers| speakers.switch_mute()) {
            Ok(is_muted) => if is_muted { "Sound off" } else { "Sound on" }.to_owned(),
            Err(cause) => format!("Sorry, {cause}"),
        };
        self.tell(Tone::Note, news);
    }

    fn new_tomb(&mut self) {
        if let Some(game) = self.play.as_ref().map(|play| &play.scene.game) {
            self.regenerate(
                platform::random_seed(),
                game.plan().settings().clone(),
                game.rules().clone(),
            );
        }
    }

    fn jump(&mut self, key: KeyCode) {
        let others = [(KeyR, self.room_views[0]), (KeyT, View::Trap), (KeyU, View::Nest)];
        let view = DIGITS.into_iter().chain(others).find(|(digit, _)| *digit == key);
        let Some(((_, view), play)) = view.zip(self.play.as_mut()) else { return };
        if !play.pilot.is_person() {
            return play.messages.tell(Tone::Note, "Take over first, with Enter");
        }
        // A jump passes through walls too.
        if !play.scene.game.rules().player.may_fly {
            return play.messages.tell(Tone::Note, "These rules allow no flying");
        }
        if let Err(absent) = play.jump_to(view) {
            play.messages.tell(Tone::Note, absent.to_string());
        }
        self.room_views.rotate_left(usize::from(key == KeyR));
    }

    pub(super) fn quick_save(&mut self) {
        let (file, Some(play)) = (files::quick_save(self.args), &mut self.play) else { return };
        match files::save(&play.scene.game, &file) {
            Ok(()) => play.messages.tell(Tone::Note, format!("Saved to {}", file.display())),
            Err(error) => {
                play.messages.tell(Tone::Trouble, format!("{}: {error:#}", files::UNSAVED))
            }
        }
    }

    pub(super) fn quick_load(&mut self) {
        if self.mode == Mode::NewTomb {
            self.set_mode(Mode::Playing);
        }
        let file = files::quick_save(self.args);
        let news = vec![format!("Loaded {}", file.display())];
        // A theme that was asked for outlasts the save's.
        let theme = self
            .theme
            .as_ref()
            .and(self.play.as_ref())
            .map(|play| play.scene.game.plan().settings().theme.clone());
        let loading = Loading::prepare(move || files::open_save(&file, theme));
        self.loading = Some((loading, Next { news, ..Next::new(Cast::Person) }));
    }
}
