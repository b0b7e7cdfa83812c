//! Plans the draft on a thread of its own, and shows its floors as they arrive.

use std::{
    collections::BTreeSet,
    sync::mpsc::{Receiver, Sender, TryRecvError, channel},
};

use egui::{Align2, Color32, Rect, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, vec2};
use tomb_core::Seed;
use tomb_plan::Settings;

use super::sheets::{self, Sheet};
use crate::{
    map::Ground,
    source::Planner,
    style::{self, FADED, GOLD, PARCHMENT},
};

const CAPTION: f32 = 20.0;
const GAP: f32 = 8.0;
/// Points across a sheet, below which the list scrolls instead.
const SMALLEST: f32 = 110.0;

/// So many are finished even if the draft has changed, so that they follow a slider as it moves.
const FIRST_SHEETS: usize = 12;

enum Progress {
    /// With a summary, and how many sheets will follow.
    Planned(String, usize),
    Drawn(usize, Sheet),
    Failed(String),
}

pub(super) struct Preview {
    planner: Planner,
    /// What the last job was given. One runs at a time, however fast a slider is dragged.
    draft: Option<(Seed, Settings)>,
    job: Option<Receiver<Progress>>,
    summary: String,
    error: Option<String>,
    /// Those of the last draft stay until they are replaced.
    sheets: Vec<(String, TextureHandle)>,
    grounds: BTreeSet<Ground>,
    enlarged: Option<usize>,
}

impl Preview {
    pub(super) fn new(planner: Planner) -> Self {
        let (draft, job, summary, error, sheets, grounds, enlarged) = Default::default();
        Self { planner, draft, job, summary, error, sheets, grounds, enlarged }
    }

    pub(super) fn finished(&self) -> Option<&Seed> {
        let (seed, _) = self.draft.as_ref()?;
        (self.job.is_none() && self.error.is_none()).then_some(seed)
    }

    pub(super) fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Takes in what is ready, and starts on the draft if that has changed. Never waits.
    pub(super) fn follow(&mut self, context: &egui::Context, seed: &Seed, settings: &Settings) {
        let is_current =
            self.draft.as_ref().is_some_and(|draft| draft.0 == *seed && draft.1 == *settings);
        while let Some(job) = &self.job {
            match job.try_recv() {
                // With nobody to hear it, the thread stops after its next sheet.
                Ok(Progress::Drawn(index, _)) if !is_current && index >= FIRST_SHEETS => {
                    self.job = None
                }
                Ok(progress) => self.take_in(context, progress),
                Err(TryRecvError::Disconnected) => self.job = None,
                Err(TryRecvError::Empty) => return,
            }
        }
        if !is_current {
            let (seed, settings) = self.draft.insert((seed.clone(), settings.clone())).clone();
            let (planner, (sender, receiver)) = (self.planner.clone(), channel());
            crate::platform::spawn_long(move || _ = draw(&planner, seed, &settings, &sender));
            (self.job, self.error) = (Some(receiver), None);
        }
    }

