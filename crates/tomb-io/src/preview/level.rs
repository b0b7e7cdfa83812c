//! The sheet for an authored level: a bird's-eye view, two plans, and its spawn points on each.

use std::collections::BTreeMap;

use tomb_core::{CellBox, IVec2, IVec3, Marker, MarkerKind, Material, glam::Vec3Swizzles};
use tomb_plan::{Level, Plan};

use super::{
    Blocks, CAPTION, GAP, NEST, PANEL, PORTAL, TITLE,
    canvas::{Colour, INK, PAPER, Sketch, shaded},
    isometric::Isometric,
};
use crate::export::PlanArt;

/// The ground is darker than the theme has it, so that the level stands out.
const GROUND_LIGHT: u32 = 37;
const FIRST_PLAYER: Colour = [60, 240, 100];
const OTHER_PLAYER: Colour = [255, 255, 255];
/// The legend lists this many materials, the most used first.
const MATERIALS: usize = 36;

pub(super) fn sheet(plan: &Plan) -> Sketch {
    let near = plan.bounds().grown([Level::PORTAL_MARGIN; 3]);
    let pins: Vec<_> = plan.markers().iter().filter(|marker| near.contains(marker.at)).collect();
    let around_pins = pins.iter().fold(plan.bounds(), |all, pin| all.union(CellBox::cell(pin.at)));
    let region = around_pins.grown([2; 3]).layers(plan.bounds().min.y, around_pins.max.y + 2);

    let mut view = Isometric::new(region, 2 * PANEL);
    let art = PlanArt::new(plan);
    let ground = shaded(art.atlas.ground(), GROUND_LIGHT);
    let mut from_above = Overhead::new(region, ground);
    let mut at_eye_level = None;
    let mut counts = BTreeMap::new();
    for cell in region.layers(region.min.y - 1, region.min.y).cells() {
        view.block(cell, ground);
    }
    // From the back and the bottom, a layer at a time, so that memory does not grow with height.
    let materials = plan.blueprint().materials();
    for y in region.min.y..region.max.y {
        let blocks = Blocks::carve(plan, plan.bounds().layers(y, y + 2));
        let is_filled = |cell| !materials[blocks.at(cell)].kind.is_empty();
        for cell in plan.bounds().layers(y, y + 1).cells().filter(|&cell| is_filled(cell)) {
            let id = blocks.at(cell);
            let colour = flame_of(&materials[id]).unwrap_or(art.colour_at(id, cell));
            *counts.entry(id).or_insert(0_u32) += 1;
            from_above.block(cell, colour);
            if !IVec3::AXES.into_iter().all(|axis| is_filled(cell + axis)) {
                view.block(cell, colour);
            }
        }
        if y == plan.entrance().at.y + 1 {
            at_eye_level = Some(from_above.sketch());
        }
    }

    let mut plans = [from_above.sketch(), at_eye_level.unwrap_or_else(|| from_above.sketch())];
    let mut legend = Vec::new();
    // Backward, so that the first player is drawn over all else.
    for marker in pins.into_iter().rev() {
        let Some((name, colour)) = pin_of(plan, marker) else { continue };
        let column = (region.min.y..marker.at.y).rev().map(|y| marker.at.with_y(y));
        let drop = column.take_while(|&cell| plan.material_at(cell).kind.is_empty()).count();
        view.pin(marker.at, drop as i32, colour);
        plans.iter_mut().for_each(|sketch| from_above.pin(sketch, marker, colour));
        if !legend.iter().any(|&(_, known)| known == colour) {
            legend.insert(0, (name.to_owned(), colour));
        }
    }
    let mut used: Vec<_> = counts.into_iter().collect();
    used.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let used = used.into_iter().take(MATERIALS).map(|(id, _)| &materials[id]);
    legend.extend(
        used.map(|material| (material.name.clone(), flame_of(material).unwrap_or(material.colour))),
    );
    lay_out(plan, &view.finish(), &plans, &legend)
}

