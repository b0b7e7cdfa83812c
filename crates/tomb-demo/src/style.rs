//! The colours and ornaments of all that is written over the picture.

use std::sync::Arc;

use egui::{
    Align, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat,
    pos2, text::LayoutJob, vec2,
};

pub(crate) const GOLD: Color32 = Color32::from_rgb(244, 202, 106);
pub(crate) const BRONZE: Color32 = Color32::from_rgb(138, 104, 54);
pub(crate) const BLOOD: Color32 = Color32::from_rgb(214, 58, 44);
pub(crate) const ALARM: Color32 = Color32::from_rgb(255, 138, 112);
pub(crate) const LAPIS: Color32 = Color32::from_rgb(46, 74, 156);
pub(crate) const FAIENCE: Color32 = Color32::from_rgb(84, 184, 184);
pub(crate) const PARCHMENT: Color32 = Color32::from_rgb(240, 230, 212);
pub(crate) const FADED: Color32 = Color32::from_rgb(186, 172, 148);
pub(crate) const BASALT: Color32 = Color32::from_rgb(22, 18, 19);
pub(crate) const STONE: Color32 = Color32::from_rgb(50, 42, 38);
const OCHRE: Color32 = Color32::from_rgb(170, 70, 46);

/// Makes egui's own widgets match.
pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (BASALT, Color32::BLACK);
        visuals.window_stroke = Stroke::new(1.0, BRONZE);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (LAPIS, GOLD);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = STONE;
        widgets.noninteractive.fg_stroke.color = PARCHMENT;
        for (widget, fill) in [
            (&mut widgets.inactive, STONE),
            (&mut widgets.open, STONE),
            (&mut widgets.hovered, BRONZE),
            (&mut widgets.active, BRONZE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, PARCHMENT);
        }
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
    });
}

/// The scale at which everything fits a window of this many points, and is not lost in it.
pub(crate) fn zoom_for(size: egui::Vec2) -> f32 {
    let fit = |needed: egui::Vec2| (size / needed).min_elem();
    fit(vec2(860.0, 500.0)).min(1.0).max(fit(vec2(1280.0, 720.0))).max(0.2)
}

/// Spaced capitals, as on a lintel.
pub(crate) fn inscription(text: &str, size: f32, color: Color32) -> LayoutJob {
    let font_id = FontId::proportional(size);
    let format =
        TextFormat { font_id, color, extra_letter_spacing: size / 8.0, ..Default::default() };
    LayoutJob::single_section(text.to_uppercase(), format)
}

pub(crate) fn prose(text: &str, size: f32, colour: Color32, width: f32, align: Align) -> LayoutJob {
    let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(size), colour, width);
    job.halign = align;
    job
}

/// Text with its top left corner at a point, however its lines are aligned.
pub(crate) fn write(painter: &Painter, corner: Pos2, text: Arc<Galley>) {
    painter.galley(corner - text.rect.min.to_vec2(), text, PARCHMENT);
}

/// Text with a dark edge, to stand on the picture itself.
pub(crate) fn caption(
    painter: &Painter,
    at: Pos2,
    anchor: egui::Align2,
    text: &str,
    (size, colour): (f32, Color32),
) {
    let text = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let corner = anchor.anchor_size(at, text.size()).min;
    for offset in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let shadow = Color32::from_black_alpha(170);
        painter.galley_with_override_text_color(corner + offset, text.clone(), shadow);
    }
    write(painter, corner, text);
}

/// A slab of dark stone with a bronze rim.
pub(crate) fn plaque(painter: &Painter, rect: Rect, opacity: f32) {
    let rim = Stroke::new(1.0, BRONZE.gamma_multiply(opacity));
    painter.rect(rect, 2, BASALT.gamma_multiply(opacity), rim, StrokeKind::Inside);
}

/// The painted border of a tomb's wall, along the top of a plaque.
pub(crate) fn frieze(painter: &Painter, plaque: Rect) {
    let band = plaque.with_max_y(plaque.top() + 5.0);
    painter.rect_filled(band, 0, GOLD);
    let count = (band.width() / 15.0).round().max(1.0);
    let pitch = band.width() / count;
    for (n, colour) in (0..count as u16).zip([LAPIS, OCHRE, LAPIS, FAIENCE].into_iter().cycle()) {
        let corner = band.min + vec2(f32::from(n) * pitch + 1.5, 1.0);
        painter.rect_filled(Rect::from_min_size(corner, vec2(pitch - 3.0, 3.0)), 0, colour);
    }
}

pub(crate) fn picture(painter: &Painter, texture: &egui::TextureHandle, rect: Rect, tint: Color32) {
    painter.image(texture.id(), rect, Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), tint);
}

pub(crate) fn bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect(rect, 1, Color32::from_black_alpha(190), (1.0, BRONZE), StrokeKind::Outside);
    let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(filled, 1, colour);
    painter.rect_filled(filled.with_max_y(filled.center().y), 1, Color32::from_white_alpha(22));
}

/// The sign of life, about 22 points high.
pub(crate) fn ankh(painter: &Painter, middle: Pos2) {
    let stroke = Stroke::new(2.4, GOLD);
    painter.add(Shape::ellipse_stroke(middle - vec2(0.0, 6.0), vec2(2.6, 3.8), stroke));
    painter.line_segment([middle - vec2(6.5, 0.0), middle + vec2(6.5, 0.0)], stroke);
    painter.line_segment([middle, middle + vec2(0.0, 11.0)], stroke);
}

/// The winged sun that guards a doorway, about 260 by 34 points.
pub(crate) fn winged_sun(painter: &Painter, middle: Pos2, disc: Color32) {
    for side in [-1.0, 1.0] {
        for (row, colour) in (0_u8..).zip([GOLD, FAIENCE, LAPIS, GOLD]) {
            let (top, reach) = (-11.0 + 6.0 * f32::from(row), 130.0 - 26.0 * f32::from(row));
            let corner = |x: f32, y: f32| pos2(middle.x + side * x, middle.y + top + y);
            let mut feather = [
                corner(19.0, 0.0),
                corner(reach, -3.0),
                corner(reach - 16.0, 2.5),
                corner(19.0, 4.5),
            ];
            if side < 0.0 {
                feather.reverse();
            }
            painter.add(Shape::convex_polygon(feather.into(), colour, Stroke::NONE));
        }
    }
    painter.circle(middle, 13.0, disc, (2.5, GOLD));
}
