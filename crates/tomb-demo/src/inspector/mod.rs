//! An editor for the seed, the settings and the theme, with a preview of the tomb that they make.
//!
//! It never sees the running game: it starts from a copy of the seed and the settings, and hands
//! back a plan.

mod fields;
mod preview;
mod sheets;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Align, Button, Key, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};
use preview::Preview;
use tomb_art::{Atlas, BuiltIn};
use tomb_core::{Seed, Theme};
use tomb_plan::{Plan, Settings};

use crate::{
    platform,
    source::Planner,
    style::{self, ALARM, BASALT, FADED, GOLD},
};

const FORM_WIDTH: f32 = 360.0;

pub(crate) enum Choice {
    Close,
    Regenerate(Seed, Box<Settings>),
    /// A built-in one by its name, or a file.
    Theme(PathBuf),
}

pub(crate) struct Inspector {
    seed: String,
    settings: Settings,
    theme_file: String,
    /// What it started from.
    original: (Seed, Settings),
    section: &'static str,
    preview: Preview,
    is_fresh: bool,
}

impl Inspector {
    pub(crate) fn new(plan: &Plan, theme: Option<&Path>, planner: Planner) -> Self {
        let file = theme.filter(|theme| BuiltIn::ALL.iter().all(|ours| *theme != ours.name()));
        Self {
            theme_file: file.map_or(String::new(), |file| file.display().to_string()),
            seed: plan.seed().to_string(),
            settings: plan.settings().clone(),
            original: (plan.seed().clone(), plan.settings().clone()),
            section: "maze",
            preview: Preview::new(planner),
            is_fresh: true,
        }
    }

    /// The seed whose preview is complete.
    pub(crate) fn previewed(&self) -> Option<&Seed> {
        self.preview.finished()
    }

    /// A new tomb gets the `theme` of the running game.
    pub(crate) fn show(
        &mut self,
        context: &egui::Context,
        atlas: &Atlas,
        theme: &Arc<Theme>,
    ) -> Option<Choice> {
        self.settings.theme = theme.clone();
        let whole = context.content_rect();
        let area =
            egui::Area::new(egui::Id::unique("inspector")).fixed_pos(whole.min).fade_in(false);
        let shown = area.constrain(false).show(context, |ui| {
            ui.set_min_size(whole.size());
            ui.painter().rect_filled(whole, 0, BASALT);
            style::frieze(ui.painter(), whole);
            let inner = whole.shrink(20.0);
            let (form, sheets) = inner.split_left_right_at_x(inner.left() + FORM_WIDTH);
            let part = |rect| egui::UiBuilder::new().max_rect(rect);
            let choice = self.form(&mut ui.new_child(part(form).id_salt("form")));
            if self.settings.validate().is_ok() {
                self.preview.follow(context, &self.seed.as_str().into(), &self.settings);
            }
            let sheets = sheets.with_min_x(sheets.left() + 18.0);
            let is_outdated = self.settings.validate().is_err();
            self.preview.show(
                &mut ui.new_child(part(sheets).id_salt("sheets")),
                is_outdated,
                &atlas.word("gold"),
            );
            choice
        });
        shown.inner
    }

    fn form(&mut self, ui: &mut Ui) -> Option<Choice> {
        let by_keys = ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Enter));
        ui.label(style::inscription("Inspector", 20.0, GOLD));
        ui.add_space(4.0);
        ui.horizontal(|ui| self.seed_row(ui));
        let theme = self.theme_row(ui).map(Choice::Theme);
        ui.add_space(4.0);
        let fault = self.settings.validate().err();
        let at_fault = fault.as_ref().map_or(&[][..], |error| error.keys());
        ui.horizontal_wrapped(|ui| fields::tabs(ui, &mut self.section, at_fault));
        ui.separator();

        let trouble =
            fault.as_ref().map(ToString::to_string).or(self.preview.error().map(Into::into));
        let foot = ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let choice = ui.horizontal(|ui| self.buttons(ui, trouble.is_none(), by_keys)).inner;
            match &trouble {
                Some(trouble) => ui.colored_label(ALARM, trouble),
                None => ui.colored_label(FADED, "Your game stays as it is until you regenerate."),
            };
            ui.separator();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let list = ScrollArea::vertical().id_salt(self.section).auto_shrink(false);
                list.show(ui, |ui| fields::section(ui, self.section, &mut self.settings, at_fault));
            });
            choice
        });
        foot.inner.or(theme)
    }

    fn theme_row(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (current, mut chosen) = (BuiltIn::of(&self.settings.theme), None);
        ui.horizontal(|ui| {
            ui.colored_label(GOLD, "Theme").on_hover_text("Your game goes on in the new look.");
            for &ours in BuiltIn::ALL {
                if ui.selectable_label(current == Some(ours), ours.name()).clicked() {
                    chosen = Some(ours.name().into());
                }
            }
            let field = ui
                .add(TextEdit::singleline(&mut self.theme_file).hint_text("or a file, then Enter"));
            let file = self.theme_file.trim().trim_matches('"');
            if field.lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter))
                && !file.is_empty()
            {
                chosen = Some(file.into());
            }
        });
        chosen
    }

    fn seed_row(&mut self, ui: &mut Ui) {
        ui.colored_label(GOLD, "Seed");
        let field =
            ui.add(TextEdit::singleline(&mut self.seed).desired_width(220.0).char_limit(200));
        // An area's first pass only measures it, and gives nothing the focus.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_fresh) {
            field.request_focus();
        }
        if ui.button("Random").clicked() {
            self.seed = platform::random_seed().to_string();
        }
    }

    fn buttons(&mut self, ui: &mut Ui, is_valid: bool, by_keys: bool) -> Option<Choice> {
        ui.spacing_mut().button_padding = vec2(9.0, 6.0);
        let regenerate =
            Button::new(RichText::new("Regenerate").color(BASALT).size(15.0)).fill(GOLD);
        let hint = "Ctrl+Enter. Starts a new game in this tomb.";
        let clicked = ui.add_enabled(is_valid, regenerate).on_hover_text(hint).clicked();
        if ui.button("Revert").on_hover_text("The running game's seed and settings").clicked() {
            (self.seed, self.settings) = (self.original.0.to_string(), self.original.1.clone());
        }
        if ui.button("Defaults").clicked() {
            self.settings = Settings::default();
        }
        if ui.button("Close (Esc)").clicked() {
            return Some(Choice::Close);
        }
        let chosen =
            || Choice::Regenerate(self.seed.as_str().into(), Box::new(self.settings.clone()));
        (is_valid && (clicked || by_keys)).then(chosen)
    }
}
