//! What is written over the picture.

use egui::{Align2, Color32, RichText, Vec2};
use tomb_game::Player;
use tomb_plan::FeatureKind;

use super::{controls::HELP, play::Play};

const GOLD: Color32 = Color32::from_rgb(240, 200, 110);
const BLOOD: Color32 = Color32::from_rgb(214, 52, 40);
const PARCHMENT: Color32 = Color32::from_rgb(232, 222, 204);

pub(super) fn show(context: &egui::Context, play: &Play) {
    let (plan, player) = (play.scene.game.plan(), play.scene.player());
    panel(context, Align2::LEFT_TOP, |ui| {
        let seed: String = plan.seed().to_string().chars().take(40).collect();
        ui.label(RichText::new(format!("Seed {seed}")).size(20.0).color(GOLD));
        let cell = play.scene.game.world().cell_at(player.feet());
        let below_ground = player.floor().filter(|_| cell.y < plan.entrance().at.y);
        let is_in = |kind| plan.feature(kind).is_some_and(|it| it.bounds.contains(cell));
        let place = match below_ground {
            _ if plan.is_level() => "An authored level".to_owned(),
            _ if plan.burial_chamber().contains(cell) => "The burial chamber".to_owned(),
            _ if is_in(FeatureKind::Vault) => "The vault".to_owned(),
            _ if is_in(FeatureKind::Grotto) => "The river grotto".to_owned(),
            Some(floor) => format!("Floor {} of {}", floor.0 + 1, plan.floors().len()),
            None => "Follow the gold band down to the burial chamber".to_owned(),
        };
        ui.colored_label(PARCHMENT, place);
        if player.is_flying() {
            ui.colored_label(GOLD, "Flying");
        }
        if let Some(share) = play.scene.building() {
            ui.colored_label(GOLD, "Building the view");
            ui.add(bar(share, GOLD));
        }
    });
    vitals(context, play);
    if play.shows_counts {
        panel(context, Align2::RIGHT_TOP, |ui| {
            ui.colored_label(
                GOLD,
                if play.scene.uses_occlusion { "Occlusion on" } else { "Occlusion off" },
            );
            ui.colored_label(PARCHMENT, play.counts.to_string());
        });
    }
    if play.shows_help || play.paused {
        panel(context, Align2::LEFT_BOTTOM, |ui| {
            egui::Grid::new("controls").min_row_height(0.0).show(ui, |ui| {
                for &(keys, action) in HELP {
                    ui.colored_label(GOLD, keys);
                    ui.colored_label(PARCHMENT, action);
                    ui.end_row();
                }
            });
        });
    }
    if play.paused {
        panel(context, Align2::CENTER_CENTER, |ui| {
            ui.label(RichText::new("Paused").size(28.0).color(GOLD));
            ui.colored_label(PARCHMENT, "Click or press Esc to go on. Q quits.");
        });
    } else if player.is_defeated() {
        panel(context, Align2::CENTER_CENTER, |ui| {
            ui.label(RichText::new("You have fallen").size(28.0).color(BLOOD));
            ui.colored_label(PARCHMENT, "Press Enter to try again from the top of this floor.");
        });
    } else {
        let painter = context.layer_painter(egui::LayerId::background());
        painter.circle_filled(context.content_rect().center(), 2.0, Color32::from_white_alpha(160));
        if let Some(news) = play.news() {
            panel(context, Align2::CENTER_TOP, |ui| {
                drop(ui.label(RichText::new(news).size(22.0).color(GOLD)))
            });
        }
    }
}

/// All that is on the screen while a game loads.
pub(super) fn show_loading(context: &egui::Context, (stage, share): (&str, f32)) {
    let painter = context.layer_painter(egui::LayerId::background());
    painter.rect_filled(context.content_rect(), 0, Color32::from_rgb(24, 21, 20));
    panel(context, Align2::CENTER_CENTER, |ui| {
        ui.label(RichText::new(format!("Loading: {stage}")).size(22.0).color(GOLD));
        ui.add(bar(share, GOLD).desired_width(260.0));
    });
}

fn bar(share: f32, colour: Color32) -> egui::ProgressBar {
    egui::ProgressBar::new(share).desired_width(160.0).desired_height(10.0).fill(colour)
}

/// A bar of life, and a red flash for each hit.
fn vitals(context: &egui::Context, play: &Play) {
    let player = play.scene.player();
    let redness = if player.is_defeated() { 1.0 } else { play.pain() };
    let painter = context.layer_painter(egui::LayerId::background());
    painter.rect_filled(context.content_rect(), 0, BLOOD.gamma_multiply(0.3 * redness));
    panel(context, Align2::RIGHT_BOTTOM, |ui| {
        ui.colored_label(
            PARCHMENT,
            format!("Life {}, {}", player.hit_points(), player.tool().name()),
        );
        let share = player.hit_points() as f32 / Player::HIT_POINTS as f32;
        ui.add(bar(share, BLOOD));
    });
}

fn panel(context: &egui::Context, anchor: Align2, contents: impl FnOnce(&mut egui::Ui)) {
    let inset =
        if anchor == Align2::CENTER_TOP { Vec2::Y * 100.0 } else { anchor.to_sign() * -12.0 };
    let area = egui::Area::new(egui::Id::unique(anchor))
        .anchor(anchor, inset)
        .interactable(false)
        .fade_in(false);
    area.show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let frame = egui::Frame::new()
            .fill(Color32::from_black_alpha(150))
            .corner_radius(6)
            .inner_margin(10);
        frame.show(ui, contents);
    });
}
