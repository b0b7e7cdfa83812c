mod authored;
mod canvas;
mod cutaway;
mod floor_plan;
mod gates;
mod isometric;
mod level;
pub(crate) mod panels;
mod seeds;
mod underworld;

use canvas::{Colour, INK, Sketch};
use embedded_graphics::mono_font::iso_8859_1::{FONT_8X13, FONT_10X20};
use rayon::prelude::*;
pub use seeds::{MAX_COMPARED, preview_seeds};
use tomb_core::{CellBox, IVec2, IVec3, MaterialId};
use tomb_plan::{FeatureKind, FloorLayout, Plan};

use crate::Picture;

const GAP: i32 = 20;
const CAPTION: i32 = 20;
const TITLE: i32 = 36;
/// Pixels across a panel that the scale aims for. A larger tomb gets one pixel for each cell.
const PANEL: i32 = 480;
const LEGEND_ENTRY: IVec2 = IVec2::new(140, 22);
const NEST: (&str, Colour) = ("nest", [190, 255, 0]);
const PORTAL: (&str, Colour) = ("portal", [200, 70, 255]);

/// A sheet with a cutaway of the tomb, a plan of each floor and a legend. North is up. Each
/// required gate and its needs have the number of their turn in the solution.
///
/// A level gets a bird's-eye view and two plans, with its spawn points. Nests and portals that were
/// [added](Plan::with_markers) to a plan are drawn too.
///
/// The floors are drawn on rayon's current thread pool. The picture does not depend on it.
pub fn preview(plan: &Plan) -> Picture {
    if plan.is_level() { level::sheet(plan).0 } else { tomb_sheet(plan).0 }
}

fn tomb_sheet(plan: &Plan) -> Sketch {
    let bounds = plan.bounds();
    let scale = (PANEL / bounds.size().x.max(bounds.size().z)).max(1);
    let zones = plan.zones();
    let draw = |(name, level, layout)| {
        (name, floor_plan::floor_plan((plan, &zones), bounds, level, layout, scale))
    };
    let plans: Vec<(String, Sketch)> = storeys(plan).into_par_iter().map(draw).collect();

    let columns = (plans.len() as i32).isqrt() + 1;
    let pitch = plans[0].1.extent() + IVec2::new(GAP, GAP + CAPTION);
    let cutaway = cutaway::cutaway(plan, scale);
    let legend = legend(&floor_plan::legend(plan), cutaway.extent().x);
    let plans_corner = IVec2::new(2 * GAP + cutaway.extent().x, GAP + TITLE);
    let legend_corner = IVec2::new(GAP, 2 * GAP + TITLE + CAPTION + cutaway.extent().y);
    let size = IVec2::max(
        plans_corner + pitch * grid_size(plans.len(), columns),
        legend_corner + legend.extent() + GAP,
    );

    let mut sheet = titled(size, &format!("Tomb of seed {}", plan.seed()));
    panel(&mut sheet, IVec2::new(GAP, GAP + TITLE), "cutaway", &cutaway);
    for (n, (name, sketch)) in (0..).zip(&plans) {
        let corner = plans_corner + pitch * IVec2::new(n % columns, n / columns);
        panel(&mut sheet, corner, name, sketch);
    }
    sheet.paste(legend_corner, &legend);
    sheet
}

/// From the top down, each with its name and the height of feet on it.
fn storeys(plan: &Plan) -> Vec<(String, i32, Option<&FloorLayout>)> {
    let upper = plan.feature(FeatureKind::UpperChamber);
    let mut levels =
        Vec::from_iter(upper.map(|room| ("upper chamber".to_owned(), room.bounds.min.y, None)));
    levels.push(("entrance".to_owned(), plan.entrance().at.y, None));
    if plan.is_level() {
        return levels;
    }
    let caption =
        |floor: &FloorLayout| format!("floor {}: {}", floor.floor(), floor.character().name());
    let floors = plan.floors().iter();
    levels.extend(floors.map(|f| (caption(f), f.grid().level(), Some(f))));
    let last = plan
        .feature(FeatureKind::River)
        .map_or("burial chamber", |_| "burial chamber, river and vault");
    levels.push((last.to_owned(), plan.burial_chamber().min.y, None));
    levels
}

fn titled(size: IVec2, title: &str) -> Sketch {
    let mut sheet = Sketch::new(size);
    let title: String = title.chars().take(120).collect();
    sheet.text(IVec2::splat(GAP), &title.replace(char::is_control, " "), &FONT_10X20);
    sheet
}

fn panel(sheet: &mut Sketch, corner: IVec2, caption: &str, sketch: &Sketch) {
    sheet.text(corner, caption, &FONT_8X13);
    sheet.paste(corner + IVec2::Y * CAPTION, sketch);
}

/// Named colours, in as many columns as fit in `width`.
fn legend(entries: &[(String, Colour)], width: i32) -> Sketch {
    let columns = (width / LEGEND_ENTRY.x).max(1);
    let mut sketch = Sketch::new(LEGEND_ENTRY * grid_size(entries.len(), columns));
    for (n, (name, colour)) in (0..).zip(entries) {
        let corner = LEGEND_ENTRY * IVec2::new(n % columns, n / columns);
        sketch.rectangle(corner, IVec2::splat(14), INK);
        sketch.rectangle(corner + 1, IVec2::splat(12), *colour);
        sketch.text(corner + IVec2::X * 20, name, &FONT_8X13);
    }
    sketch
}

fn grid_size(items: usize, columns: i32) -> IVec2 {
    IVec2::new(columns, (items as i32 + columns - 1) / columns)
}

/// A carved box of the plan.
struct Blocks {
    region: CellBox,
    ids: Vec<MaterialId>,
}

impl Blocks {
    fn carve(plan: &Plan, region: CellBox) -> Self {
        let [x, _, z] = region.size().to_array().map(|cells| cells as usize);
        let mut ids = vec![MaterialId::UNTOUCHED; region.volume() as usize];
        tomb_voxel::carve(plan.blueprint(), region, &mut ids, [1, x * z, x], |id| id)
            .expect("sized to fit");
        Self { region, ids }
    }

    fn at(&self, cell: IVec3) -> MaterialId {
        self.region.index_of(cell).map_or(MaterialId::UNTOUCHED, |index| self.ids[index])
    }
}
