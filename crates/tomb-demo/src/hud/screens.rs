//! The plaques in the middle of the screen: loading, the pause, defeat and victory.

use egui::{Align, Align2, Color32, Painter, vec2};
use tomb_game::{Game, kinds::Guardian, tomb_combat::Cause};
use tomb_plan::GateKind;

use super::card::Card;
use crate::{
    play::Play,
    style::{self, ALARM, BASALT, BLOOD, FADED, GOLD, PARCHMENT, STONE},
};

/// All that is on the screen while a game loads.
pub(crate) fn show_loading(context: &egui::Context, (stage, share): (&str, f32)) {
    let (painter, screen) = (&super::painter(context), context.content_rect());
    painter.rect_filled(screen, 0, BASALT);
    style::crest(painter, screen.center() - vec2(0.0, 44.0), BLOOD);
    let bar = egui::Rect::from_center_size(screen.center(), vec2(260.0, 8.0));
    style::bar(painter, bar, share, GOLD);
    let (under, text) = (screen.center() + vec2(0.0, 26.0), format!("Loading: {stage}"));
    style::caption(painter, under, Align2::CENTER_CENTER, &text, (16.0, FADED));
}

pub(super) fn pause(painter: &Painter, game: &Game) {
    let mut card = Card::new(painter, Align::Center);
    (card.margin, card.wrap, card.opacity, card.has_frieze) = (vec2(22.0, 14.0), 190.0, 0.92, true);
    card.title("Paused", 26.0, GOLD).text(&seed(game), 13.0, FADED).room(vec2(0.0, 4.0));
    card.keys(&[("Click, Esc", "go on"), ("Q", "quit")], 15.0);
    card.show(Align2::CENTER_CENTER, painter.ctx().content_rect().center());
}

pub(super) fn new_tomb(painter: &Painter) {
    let mut card = Card::new(painter, Align::Center);
    (card.margin, card.wrap, card.opacity, card.has_frieze) = (vec2(22.0, 14.0), 240.0, 0.92, true);
    card.title("Leave this tomb?", 24.0, GOLD);
    card.text("All since your last save will be lost.", 14.0, PARCHMENT).room(vec2(0.0, 4.0));
    card.keys(&[("Y, Enter", "plan a new one"), ("N, Esc", "stay"), ("F5", "quick save")], 15.0);
    card.show(Align2::CENTER_CENTER, painter.ctx().content_rect().center());
}

pub(super) fn defeat(painter: &Painter, play: &Play) {
    let cause = match play.messages.last_harm {
        Some(Cause::Bolt(Guardian::BOLT)) => "A bolt of fire found you.",
        Some(Cause::Bolt(_)) => "An arrow found you.",
        Some(Cause::Blast) => "A blast caught you.",
        Some(Cause::Fall) => "The drop was too long.",
        Some(Cause::Lava) => "The lava took you.",
        _ => "The tomb has claimed you.",
    };
    let (footnote, choice) = match play.scene.game.rules().player.may_retry {
        true => ("You keep all that you carry.", "try again"),
        false => ("There is no second try.", "a new tomb"),
    };
    let (lines, keys) = ([cause, footnote], [("Enter", choice), ("F9", "load the quick save")]);
    ending(painter, play, ("You have fallen", ALARM, STONE), lines, &keys);
}

pub(super) fn victory(painter: &Painter, play: &Play, steps: u64) {
    let game = &play.scene.game;
    let secrets = Vec::from_iter(game.gates().filter(|it| it.gate.kind == GateKind::SecretWall));
    let tallies = [
        ("Loot", game.opened_containers().len(), game.plan().containers().len()),
        ("Secrets", secrets.iter().filter(|it| it.is_open).count(), secrets.len()),
    ];
    let tallies = tallies
        .iter()
        .filter(|it| it.2 > 0)
        .map(|(what, found, all)| format!("\n{what} found: {found} of {all}"));
    let lines = [&format!("Won in {}{}", clock(steps), String::from_iter(tallies)), &*seed(game)];
    let keys = [("Enter", "stay and explore"), ("N", "a new tomb"), ("F2", "design the next one")];
    ending(painter, play, ("The treasure is yours", GOLD, BLOOD), lines, &keys);
}

fn ending(
    painter: &Painter,
    play: &Play,
    (title, ink, sun): (&str, Color32, Color32),
    [line, footnote]: [&str; 2],
    keys: &[(&str, &str)],
) {
    let screen = painter.ctx().content_rect();
    painter.rect_filled(screen, 0, Color32::from_black_alpha(80));
    let mut card = Card::new(painter, Align::Center);
    (card.margin, card.spacing, card.opacity, card.has_frieze) =
        (vec2(36.0, 20.0), 5.0, 0.93, true);
    card.room(vec2(260.0, 40.0)).title(title, 28.0, ink);
    card.text(line, 19.0, PARCHMENT).text(footnote, 14.0, FADED);
    // A spectator's keys do other things.
    if play.pilot.is_person() {
        card.room(vec2(0.0, 6.0)).keys(keys, 15.0);
    }
    let [_, crest] = card.show(Align2::CENTER_CENTER, screen.center());
    style::crest(painter, crest.center() - vec2(0.0, 3.0), sun);
}

fn seed(game: &Game) -> String {
    format!("Seed {:.40}", game.plan().seed().to_string())
}

/// Minutes and seconds.
pub(super) fn clock(steps: u64) -> String {
    let seconds = steps / u64::from(Game::STEPS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
