//! What comes and goes: the news, who is playing, and the name of the block in sight.

use std::f32::consts::TAU;

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Vec2, vec2};
use tomb_core::MaterialKind;
use tomb_game::{CreatureState, Doing, Item};

use super::{
    card::{Card, tag},
    screens::clock,
};
use crate::{
    items,
    play::{Pilot, Play, Tone},
    scene::{Scene, wear},
    style::{self, ALARM, BLOOD, FADED, GOLD, PARCHMENT},
};

/// Points that the objective and the minimap leave free between them, in the narrowest window.
const WIDTH: f32 = 300.0;

/// From `top` down.
pub(super) fn news(painter: &Painter, mut top: Pos2, play: &Play) {
    for (tone, text, opacity) in play.messages.lines() {
        let mut painter = painter.clone();
        painter.set_opacity(opacity);
        let mut card = Card::new(&painter, Align::Center);
        (card.wrap, card.opacity) = (WIDTH.max(painter.ctx().content_rect().width() - 720.0), 0.88);
        match tone {
            Tone::Herald => card.text(text, 19.0, GOLD),
            Tone::Warning => card.text(text, 19.0, ALARM),
            Tone::Note => card.text(text, 14.0, PARCHMENT),
            Tone::Trouble => card.text(text, 14.0, ALARM),
        };
        top.y = card.show(Align2::CENTER_TOP, top)[0].bottom() + 4.0;
    }
}

/// Who plays, unless it is the person at the keys. Returns the point under it.
pub(super) fn pilot(painter: &Painter, top: Pos2, play: &Play) -> Pos2 {
    let game = &play.scene.game;
    let (title, detail, ink) = match &play.pilot {
        Pilot::Person => return top,
        Pilot::Bot(bot) => ("The bot plays", doing(bot.doing(), &play.scene), PARCHMENT),
        Pilot::Replay(replay) => {
            let [now, end] = [game.steps(), replay.last_step()].map(clock);
            ("Replay", format!("{now} of {end}"), PARCHMENT)
        }
        Pilot::Finished => {
            ("The replay is over", "It ended on the recorded hash".into(), PARCHMENT)
        }
        Pilot::Failed(error) => ("The replay has stopped", error.to_string(), ALARM),
    };
    let mut card = Card::new(painter, Align::Center);
    (card.wrap, card.has_frieze, card.opacity) = (WIDTH, true, 0.85);
    let others = if game.players().len() > 1 { "   Tab: next player" } else { "" };
    let faster = if play.pilot.has_stopped() { "" } else { "   Shift: faster" };
    card.title(title, 13.0, GOLD).text(&detail, 16.0, ink);
    card.text(&format!("Enter: take over{faster}{others}"), 12.0, FADED);
    card.show(Align2::CENTER_TOP, top)[0].center_bottom() + Vec2::Y * 6.0
}

/// The health of the nearest boss that is close. Returns the point under it.
pub(super) fn boss(painter: &Painter, top: Pos2, scene: &Scene) -> Pos2 {
    let way = |boss: &CreatureState| boss.feet - scene.player().feet();
    let bosses = scene
        .game
        .creatures()
        .filter(|it| it.is_boss && way(it).length() < 20.0 && way(it).y.abs() < 5.0);
    let nearest = bosses.min_by(|a, b| way(a).length().total_cmp(&way(b).length()));
    let Some((name, [left, full])) = nearest.and_then(|it| Some((it.kind, it.hit_points?))) else {
        return top;
    };
    let mut card = Card::new(painter, Align::Center);
    card.title(&name.replace('_', " "), 14.0, GOLD).room(vec2(WIDTH - 40.0, 10.0));
    let [whole, row]: [Rect; 2] = card.show(Align2::CENTER_TOP, top);
    style::bar(painter, row, left as f32 / full as f32, BLOOD);
    whole.center_bottom() + Vec2::Y * 6.0
}

/// In the theme's words.
fn doing(doing: Doing, scene: &Scene) -> String {
    match doing {
        Doing::CrossingDesert => format!("crossing the {}", scene.land_word()),
        Doing::SeekingGold => format!("looking for {}", scene.tribute()),
        Doing::Mining => format!("mining {}", scene.tribute()),
        _ => doing.to_string(),
    }
}

/// A dot, a ring that closes as the block in sight breaks, and that block's name.
pub(super) fn crosshair(painter: &Painter, middle: Pos2, play: &Play) {
    let rim = (1.0, Color32::from_black_alpha(120));
    painter.circle(middle, 2.0, Color32::from_white_alpha(210), rim);
    let game = &play.scene.game;
    let Some(hit) = play.scene.player().target(game.world()) else { return };
    let (world, worn) = (game.world(), wear(game.world(), hit.cell));
    if worn > 0.0 {
        let point = |n: u8| middle + Vec2::angled((f32::from(n) / 32.0 * worn - 0.25) * TAU) * 13.0;
        painter.circle_stroke(middle, 10.5, (5.0, Color32::from_black_alpha(150)));
        painter.line((0..=32).map(point).collect(), (3.0, PARCHMENT));
    }
    let item = Item::Block(world.block_at(hit.cell));
    let owed = game.door().filter(|door| !door.is_paid());
    let gold = play.scene.tribute();
    let text = match (world.material_at(hit.cell).kind, owed) {
        (MaterialKind::Door, Some(door)) => format!("Strike to offer {} {gold}", door.tribute()),
        (MaterialKind::Gate, _) => {
            match game.gates().find(|it| it.gate.bounds.contains(hit.cell)) {
                Some(state) => super::gates::wants(state),
                None => return,
            }
        }
        (MaterialKind::Crumbling, _) => "Cracked: it will not bear you for long".to_owned(),
        (_, Some(_)) if item == game.gold() => {
            match play.scene.player().held().map(|stack| stack.item) {
                held if held != Some(Item::Pickaxe) => {
                    format!("Hold the pickaxe to mine the {gold}")
                }
                _ => format!("Hold the left button to mine the {gold}"),
            }
        }
        _ if worn > 0.0 => items::name(item, &play.scene),
        _ => return,
    };
    tag(painter, Align2::CENTER_TOP, middle + vec2(0.0, 44.0), &text, PARCHMENT);
}

/// What has just been mined or picked up, from `foot` up.
pub(super) fn gains(painter: &Painter, foot: Pos2, play: &Play) {
    for (row, (stack, opacity)) in (0_u8..).zip(play.messages.gains()) {
        let mut painter = painter.clone();
        painter.set_opacity(opacity);
        let text = format!("+{} {}", stack.count, items::name(stack.item, &play.scene));
        let at = foot - Vec2::Y * 26.0 * f32::from(row);
        tag(&painter, Align2::RIGHT_BOTTOM, at, &text, GOLD);
    }
}
