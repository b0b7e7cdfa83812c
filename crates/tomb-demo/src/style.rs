//! The colours and ornaments of all that is written over the picture.

use std::sync::Arc;

use egui::{
    Align, Color32, FontData, FontDefinitions, FontId, Galley, Painter, Pos2, Rect, Shape, Stroke,
    StrokeKind, TextFormat, text::LayoutJob, vec2,
};
use epaint_default_fonts::UBUNTU_LIGHT;
use tomb_core::{Theme, theme::Paint};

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

/// Makes egui's own widgets match.
pub(crate) fn apply(context: &egui::Context) {
    // egui's other fonts are never used, and would only make the page slower to load.
    let (name, mut fonts) = ("Ubuntu Light".to_owned(), FontDefinitions::empty());
    fonts.families.values_mut().for_each(|family| family.push(name.clone()));
    fonts.font_data.insert(name, FontData::from_static(UBUNTU_LIGHT).into());
    context.set_fonts(fonts);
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

/// Gives the ornaments a theme's colours.
pub(crate) fn use_paints(context: &egui::Context, theme: &Theme) {
    let paints = [Paint::Metal, Paint::Primary, Paint::Secondary, Paint::Accent].map(|paint| {
        let [red, green, blue] = theme.paints.get(&paint).copied().unwrap_or_default().0;
        Color32::from_rgb(red, green, blue)
    });
    context.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, paints));
}

/// Plain ones until there has been a theme.
fn paints(painter: &Painter) -> [Color32; 4] {
    painter.ctx().data(|data| data.get_temp(egui::Id::NULL)).unwrap_or([GOLD, STONE, FADED, BRONZE])
}

/// The painted border of a tomb's wall, along the top of a plaque.
pub(crate) fn frieze(painter: &Painter, plaque: Rect) {
    let band = plaque.with_max_y(plaque.top() + 5.0);
    let [metal, primary, secondary, accent] = paints(painter);
    painter.rect_filled(band, 0, metal);
    let count = (band.width() / 15.0).round().max(1.0);
    let pitch = band.width() / count;
    for (n, colour) in
        (0..count as u16).zip([primary, accent, primary, secondary].into_iter().cycle())
    {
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

/// About 16 points high.
pub(crate) fn heart(painter: &Painter, middle: Pos2) {
    for side in [-1.0, 1.0] {
        painter.circle_filled(middle + vec2(3.6 * side, -3.0), 4.2, BLOOD);
    }
    let point = [vec2(-7.0, -0.6), vec2(7.0, -0.6), vec2(0.0, 7.5)].map(|corner| middle + corner);
    painter.add(Shape::convex_polygon(point.into(), BLOOD, Stroke::NONE));
}

/// A stepped monument under a disc, about 260 by 40 points.
pub(crate) fn crest(painter: &Painter, middle: Pos2, disc: Color32) {
    let [metal, primary, secondary, _] = paints(painter);
    for (tier, colour) in (0_u8..).zip([metal, primary, secondary, metal]) {
        let (rise, width) = (6.0 * f32::from(tier), 260.0 - 62.0 * f32::from(tier));
        painter.rect_filled(
            Rect::from_center_size(middle + vec2(0.0, 16.0 - rise), vec2(width, 4.5)),
            1,
            colour,
        );
    }
    painter.circle(middle - vec2(0.0, 6.0), 12.0, disc, (2.5, metal));
}
