//! What the player has to do next, and the tribute and the keys that they hold.

use egui::{Align, Align2, Pos2, Rect, Vec2, vec2};

use tomb_game::{Game, Objective, Outcome, Player};
use tomb_plan::FeatureKind;

use super::{card::Card, gates, slots::Slots};
use crate::{
    items,
    scene::Scene,
    style::{self, GOLD, PARCHMENT},
};

const WIDTH: f32 = 226.0;
const KEYS_IN_A_ROW: usize = 5;

/// Returns the room that it takes.
pub(super) fn show(slots: &mut Slots, corner: Pos2, game: &Game, player: &Player) -> Rect {
    let (title, advice) = words(slots.scene, game.objective(player.id()));
    let mut card = Card::new(slots.painter, Align::Min);
    (card.wrap, card.has_frieze, card.opacity) = (WIDTH, true, 0.85);
    card.title(title, 15.0, GOLD).text(&advice, 13.5, PARCHMENT).room(vec2(WIDTH, 28.0));
    let keys = gates::keys_held(slots.scene);
    keys.chunks(KEYS_IN_A_ROW).for_each(|_| _ = card.room(vec2(WIDTH, 22.0)));
    let [whole, row] = card.show(Align2::LEFT_TOP, corner);
    for (n, door) in keys.into_iter().enumerate() {
        let place = vec2((n % KEYS_IN_A_ROW) as f32 * 44.0, (n / KEYS_IN_A_ROW) as f32 * 25.0);
        gates::key(slots.painter, row.left_bottom() + vec2(13.0, 16.0) + place, door, slots.scene);
    }

    let icon = Align2::LEFT_CENTER.anchor_size(row.left_center(), Vec2::splat(26.0));
    slots.icons.paint(slots.painter, icon, game.gold(), slots.scene);
    let gold = player.inventory().count(game.gold());
    let owed = game.door().filter(|door| !door.is_paid()).map(|door| door.tribute());
    let word = items::name(game.gold(), slots.scene);
    let count = owed
        .map_or(format!("{gold} {word:.20}"), |tribute| format!("{gold} of {tribute} {word:.16}"));
    let beside = icon.right_center() + vec2(7.0, if owed.is_some() { -5.0 } else { 0.0 });
    style::caption(slots.painter, beside, Align2::LEFT_CENTER, &count, (15.0, GOLD));
    if let Some(tribute) = owed {
        let bar = Rect::from_min_max(beside + vec2(0.0, 12.0), row.right_bottom());
        style::bar(slots.painter, bar, gold as f32 / tribute.max(1) as f32, GOLD);
    }
    whole
}

fn words(scene: &Scene, objective: Option<Objective>) -> (&'static str, String) {
    let Scene { game, atlas, .. } = scene;
    let has_vault = game.plan().feature(FeatureKind::Vault).is_some();
    let [gold, idol, effigy] = [scene.tribute(), atlas.word("idol"), atlas.word("effigy")];
    match objective {
        Some(Objective::MineGold { missing, .. }) => (
            "Gather the tribute",
            format!(
                "The door of the vault, deep below, asks for {gold}. Mine {missing} more from the \
                 {gold} bands in the walls."
            ),
        ),
        Some(Objective::PayTribute) => (
            "Pay the door",
            format!("Follow the {gold} band down, cross the river, and strike the door."),
        ),
        Some(Objective::OpenGate { gate, missing, .. }) => (
            if missing == 0 { "Go back to the door" } else { "Open the gate" },
            game.gate(gate).map_or(String::new(), |state| {
                let is_above =
                    state.missing().any(|need| game.plan().floor_at(need) < Some(state.gate.floor));
                let hint = match (missing, is_above) {
                    (0, _) => "",
                    (_, false) => " Search this floor.",
                    (_, true) => " Search the floors above too.",
                };
                format!("{}.{hint}", gates::wants(state))
            }),
        ),
        Some(Objective::OpenDoor) => {
            ("Open the door", "Find a way through the door of the vault.".into())
        }
        Some(Objective::TakeTreasure) if has_vault => {
            ("Take the treasure", format!("Walk up to the {idol} in the vault."))
        }
        Some(Objective::TakeTreasure) => (
            "Take the treasure",
            format!("Follow the {gold} band down to the {effigy} in the burial chamber."),
        ),
        _ if matches!(game.outcome(), Some(Outcome::Won(_))) => {
            ("The tomb is won", "Explore as you like, or press N for a new one.".into())
        }
        _ => ("Explore", "There is no treasure to win here.".into()),
    }
}
