//! One slot of the inventory, and the hotbar with the bar of life over it.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use tomb_game::{
    Item, Player,
    pieces::{Slot, Stack},
};

use super::{card::tag, icons::Icons};
use crate::{
    items,
    scene::Scene,
    style::{self, BASALT, BLOOD, BRONZE, FADED, GOLD, PARCHMENT, STONE},
};

pub(super) const SIDE: f32 = 46.0;
pub(super) const PITCH: f32 = 50.0;
pub(super) const ROW_WIDTH: f32 = PITCH * Player::HOTBAR as f32 - (PITCH - SIDE);

/// Draws slots and what is in them.
pub(super) struct Slots<'a> {
    pub(super) painter: &'a Painter,
    pub(super) icons: &'a mut Icons,
    pub(super) scene: &'a Scene,
}

/// The place of the `n`th slot of a grid that is as wide as the hotbar.
pub(super) fn place(corner: Pos2, n: u16) -> Rect {
    let (column, row) = (n % Player::HOTBAR, n / Player::HOTBAR);
    Rect::from_min_size(corner + vec2(column.into(), row.into()) * PITCH, Vec2::splat(SIDE))
}

impl Slots<'_> {
    pub(super) fn slot(
        &mut self,
        rect: Rect,
        slot: Slot,
        stack: Option<Stack<Item>>,
        is_lit: bool,
    ) {
        let (fill, rim) = match is_lit {
            true => (STONE, Stroke::new(2.0, GOLD)),
            false => (BASALT.gamma_multiply(0.78), Stroke::new(1.0, BRONZE)),
        };
        self.painter.rect(rect, 2, fill, rim, StrokeKind::Middle);
        stack.into_iter().for_each(|stack| self.stack(rect, stack));
        if slot.0 < Player::HOTBAR {
            let (at, key) = (rect.min + vec2(4.0, 2.0), (slot.0 + 1).to_string());
            style::caption(self.painter, at, Align2::LEFT_TOP, &key, (10.0, FADED));
        }
    }

    pub(super) fn stack(&mut self, rect: Rect, Stack { item, count }: Stack<Item>) {
        self.icons.paint(self.painter, rect.shrink(5.0), item, self.scene);
        if count > 1 {
            let (at, count) = (rect.max - vec2(3.0, 1.0), count.to_string());
            style::caption(self.painter, at, Align2::RIGHT_BOTTOM, &count, (14.0, Color32::WHITE));
        }
    }

    /// Stands on the point `foot`.
    pub(super) fn hotbar(&mut self, foot: Pos2, player: &Player) {
        let row = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(ROW_WIDTH, SIDE));
        for (slot, stack) in player.inventory().slots().take(Player::HOTBAR.into()) {
            self.slot(place(row.min, slot.0), slot, stack, slot == player.selected());
        }
        let held =
            player.held().map_or("bare hands".into(), |stack| items::name(stack.item, self.scene));
        let above = row.right_top() - vec2(0.0, 16.0);
        tag(self.painter, Align2::RIGHT_CENTER, above, &held, PARCHMENT);
        life(self.painter, row.left_top() - vec2(0.0, 16.0), player);
    }
}

pub(super) fn life(painter: &Painter, left: Pos2, player: &Player) {
    let whole = Align2::LEFT_CENTER.anchor_size(left, vec2(4.0 * PITCH + SIDE, 24.0));
    style::plaque(painter, whole, 0.78);
    style::heart(painter, left + vec2(13.0, 0.0));
    let bar =
        Align2::LEFT_CENTER.anchor_size(left + vec2(27.0, 0.0), vec2(whole.width() - 63.0, 10.0));
    style::bar(painter, bar, player.hit_points() as f32 / player.max_hit_points() as f32, BLOOD);
    let (at, life) = (whole.right_center() - vec2(6.0, 0.0), player.hit_points().to_string());
    style::caption(painter, at, Align2::RIGHT_CENTER, &life, (14.0, PARCHMENT));
}
