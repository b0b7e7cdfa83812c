//! The sheet that compares seeds: each monument from outside, over the plans of its first floors.

use embedded_graphics::mono_font::iso_8859_1::FONT_8X13;
use rayon::prelude::*;
use tomb_core::{CellBox, IVec2, IVec3, MaterialKind, Seed};
use tomb_plan::{Plan, Settings, SettingsError};

use super::{
    Blocks, CAPTION, GAP, TITLE, canvas::Sketch, floor_plan::floor_plan, isometric::Isometric,
};
use crate::{Picture, export::PlanArt};

/// The most seeds on one sheet.
pub const MAX_COMPARED: usize = 256;
/// Pixels across the part of the sheet that a seed has.
const WIDTH: i32 = 330;
const FLOORS: i32 = 3;

/// A sheet that compares the tombs of some seeds, all at one scale. It shows the first [`MAX_COMPARED`].
///
/// They are drawn on rayon's current thread pool. The picture does not depend on it.
pub fn preview_seeds(
    seeds: impl IntoIterator<Item = impl Into<Seed>>,
    settings: &Settings,
) -> Result<Picture, SettingsError> {
    settings.validate()?;
    let seeds: Vec<Seed> = seeds.into_iter().take(MAX_COMPARED).map(Into::into).collect();
    let draw = |seed: &Seed| {
        Plan::new(seed, settings).map(|plan| (captions(&plan), outside(&plan), floors(&plan)))
    };
    let tombs: Vec<_> = seeds.par_iter().map(draw).collect::<Result<_, _>>()?;

    let tallest = tombs.iter().map(|(_, outside, _)| outside.extent().y).max().unwrap_or(0);
    let pitch = IVec2::new(WIDTH, 2 * CAPTION + tallest + WIDTH / FLOORS) + GAP;
    let columns = (tombs.len() as i32 * 3 / 2).isqrt().max(tombs.len().min(4) as i32).max(1);
    let corner = IVec2::new(GAP, GAP + TITLE);
    let mut sheet =
        super::titled(corner + pitch * super::grid_size(tombs.len(), columns), "Tombs by seed");
    for (n, ([title, detail], outside, floors)) in (0..).zip(&tombs) {
        let corner = corner + pitch * IVec2::new(n % columns, n / columns);
        let foot = corner + IVec2::Y * tallest;
        sheet.paste(foot - IVec2::Y * outside.extent().y, outside);
        sheet.text(foot + IVec2::Y * 4, title, &FONT_8X13);
        sheet.text(foot + IVec2::Y * CAPTION, detail, &FONT_8X13);
        sheet.paste(foot + IVec2::Y * 2 * CAPTION, floors);
    }
    Ok(sheet.0)
}

fn captions(plan: &Plan) -> [String; 2] {
    let (design, seed) = (plan.design(), format!("{:#}", plan.seed()));
    let characters =
        plan.floors().iter().take(FLOORS as usize).map(|floor| floor.character().name());
    [
        format!("{seed:.20}: {}, {}", design.form.name(), design.age.name()),
        characters.collect::<Vec<_>>().join(", "),
    ]
}

/// All above the ground, with the entrance to the lower left.
pub(super) fn outside(plan: &Plan) -> Sketch {
    let (monument, materials) = (&plan.settings().monument, plan.blueprint().materials());
    let (base, half) = (monument.base_position, monument.base_size as i32 / 2);
    let [south, east] = [monument.facing, monument.facing.turned(3)].map(|way| way.step());
    let region = CellBox::new(
        [-half - 1, 0, -half - 1],
        [half + 2, plan.bounds().max.y - base.y, half + 18],
    );
    let size = region.size();
    let (mut view, art) = (Isometric::with_unit(region, 2), PlanArt::new(plan));
    let ground = art.atlas.ground();
    // A layer at a time, so that memory does not grow with height.
    for y in -1..size.y {
        let blocks = Blocks::carve(plan, plan.bounds().layers(base.y + y, base.y + y + 2));
        let cell = |at: IVec3| base + east * at.x + IVec3::Y * at.y + south * at.z;
        let material = |at| &materials[blocks.at(cell(at))];
        let is_filled =
            |at| !material(at).kind.is_empty() && material(at).kind != MaterialKind::Decor;
        for at in region.layers(y, y + 1).cells() {
            if is_filled(at) && !IVec3::AXES.into_iter().all(|axis| is_filled(at + axis)) {
                view.block(at, art.colour_at(blocks.at(cell(at)), cell(at)));
            } else if y < 0 && !is_filled(at) {
                view.block(at, ground);
            }
        }
    }
    view.finish().scaled_to(WIDTH)
}

fn floors(plan: &Plan) -> Sketch {
    let (side, mut sketch) = (WIDTH / FLOORS, Sketch::new(IVec2::new(WIDTH, WIDTH / FLOORS)));
    for (n, floor) in (0..FLOORS).zip(plan.floors()) {
        let (grid, area) =
            (floor.grid(), floor.grid().cells(floor.grid().squares()).grown([1, 0, 1]));
        let drawn = floor_plan((plan, &[]), area, grid.level(), Some(floor), 1);
        sketch.paste(IVec2::X * n * side, &drawn.scaled_to(side - 4));
    }
    sketch
}
