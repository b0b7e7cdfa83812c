//! What is written over the picture.

mod card;
mod gates;
mod help;
mod icons;
mod inventory;
mod minimap;
mod notices;
mod objective;
mod screens;
mod slots;

use card::Card;
use egui::{Align, Align2, Painter, Rect, Vec2, vec2};
use help::Help;
use icons::Icons;
use inventory::Pack;
use minimap::Minimap;
pub(crate) use screens::show_loading;
use slots::Slots;
use tomb_game::pieces::Slot;
use tomb_render::Counts;

use crate::{
    platform::IS_PAGE,
    play::{Action, Play},
    style::{self, BLOOD, GOLD, PARCHMENT},
};

const INSET: f32 = 12.0;

/// What has the player's attention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attention {
    World,
    Inventory,
    Pause,
    /// The question whether to leave this tomb for a new one.
    NewTomb,
}

#[derive(Default)]
pub(crate) struct Hud {
    pub(crate) help: Help,
    pub(crate) shows_counts: bool,
    /// What the last frame drew.
    pub(crate) counts: Counts,
    icons: Icons,
    minimap: Minimap,
    pack: Pack,
}

impl Hud {
    pub(crate) fn new(shows_counts: bool) -> Self {
        Self { shows_counts, ..Self::default() }
    }

    /// Forgets the icons and the map, for another game.
    pub(crate) fn clear(&mut self) {
        *self = Self { help: self.help, ..Self::new(self.shows_counts) };
    }

    pub(crate) fn turn_page(&mut self, pages: i32) {
        self.pack.turn_page(pages);
    }

    /// Where each slot of the open inventory is, in points.
    pub(crate) fn slot_places(&self) -> impl Iterator<Item = (Slot, Rect)> {
        self.pack.places()
    }

    /// Returns what the player has done with the inventory.
    pub(crate) fn show(
        &mut self,
        context: &egui::Context,
        play: &Play,
        attention: Attention,
    ) -> Vec<Action> {
        let (painter, screen) = (&painter(context), context.content_rect());
        let (game, player, edge) = (&play.scene.game, play.scene.player(), screen.shrink(INSET));
        style::use_paints(context, play.scene.atlas.theme());
        let redness = if player.is_defeated() { 1.0 } else { play.messages.pain() };
        painter.rect_filled(screen, 0, BLOOD.gamma_multiply(0.3 * redness));

        let slots = &mut Slots { painter, icons: &mut self.icons, scene: &play.scene };
        let objective = objective::show(slots, edge.left_top(), game, player);
        self.minimap.show(painter, edge.right_top(), &play.scene);
        status(painter, objective, play, self.shows_counts.then_some(&self.counts));

        let actions;
        if attention == Attention::Inventory {
            actions = self.pack.show(slots, player);
            slots::life(painter, edge.center_bottom() - vec2(123.0, INSET), player);
        } else {
            actions = self.pack.close(context, player);
            slots.hotbar(edge.center_bottom(), player);
            let over_hotbar = edge.center_bottom() + vec2(slots::ROW_WIDTH / 2.0, -76.0);
            notices::gains(painter, over_hotbar, play);
            let help = match (attention, &play.messages.victory) {
                (Attention::Pause, _) => Help::Full,
                (_, None) if !player.is_defeated() && play.pilot.is_person() => self.help,
                _ => Help::Hidden,
            };
            let beside_hotbar = (edge.width() - slots::ROW_WIDTH) / 2.0;
            help.show(painter, [edge.left_bottom(), edge.right_bottom()], beside_hotbar);
            match play.messages.victory {
                // The page has a menu in its place.
                _ if attention == Attention::Pause && IS_PAGE => {}
                _ if attention == Attention::Pause => screens::pause(painter, game),
                _ if attention == Attention::NewTomb => screens::new_tomb(painter),
                _ if player.is_defeated() => screens::defeat(painter, play),
                Some(steps) => screens::victory(painter, play, steps),
                None => notices::crosshair(painter, screen.center(), play),
            }
        }
        let top = notices::pilot(painter, edge.center_top(), play);
        notices::news(painter, notices::boss(painter, top, &play.scene), play);
        actions
    }
}

/// The viewer's own state, under the objective.
fn status(painter: &Painter, objective: Rect, play: &Play, counts: Option<&Counts>) {
    let occlusion = if play.scene.uses_occlusion { "on" } else { "off" };
    let lines = [
        play.is_recorded.then(|| ("Recording".to_owned(), GOLD)),
        play.scene.player().is_flying().then(|| ("Flying: F to land".to_owned(), GOLD)),
        play.scene
            .building()
            .map(|share| (format!("Building the view: {:.0}%", 100.0 * share), GOLD)),
        counts.map(|counts| (format!("Occlusion {occlusion}\n{counts}"), PARCHMENT)),
    ];
    if lines.iter().any(Option::is_some) {
        let mut card = Card::new(painter, Align::Min);
        card.margin.y = 5.0;
        lines.iter().flatten().for_each(|(text, colour)| _ = card.text(text, 13.0, *colour));
        card.show(Align2::LEFT_TOP, objective.left_bottom() + Vec2::Y * 4.0);
    }
}

fn painter(context: &egui::Context) -> Painter {
    context.layer_painter(egui::LayerId::background())
}
