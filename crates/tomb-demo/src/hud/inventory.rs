//! The open inventory: its pages, and dragging.

use egui::{
    Align, Align2, Color32, Event, Key, Modifiers, PointerButton, Pos2, Rect, StrokeKind, Vec2,
    vec2,
};
use tomb_game::{
    Item, Player,
    pieces::{Inventory, Slot, Stack, Transfer},
};

use super::{
    card::{Card, tag},
    slots::{self, PITCH, ROW_WIDTH, SIDE, Slots},
};
use crate::{
    items,
    play::Action,
    style::{self, ALARM, BASALT, BRONZE, FADED, GOLD, LAPIS, PARCHMENT},
};

const ROWS: u16 = 3;
const PAGE: u16 = ROWS * Player::HOTBAR;
const PAGES: u16 = (Player::SLOTS - Player::HOTBAR).div_ceil(PAGE);
/// Points from the top of the layout to the page, and to the hotbar.
const PAGE_TOP: f32 = 36.0;
const HOTBAR_TOP: f32 = PAGE_TOP + ROWS as f32 * PITCH + 22.0;

const HINTS: &[(&str, &str)] = &[
    ("Drag", "move a stack; out of this panel, throw it down"),
    ("Right drag", "take half; with Ctrl, take one"),
    ("Wheel", "turn the page, also while you drag"),
    ("E, Esc", "close"),
];

#[derive(Default)]
pub(super) struct Pack {
    page: u16,
    drag: Option<Drag>,
    /// Where it was last drawn.
    layout: Option<Layout>,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Slot,
    stack: Stack<Item>,
    button: PointerButton,
}

#[derive(Clone, Copy)]
struct Layout {
    panel: Rect,
    corner: Pos2,
}

impl Layout {
    fn slots(self, page: u16) -> impl Iterator<Item = (Slot, Rect)> {
        let grid = move |top: f32, n: u16| slots::place(self.corner + Vec2::Y * top, n);
        let hotbar = (0..Player::HOTBAR).map(move |n| (Slot(n), grid(HOTBAR_TOP, n)));
        let page =
            (0..PAGE).map(move |n| (Slot(Player::HOTBAR + page * PAGE + n), grid(PAGE_TOP, n)));
        hotbar.chain(page).filter(|(slot, _)| slot.0 < Player::SLOTS)
    }

    /// The gaps between slots count as theirs.
    fn slot_at(self, page: u16, point: Pos2) -> Option<Slot> {
        let mut slots = self.slots(page);
        slots.find(|(_, rect)| rect.expand((PITCH - SIDE) / 2.0).contains(point)).map(|slot| slot.0)
    }

    fn tabs(self) -> impl Iterator<Item = (u16, Rect)> {
        (0..PAGES).map(move |page| {
            let left = ROW_WIDTH + 4.0 - 75.0 * f32::from(PAGES - page);
            (page, Rect::from_min_size(self.corner + Vec2::X * left, vec2(71.0, 26.0)))
        })
    }
}

impl Pack {
    /// Returns what was done just before the key that closed it. What is still being dragged has
    /// never left its slot.
    pub(super) fn close(&mut self, context: &egui::Context, player: &Player) -> Vec<Action> {
        let Some(layout) = self.layout.take() else { return Vec::new() };
        let closes = |event: &Event| {
            matches!(
                event,
                Event::Key { physical_key: Some(Key::E | Key::Escape), pressed: true, .. }
            )
        };
        let events = context.input(|input| input.events.clone());
        let before = events.iter().take_while(|event| !closes(event));
        let actions =
            before.filter_map(|event| self.react(event, layout, player.inventory())).collect();
        self.drag = None;
        actions
    }

    pub(super) fn turn_page(&mut self, pages: i32) {
        self.page = (i32::from(self.page) + pages).clamp(0, i32::from(PAGES) - 1) as u16;
    }

    pub(super) fn places(&self) -> impl Iterator<Item = (Slot, Rect)> {
        self.layout.into_iter().flat_map(|layout| layout.slots(self.page))
    }

    /// Returns what the player has asked for since the last frame.
    pub(super) fn show(&mut self, slots: &mut Slots, player: &Player) -> Vec<Action> {
        let (painter, inventory) = (slots.painter, player.inventory());
        let screen = painter.ctx().content_rect();
        painter.rect_filled(screen, 0, Color32::from_black_alpha(90));
        let mut card = Card::new(painter, Align::Min);
        (card.margin, card.opacity, card.has_frieze) = (vec2(18.0, 14.0), 0.95, true);
        card.room(vec2(ROW_WIDTH, HOTBAR_TOP + SIDE + 10.0)).keys(HINTS, 13.0);
        let [panel, room] = card.show(Align2::CENTER_CENTER, screen.center());
        let layout = *self.layout.insert(Layout { panel, corner: room.min });

        // Event by event, because on a slow machine a whole drag can fall within one frame.
        let (events, pointer) =
            painter.ctx().input(|input| (input.events.clone(), input.pointer.latest_pos()));
        let actions =
            events.iter().filter_map(|event| self.react(event, layout, inventory)).collect();

        let title = painter.layout_job(style::inscription("Inventory", 20.0, GOLD));
        style::write(painter, room.min, title);
        let above_hotbar = room.min + Vec2::Y * (HOTBAR_TOP - 4.0);
        style::caption(painter, above_hotbar, Align2::LEFT_BOTTOM, "Hotbar", (13.0, FADED));
        for (page, rect) in layout.tabs() {
            let (fill, ink) = if page == self.page { (LAPIS, GOLD) } else { (BASALT, FADED) };
            painter.rect(rect, 2, fill, (1.0, BRONZE), StrokeKind::Inside);
            let name = format!("Page {}", page + 1);
            style::caption(painter, rect.center(), Align2::CENTER_CENTER, &name, (14.0, ink));
        }
        let hovered = pointer.and_then(|point| layout.slot_at(self.page, point));
        for (slot, rect) in layout.slots(self.page) {
            let lifted =
                self.drag.filter(|drag| drag.from == slot).map_or(0, |drag| drag.stack.count);
            let left = inventory.get(slot).filter(|stack| stack.count > lifted);
            let left = left.map(|stack| Stack { count: stack.count - lifted, ..stack });
            slots.slot(rect, slot, left, hovered == Some(slot));
        }
        if let Some(point) = pointer {
            self.beside_pointer(slots, point, hovered.and_then(|slot| inventory.get(slot)));
        }
        actions
    }

