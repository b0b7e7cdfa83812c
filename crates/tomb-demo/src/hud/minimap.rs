//! The explored ground around the player, with north up.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, ColorImage, Painter, Pos2, Rect, Shape, TextureHandle, TextureOptions, vec2,
};
use tomb_core::{CellBox, IVec3, Vec3};
use tomb_game::{Game, GateState, Player};

use crate::{
    map::{self, Ground, Storey},
    scene::Scene,
    style::{self, BASALT, FADED, FAIENCE, GOLD, PARCHMENT},
};

const POINTS_PER_CELL: f32 = 4.0;
const SIDE: f32 = 168.0;
/// Cells from the middle of the picture to its edge: a few more than are shown, so that it can slide
/// between two paintings.
const REACH: i32 = 27;
const SLACK: i32 = 5;
const REPAINT_STEPS: u64 = 10;
/// Cells above and below the feet in which ground of the same storey is shown, and of any.
const HEIGHTS: [i32; 2] = [24, 2];

/// It is painted a few times a second. A frame only draws it.
#[derive(Default)]
pub(super) struct Minimap(Option<Painting>);

struct Painting {
    texture: TextureHandle,
    middle: IVec3,
    step: u64,
    grounds: BTreeSet<Ground>,
}

impl Minimap {
    /// Draws it with the depth and a legend.
    pub(super) fn show(&mut self, painter: &Painter, corner: Pos2, scene: &Scene) {
        let (game, player, tribute) = (&scene.game, scene.player(), scene.tribute());
        let cell = game.world().cell_at(player.feet() + Vec3::Y * 0.1);
        let is_current = |painting: &Painting| {
            game.steps() < painting.step + REPAINT_STEPS
                && (painting.middle - cell).abs().max_element() <= SLACK
        };
        let painting = self.0.take().filter(is_current).unwrap_or_else(|| {
            let (image, grounds) = paint(game, cell);
            let texture = painter.ctx().load_texture("minimap", image, TextureOptions::NEAREST);
            Painting { texture, middle: cell, step: game.steps(), grounds }
        });
        let Painting { texture, middle, grounds, .. } = self.0.insert(painting);

        let legend: Vec<_> = grounds
            .iter()
            .filter_map(|ground| Some((ground.name(&tribute)?, ground.colour())))
            .collect();
        let height = SIDE + 36.0 + 15.0 * legend.len().div_ceil(2) as f32;
        let whole = Align2::RIGHT_TOP.anchor_size(corner, vec2(SIDE + 8.0, height));
        style::plaque(painter, whole, 0.85);
        style::frieze(painter, whole);
        let map = Rect::from_min_size(whole.min + vec2(4.0, 30.0), vec2(SIDE, SIDE));
        painter.rect_filled(map, 0, Color32::from_black_alpha(150));

        let on_map = |point: Vec3| {
            let offset = (point - player.feet()) * POINTS_PER_CELL;
            map.center() + vec2(offset.x, offset.z)
        };
        let size = egui::Vec2::splat((2 * REACH + 1) as f32 * POINTS_PER_CELL);
        let place = Rect::from_center_size(on_map(game.world().centre_of(*middle)), size);
        let within = painter.with_clip_rect(map);
        style::picture(&within, texture, place, Color32::WHITE);
        let is_shown =
            |it: &GateState| it.is_seen && !it.is_open && (it.gate.front().y - cell.y).abs() < 5;
        for GateState { gate, .. } in game.gates().filter(is_shown) {
            let at = on_map(game.world().centre_of(gate.bounds.centre()));
            // One that is off the map stays at its edge, to be found again.
            let at = if gate.required { map.shrink(7.0).clamp(at) } else { at };
            super::gates::mark(&within, at, 5.5, gate, scene);
        }
        for other in game.players().iter().filter(|other| other.id() != player.id()) {
            if (other.feet().y - player.feet().y).abs() < 5.0 {
                arrow(&within, on_map(other.feet()), other, FAIENCE);
            }
        }
        arrow(&within, map.center(), player, Color32::WHITE);
        style::caption(painter, map.center_top(), Align2::CENTER_TOP, "N", (12.0, GOLD));

        let name = map::place_name(game.plan(), cell, scene.land_word());
        let depth = match game.world().origin().y - cell.y {
            metres @ 1.. => format!("{metres} m deep"),
            0 => "0 m".to_owned(),
            metres => format!("{} m up", -metres),
        };
        let [left, right] = [map.left_top() + vec2(3.0, -12.0), map.right_top() - vec2(3.0, 12.0)];
        style::caption(painter, left, Align2::LEFT_CENTER, &name, (14.0, GOLD));
        style::caption(painter, right, Align2::RIGHT_CENTER, &depth, (12.0, PARCHMENT));
        for (n, (name, colour)) in (0_u8..).zip(legend) {
            let at = map.left_bottom()
                + vec2(8.0 + 84.0 * f32::from(n % 2), 10.0 + 15.0 * f32::from(n / 2));
            painter.rect_filled(Rect::from_center_size(at, vec2(8.0, 8.0)), 1, colour);
            style::caption(painter, at + vec2(9.0, 0.0), Align2::LEFT_CENTER, &name, (12.0, FADED));
        }
    }
}

fn arrow(painter: &Painter, at: Pos2, player: &Player, colour: Color32) {
    let [ahead, right] =
        [player.gaze().ahead(), player.gaze().right()].map(|way| vec2(way.x, way.z));
    let corners =
        vec![at + ahead * 8.0, at - ahead * 4.0 + right * 4.0, at - ahead * 4.0 - right * 4.0];
    painter.add(Shape::convex_polygon(corners, colour, (1.2, BASALT)));
}

/// One pixel for each column: of its explored cells, the one nearest in height.
fn paint(game: &Game, middle: IVec3) -> (ColorImage, BTreeSet<Ground>) {
    let (plan, side) = (game.plan(), 2 * REACH as usize + 1);
    let (around, storey) =
        (CellBox::cell(middle).grown([REACH, HEIGHTS[0], REACH]), Storey::at(plan, middle));
    let rise = |cell: IVec3| (cell.y - middle.y).abs();
    let mut columns: Vec<Option<IVec3>> = vec![None; side * side];
    for cell in game.exploration().cells_in(around) {
        let offset = cell - around.min;
        let column = &mut columns[offset.z as usize * side + offset.x as usize];
        let is_nearer = column.is_none_or(|other| rise(cell) < rise(other));
        if is_nearer && (rise(cell) <= HEIGHTS[1] || Storey::at(plan, cell) == storey) {
            *column = Some(cell);
        }
    }
    let mut grounds = BTreeSet::new();
    let mut colour_of = |cell: IVec3| {
        let ground = Ground::at(plan, game.world(), storey, cell);
        grounds.insert(ground);
        ground.colour().lerp_to_gamma(BASALT, 0.07 * rise(cell).min(6) as f32)
    };
    let pixels =
        columns.into_iter().map(|column| column.map_or(Color32::TRANSPARENT, &mut colour_of));
    (ColorImage::new([side; 2], pixels.collect()), grounds)
}