    fn take_in(&mut self, context: &egui::Context, progress: Progress) {
        match progress {
            Progress::Planned(summary, count) => {
                self.summary = summary;
                self.sheets.truncate(count);
                self.grounds.clear();
            }
            Progress::Drawn(index, Sheet { name, image, grounds }) => {
                let options = TextureOptions {
                    magnification: egui::TextureFilter::Nearest,
                    ..TextureOptions::LINEAR
                };
                let sheet = (name, context.load_texture("sheet", image, options));
                self.sheets.splice(index..(index + 1).min(self.sheets.len()), [sheet]);
                self.grounds.extend(grounds);
            }
            Progress::Failed(error) => self.error = Some(error),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, is_outdated: bool, tribute: &str) {
        ui.horizontal(|ui| {
            ui.label(style::inscription("Preview", 15.0, GOLD));
            match self.job {
                _ if is_outdated => ui.colored_label(FADED, "Of the last settings that were valid"),
                Some(_) => ui.colored_label(FADED, "Planning…"),
                None => ui.colored_label(PARCHMENT, &self.summary),
            };
        });
        ui.horizontal_wrapped(|ui| {
            let grounds = self
                .grounds
                .iter()
                .filter_map(|ground| Some((ground.name(tribute)?, ground.colour())));
            for (name, colour) in grounds.chain([(sheets::TRAP.0.into(), sheets::TRAP.1)]) {
                let font = egui::FontId::proportional(12.0);
                let text = ui.painter().layout_no_wrap(name, font, FADED);
                let (rect, _) =
                    ui.allocate_exact_size(text.size() + vec2(16.0, 0.0), Sense::hover());
                let swatch = Align2::LEFT_CENTER.anchor_size(rect.left_center(), vec2(9.0, 9.0));
                ui.painter().rect_filled(swatch, 1, colour);
                style::write(ui.painter(), rect.min + vec2(13.0, 0.0), text);
            }
        });
        let is_dim = is_outdated || self.error.is_some();
        let tint = if is_dim { Color32::from_gray(90) } else { Color32::WHITE };
        let room = ui.available_size() - vec2(12.0, 0.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.grid(ui, room, tint));
    }

    /// A click on a sheet shows it alone, and another shows all again.
    fn grid(&mut self, ui: &mut Ui, room: egui::Vec2, tint: Color32) {
        self.enlarged = self.enlarged.filter(|&index| index < self.sheets.len());
        let shown: Vec<_> =
            self.enlarged.map_or(0..self.sheets.len(), |sheet| sheet..sheet + 1).collect();
        let width_for = |columns: usize| (room.x + GAP) / columns as f32 - GAP;
        let side_for = |columns: usize| {
            width_for(columns).min(room.y / shown.len().div_ceil(columns) as f32 - CAPTION - GAP)
        };
        let Some(best) = (1..=shown.len()).max_by_key(|&columns| side_for(columns) as i32) else {
            return;
        };
        let scrolling = ((room.x / (SMALLEST + GAP)) as usize).max(1);
        let (columns, side) = match side_for(best) {
            side if side >= SMALLEST => (best, side),
            _ => (scrolling, width_for(scrolling)),
        };
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in shown.chunks(columns) {
            ui.horizontal(|ui| {
                for &index in row {
                    let (name, texture) = &self.sheets[index];
                    let (rect, response) =
                        ui.allocate_exact_size(vec2(side, side + CAPTION), Sense::click());
                    let frame = rect.with_min_y(rect.top() + CAPTION);
                    let size =
                        texture.resolution_vec2() * side / texture.resolution_vec2().max_elem();
                    let ink = if response.hovered() { GOLD } else { PARCHMENT };
                    let (painter, above) = (ui.painter(), frame.min - vec2(0.0, 2.0));
                    style::caption(painter, above, Align2::LEFT_BOTTOM, name, (13.0, ink));
                    painter.rect_filled(frame, 0, sheets::ROCK);
                    style::picture(
                        painter,
                        texture,
                        Rect::from_center_size(frame.center(), size),
                        tint,
                    );
                    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        self.enlarged = self.enlarged.xor(Some(index));
                    }
                }
            });
        }
    }
}

/// `None` if nobody is listening any more.
fn draw(planner: &Planner, seed: Seed, settings: &Settings, out: &Sender<Progress>) -> Option<()> {
    let plan = match planner.plan(seed, settings) {
        Ok(plan) => plan,
        Err(error) => return out.send(Progress::Failed(format!("{error:#}"))).ok(),
    };
    let storeys = sheets::storeys(&plan);
    out.send(Progress::Planned(sheets::summary(&plan), storeys.len())).ok()?;
    let mut storeys = storeys.into_iter().enumerate();
    storeys.try_for_each(|(index, storey)| {
        out.send(Progress::Drawn(index, sheets::draw(&plan, storey))).ok()
    })
}