    fn beside_pointer(&self, slots: &mut Slots, point: Pos2, hovered: Option<Stack<Item>>) {
        let (painter, is_inside) =
            (slots.painter, self.layout.is_some_and(|layout| layout.panel.contains(point)));
        let label = |text: &str, colour| {
            tag(painter, Align2::CENTER_BOTTOM, point - Vec2::Y * 28.0, text, colour)
        };
        if let Some(drag) = self.drag {
            slots.stack(Rect::from_center_size(point, Vec2::splat(PITCH + 4.0)), drag.stack);
        }
        match (self.drag, hovered) {
            (Some(_), _) if !is_inside => label("Throw down", ALARM),
            (None, Some(stack)) => label(&items::name(stack.item, slots.scene), PARCHMENT),
            _ => {}
        }
    }

    fn react(
        &mut self,
        event: &Event,
        layout: Layout,
        inventory: &Inventory<Item>,
    ) -> Option<Action> {
        let tab_at = |point| layout.tabs().find(|(_, rect)| rect.contains(point)).map(|tab| tab.0);
        match (event, self.drag) {
            (&Event::PointerMoved(point), Some(_)) => {
                self.page = tab_at(point).unwrap_or(self.page)
            }
            (&Event::PointerButton { pos, button, pressed: true, modifiers }, None) => {
                self.page = tab_at(pos).unwrap_or(self.page);
                let from = layout.slot_at(self.page, pos)?;
                let stack = portion(inventory.get(from)?, button, modifiers);
                self.drag = Some(Drag { from, stack, button });
            }
            (&Event::PointerButton { pos, button, pressed: false, .. }, Some(drag))
                if button == drag.button =>
            {
                self.drag = None;
                let (from, count) = (drag.from, drag.stack.count);
                // A whole stack takes along what has been picked up meanwhile, or it could not swap.
                let is_whole = button == PointerButton::Primary && count > 1;
                let count = if is_whole { u32::MAX } else { count };
                return match layout.slot_at(self.page, pos) {
                    Some(to) => Some(Action::Transfer(Transfer { from, to, count })),
                    None => (!layout.panel.contains(pos)).then_some(Action::Toss(from, count)),
                };
            }
            // The button was let go where the window could not see it.
            (Event::WindowFocused(false), _) => self.drag = None,
            _ => {}
        }
        None
    }
}

fn portion(stack: Stack<Item>, button: PointerButton, modifiers: Modifiers) -> Stack<Item> {
    let count = match button {
        _ if modifiers.ctrl => 1,
        PointerButton::Primary => stack.count,
        _ => stack.count.div_ceil(2),
    };
    Stack { count, ..stack }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAYOUT: Layout = Layout {
        panel: Rect { min: Pos2::ZERO, max: Pos2::new(500.0, 400.0) },
        corner: Pos2::new(20.0, 20.0),
    };

    /// Presses on slot 0, which holds 15, moves through some points and lets go at the last.
    fn drag(button: PointerButton, modifiers: Modifiers, path: &[Pos2]) -> Vec<Action> {
        let (mut pack, mut inventory) = (Pack::default(), Inventory::new(Player::SLOTS, 64));
        assert_eq!(inventory.add(Item::Custom(1), 15), 0);
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = path.iter().copied().map(Event::PointerMoved);
        let events = [click(middle(0), true)].into_iter().chain(moves);
        let events = events.chain([click(path[path.len() - 1], false)]);
        events.filter_map(|event| pack.react(&event, LAYOUT, &inventory)).collect()
    }

    fn middle(slot: usize) -> Pos2 {
        LAYOUT.slots(0).nth(slot).unwrap().1.center()
    }

    #[test]
    fn a_drag_moves_splits_crosses_pages_or_throws() {
        use PointerButton::{Primary, Secondary};
        let moved = |to, count| [Action::Transfer(Transfer { from: Slot(0), to: Slot(to), count })];
        let (plain, second_tab) = (Modifiers::NONE, LAYOUT.tabs().nth(1).unwrap().1.center());
        assert_eq!(drag(Primary, plain, &[middle(12)]), moved(12, u32::MAX));
        assert_eq!(drag(Secondary, plain, &[middle(3)]), moved(3, 8));
        assert_eq!(drag(Secondary, Modifiers::CTRL, &[middle(3)]), moved(3, 1));
        assert_eq!(drag(Primary, plain, &[second_tab, middle(35)]), moved(62, u32::MAX));
        assert_eq!(drag(Secondary, plain, &[Pos2::new(600.0, 9.0)]), [Action::Toss(Slot(0), 8)]);
        assert_eq!(drag(Primary, plain, &[Pos2::new(250.0, 390.0)]), []);
    }
}
