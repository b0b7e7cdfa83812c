//! A plaque with rows of text, measured before it is placed.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Galley, Painter, Pos2, Rect, Vec2, pos2, vec2};

use crate::style::{self, GOLD, PARCHMENT};

const COLUMN_GAP: f32 = 12.0;

enum Row {
    Text(Arc<Galley>),
    /// A key and what it does.
    Pair([Arc<Galley>; 2]),
    /// Room for the caller to draw in.
    Room(Vec2),
}

pub(super) struct Card<'a> {
    painter: &'a Painter,
    rows: Vec<Row>,
    align: Align,
    /// Where lines are broken.
    pub(super) wrap: f32,
    pub(super) margin: Vec2,
    pub(super) spacing: f32,
    pub(super) opacity: f32,
    pub(super) has_frieze: bool,
}

/// A few words on a plaque of their own.
pub(super) fn tag(painter: &Painter, anchor: Align2, at: Pos2, text: &str, colour: Color32) {
    let mut card = Card::new(painter, Align::Min);
    card.margin = vec2(8.0, 4.0);
    card.text(text, 14.0, colour).show(anchor, at);
}

impl<'a> Card<'a> {
    pub(super) fn new(painter: &'a Painter, align: Align) -> Self {
        let (margin, wrap) = (vec2(12.0, 8.0), 420.0);
        let rows = Vec::new();
        Self { painter, rows, align, wrap, margin, spacing: 3.0, opacity: 0.8, has_frieze: false }
    }

    pub(super) fn title(&mut self, text: &str, size: f32, colour: Color32) -> &mut Self {
        self.rows.push(Row::Text(self.painter.layout_job(style::inscription(text, size, colour))));
        self
    }

    pub(super) fn text(&mut self, text: &str, size: f32, colour: Color32) -> &mut Self {
        let job = style::prose(text, size, colour, self.wrap, self.align);
        self.rows.push(Row::Text(self.painter.layout_job(job)));
        self
    }

    pub(super) fn keys(&mut self, keys: &[(&str, &str)], size: f32) -> &mut Self {
        for &(key, action) in keys {
            self.rows.push(Row::Pair([(key, GOLD), (action, PARCHMENT)].map(|(text, colour)| {
                self.painter.layout_job(style::prose(text, size, colour, self.wrap, Align::Min))
            })));
        }
        self
    }

    pub(super) fn room(&mut self, size: Vec2) -> &mut Self {
        self.rows.push(Row::Room(size));
        self
    }

    /// Draws it, and returns its rectangle and that of its first [room](Self::room).
    pub(super) fn show(&self, anchor: Align2, at: Pos2) -> [Rect; 2] {
        let columns = [0, 1].map(|column| {
            let widths = self.rows.iter().map(|row| match row {
                Row::Pair(pair) => pair[column].size().x,
                _ => 0.0,
            });
            widths.fold(0.0, f32::max)
        });
        let size_of = |row: &Row| match row {
            Row::Text(text) => text.size(),
            Row::Pair([_, action]) => vec2(columns[0] + COLUMN_GAP + columns[1], action.size().y),
            Row::Room(size) => *size,
        };
        let inner = self.rows.iter().map(size_of).fold(vec2(0.0, -self.spacing), |all, row| {
            vec2(all.x.max(row.x), all.y + self.spacing + row.y)
        });
        let head = vec2(0.0, if self.has_frieze { 5.0 } else { 0.0 });
        let rect = anchor.anchor_size(at, inner + 2.0 * self.margin + head);
        style::plaque(self.painter, rect, self.opacity);
        if self.has_frieze {
            style::frieze(self.painter, rect);
        }

        let (mut next, mut room) = (rect.min + self.margin + head, None);
        for row in &self.rows {
            let size = size_of(row);
            let corner = pos2(next.x + (inner.x - size.x) * self.align.to_factor(), next.y);
            match row {
                Row::Text(text) => style::write(self.painter, corner, text.clone()),
                Row::Pair([key, action]) => {
                    style::write(self.painter, corner, key.clone());
                    let beside = corner + Vec2::X * (columns[0] + COLUMN_GAP);
                    style::write(self.painter, beside, action.clone());
                }
                Row::Room(_) => _ = room.get_or_insert(Rect::from_min_size(corner, size)),
            }
            next.y += size.y + self.spacing;
        }
        [rect, room.unwrap_or(rect)]
    }
}
