//! An editor for the seed, the settings, the rules and the theme, with a preview of the tomb that they make.
//!
//! It never sees the running game: it starts from a copy of them, and hands back a choice.

mod fields;
mod preview;
mod rules;
mod sheets;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Align, Button, Key, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};
use preview::Preview;
use rules::RulesForm;
use tomb_art::{Atlas, BuiltIn};
use tomb_core::{Seed, Theme};
use tomb_game::Rules;
use tomb_plan::{Plan, Setting, Settings};

use crate::{
    platform,
    source::Planner,
    style::{self, ALARM, BASALT, FADED, GOLD},
};

const FORM_WIDTH: f32 = 360.0;

pub(crate) enum Choice {
    Close,
    Regenerate(Seed, Box<Settings>, Box<Rules>),
    /// The running game goes on by these.
    Retune(Box<Rules>),
    /// A built-in one by its name, or a file.
    Theme(PathBuf),
}

pub(crate) struct Inspector {
    seed: String,
    settings: Settings,
    rules: RulesForm,
    shows_rules: bool,
    theme_file: String,
    /// The running game's theme, if it is one of ours.
    built_in: Option<BuiltIn>,
    /// What it started from.
    original: (Seed, Settings, Rules),
    section: String,
    preview: Preview,
    is_fresh: bool,
}

impl Inspector {
    pub(crate) fn new(plan: &Plan, rules: &Rules, theme: Option<&Path>, planner: Planner) -> Self {
        let file = theme.filter(|theme| BuiltIn::ALL.iter().all(|ours| *theme != ours.name()));
        Self {
            theme_file: file.map_or(String::new(), |file| file.display().to_string()),
            seed: plan.seed().to_string(),
            settings: plan.settings().clone(),
            rules: RulesForm::new(rules.clone()),
            shows_rules: false,
            built_in: BuiltIn::of(&plan.settings().theme),
            original: (plan.seed().clone(), plan.settings().clone(), rules.clone()),
            section: "maze".into(),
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
        if !Arc::ptr_eq(&self.settings.theme, theme) {
            (self.settings.theme, self.built_in) = (theme.clone(), BuiltIn::of(theme));
        }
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
            let choice = self.form(&mut ui.new_child(part(form).id_salt("form")), atlas);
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

    fn form(&mut self, ui: &mut Ui, atlas: &Atlas) -> Option<Choice> {
        // With Ctrl and Enter, whether Shift was down too.
        let pressed = |keys| ui.input_mut(|input| input.consume_key(keys, Key::Enter));
        let with_shift = pressed(Modifiers::CTRL | Modifiers::SHIFT);
        let by_keys = (with_shift || pressed(Modifiers::CTRL)).then_some(with_shift);
        ui.horizontal(|ui| {
            ui.label(style::inscription("Inspector", 20.0, GOLD));
            ui.add_space(24.0);
            ui.selectable_value(&mut self.shows_rules, false, "Tomb");
            ui.selectable_value(&mut self.shows_rules, true, "Rules");
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| self.seed_row(ui));
        let theme = self.theme_row(ui).map(Choice::Theme);
        ui.add_space(4.0);
        let fault = self.settings.validate().err();
        let at_fault = fault.as_ref().map_or(&[][..], |error| error.keys());
        let broken = self.rules.fault(atlas.materials());
        let broken_keys = broken.as_ref().map_or(&[][..], |error| &error.keys);
        if self.shows_rules {
            self.rules.tabs(ui, broken_keys);
        } else {
            let sections = Setting::ALL.iter().map(|setting| fields::section_of(setting.key()));
            let is_at_fault =
                |name: &str| at_fault.iter().any(|key| fields::section_of(key) == name);
            fields::tabs(ui, sections, &mut self.section, is_at_fault);
        }
        ui.separator();

        let trouble =
            fault.as_ref().map(ToString::to_string).or(self.preview.error().map(Into::into));
        let trouble = trouble.or(broken.as_ref().map(ToString::to_string));
        let foot = ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let choice = ui.horizontal(|ui| self.buttons(ui, trouble.is_none(), by_keys)).inner;
            match trouble.as_deref().or(self.rules.refusal()) {
                Some(trouble) => ui.colored_label(ALARM, trouble),
                None => ui.colored_label(
                    FADED,
                    "Your game stays as it is until you regenerate or apply.",
                ),
            };
            ui.separator();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let list = ScrollArea::vertical()
                    .id_salt((&self.section, self.shows_rules))
                    .auto_shrink(false);
                list.show(ui, |ui| match self.shows_rules {
                    true => self.rules.fields(ui, broken_keys),
                    false => fields::section(ui, &self.section, &mut self.settings, at_fault),
                });
            });
            choice
        });
        foot.inner.or(theme)
    }

    fn theme_row(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (current, mut chosen) = (self.built_in, None);
        ui.horizontal(|ui| {
            ui.colored_label(GOLD, "Theme").on_hover_text("Your game goes on in the new look.");
            for &ours in BuiltIn::ALL {
                if ui.selectable_label(current == Some(ours), ours.name()).clicked() {
                    chosen = Some(ours.name().into());
                }
            }
            if platform::IS_PAGE {
                return;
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

    fn buttons(&mut self, ui: &mut Ui, is_valid: bool, by_keys: Option<bool>) -> Option<Choice> {
        ui.spacing_mut().button_padding = vec2(7.0, 6.0);
        let regenerate =
            Button::new(RichText::new("Regenerate").color(BASALT).size(15.0)).fill(GOLD);
        let hint = "Ctrl+Enter. Starts a new game in this tomb.";
        let clicked = ui.add_enabled(is_valid, regenerate).on_hover_text(hint).clicked();
        let hint = "Ctrl+Shift+Enter. Your game goes on by these rules.";
        let is_applied =
            ui.add_enabled(is_valid, Button::new("Apply")).on_hover_text(hint).clicked();
        if ui
            .button("Revert")
            .on_hover_text("The seed, settings and rules that you began with")
            .clicked()
        {
            let (seed, settings, rules) = self.original.clone();
            (self.seed, self.settings, self.rules.rules) = (seed.to_string(), settings, rules);
        }
        if ui.button("Defaults").clicked() {
            let mut rules = Rules::default();
            rules.peaceful = self.rules.rules.peaceful;
            (self.settings, self.rules.rules) = (Settings::default(), rules);
        }
        if ui.button("Close").on_hover_text("Esc").clicked() {
            return Some(Choice::Close);
        }
        let rules = || Box::new(self.rules.rules.clone());
        if is_valid && (is_applied || by_keys == Some(true)) {
            return Some(Choice::Retune(rules()));
        }
        let chosen = || {
            Choice::Regenerate(self.seed.as_str().into(), Box::new(self.settings.clone()), rules())
        };
        (is_valid && (clicked || by_keys.is_some())).then(chosen)
    }
}