fn lay_out(plan: &Plan, view: &Sketch, plans: &[Sketch; 2], legend: &[(String, Colour)]) -> Sketch {
    let legend = super::legend(legend, view.extent().x.max(PANEL));
    let corner = IVec2::new(GAP, GAP + TITLE);
    let legend_corner = corner + IVec2::Y * (CAPTION + view.extent().y + GAP);
    let plans_corner = corner + IVec2::X * (view.extent().x.max(PANEL) + GAP);
    let pitch = IVec2::Y * (CAPTION + plans[0].extent().y + GAP);
    let size = IVec2::max(
        plans_corner + 2 * pitch + IVec2::X * (PANEL + GAP),
        legend_corner + legend.extent() + GAP,
    );
    let mut sheet = super::titled(size, &format!("Level with seed {}", plan.seed()));
    super::panel(&mut sheet, corner, "from the south-east", view);
    super::panel(&mut sheet, plans_corner, "from above", &plans[0]);
    super::panel(&mut sheet, plans_corner + pitch, "cut at the first player's eyes", &plans[1]);
    sheet.paste(legend_corner, &legend);
    sheet
}

fn pin_of(plan: &Plan, marker: &Marker) -> Option<(&'static str, Colour)> {
    match marker.kind {
        MarkerKind::Entrance if marker == plan.entrance() => Some(("first player", FIRST_PLAYER)),
        MarkerKind::Entrance => Some(("other players", OTHER_PLAYER)),
        MarkerKind::Portal => Some(PORTAL),
        MarkerKind::Nest => Some(NEST),
        _ => None,
    }
}

/// A fire shows as its flame, and not as the bowl that holds it.
fn flame_of(material: &Material) -> Option<Colour> {
    let [red, green, blue] = material.emission;
    let is_fire = red > 12 && red > green && green > blue;
    is_fire.then_some([255, 150, 40])
}

/// The highest block so far in each column.
struct Overhead {
    columns: CellBox,
    tops: Vec<(i32, Colour)>,
    /// This many pixels stand for that many cells.
    scale: (i32, i32),
}

impl Overhead {
    fn new(region: CellBox, ground: Colour) -> Self {
        let (columns, widest) = (region.layers(0, 1), region.size().xz().max_element());
        let scale = if widest > PANEL { (PANEL, widest) } else { (PANEL / widest, 1) };
        Self { columns, tops: vec![(region.min.y - 1, ground); columns.volume() as usize], scale }
    }

    fn block(&mut self, cell: IVec3, colour: Colour) {
        if let Some(index) = self.columns.index_of(cell.with_y(0)) {
            self.tops[index] = (cell.y, colour);
        }
    }

    /// Lit from the north-west, so that walls stand out from a floor of the same stone.
    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::new(self.corner_of(self.columns.max).max(IVec2::ONE));
        for (column, &(height, colour)) in self.columns.cells().zip(&self.tops) {
            let sunward = self.columns.index_of(column - IVec3::new(1, 0, 1));
            let rise = sunward.map_or(0, |index| height - self.tops[index].0);
            let corner = self.corner_of(column);
            let size = (self.corner_of(column + 1) - corner).max(IVec2::ONE);
            sketch.rectangle(corner, size, shaded(colour, (88 + 9 * rise.clamp(-4, 2)) as u32));
        }
        sketch
    }

    fn pin(&self, sketch: &mut Sketch, marker: &Marker, colour: Colour) {
        let middle = (self.corner_of(marker.at) + self.corner_of(marker.at + 1)) / 2;
        if marker.kind == MarkerKind::Entrance {
            let gaze = marker.facing.step().xz() * 11;
            sketch.rectangle(middle + gaze - 4, IVec2::splat(8), PAPER);
            sketch.rectangle(middle + gaze - 2, IVec2::splat(4), INK);
        }
        sketch.dot(middle, colour);
    }

    fn corner_of(&self, cell: IVec3) -> IVec2 {
        (cell - self.columns.min).xz() * self.scale.0 / self.scale.1
    }
}
