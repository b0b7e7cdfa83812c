//! The running game in another theme.

use std::path::PathBuf;

use tomb_game::Loader;

use super::{
    App,
    loading::{Loading, Next},
};
use crate::{
    platform::{files, watch::ThemeWatch},
    play::{Cast, Pilot, Tone},
};

impl App<'_> {
    /// Follows a theme from now on. A file is followed even while it is wrong, so that it can be mended.
    pub(super) fn choose_theme(&mut self, source: PathBuf) {
        self.theme = Some(ThemeWatch::new(source));
        self.reload_theme();
    }

    pub(super) fn follow_theme(&mut self) {
        if self.loading.is_none() && self.theme.as_ref().is_some_and(ThemeWatch::has_changed) {
            self.reload_theme();
        }
    }

    /// The game waits meanwhile, and goes on as it was.
    fn reload_theme(&mut self) {
        let (Some(play), Some(watch)) = (&mut self.play, &self.theme) else { return };
        let cast = match play.pilot {
            Pilot::Person => Cast::Person,
            Pilot::Bot(_) => Cast::Bot,
            // Other props would make another game.
            _ => return play.messages.tell(Tone::Note, "Take over first, with Enter"),
        };
        let (game, source) = (&play.scene.game, watch.source.clone());
        let (snapshot, rules) = (game.snapshot(), game.rules().clone());
        let news = vec![format!("Theme: {}", source.display())];
        let loading = Loading::prepare(move || {
            Ok(Loader::resume_in(snapshot, rules, files::read_theme(source)?)?)
        });
        self.loading = Some((loading, Next { is_same_game: true, news, ..Next::new(cast) }));
    }
}
