//! A plan's storeys seen from above, from their carved blocks.

use std::collections::BTreeSet;

use egui::{Color32, ColorImage};
use tomb_core::{CellBox, IVec3, MarkerKind, MaterialId, MaterialKind, Terrain};
use tomb_plan::{FeatureKind, Plan, SquareKind};

use crate::map::{Ground, SOUNDING, Storey};

pub(super) const ROCK: Color32 = Color32::from_rgb(38, 31, 30);
pub(super) const TRAP: (&str, Color32) = ("arrow trap", Color32::from_rgb(90, 240, 240));
/// A larger tomb has several cells to the pixel.
const MOST_PIXELS: i32 = 512;

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) image: ColorImage,
    pub(super) grounds: BTreeSet<Ground>,
}

pub(super) fn storeys(plan: &Plan) -> Vec<Storey> {
    let floors = (0..plan.floors().len()).map(Storey::Floor);
    floors.chain([if plan.is_level() { Storey::Surface } else { Storey::Depths }]).collect()
}

pub(super) fn summary(plan: &Plan) -> String {
    if plan.is_level() {
        return "An authored level: the seed picks its spawn points".into();
    }
    let rooms: usize = plan.floors().iter().map(|floor| floor.rooms().len()).sum();
    let (traps, tribute) = (plan.markers_of(MarkerKind::Trap).count(), plan.tribute());
    format!("{rooms} rooms, {traps} traps, a tribute of {tribute}. Click a floor to enlarge it.")
}

pub(super) fn draw(plan: &Plan, storey: Storey) -> Sheet {
    let (name, region) = frame(plan, storey);
    let stride = (region.size().x.max(region.size().z) - 1) / MOST_PIXELS + 1;
    let size = [region.size().x, region.size().z].map(|cells| ((cells - 1) / stride + 1) as usize);
    let (mut image, mut grounds) = (ColorImage::filled(size, ROCK), BTreeSet::new());
    // A row at a time, so that the largest tomb needs little memory.
    for row in 0..size[1] {
        let corner = region.min + IVec3::Z * row as i32 * stride;
        let slice = Slice::carve(plan, CellBox::sized(corner, region.size().with_z(1)));
        for column in 0..size[0] {
            let top = (corner + IVec3::X * column as i32 * stride).with_y(region.max.y - 1);
            let Some(cell) = slice.ground_under(top, storey) else { continue };
            image[(column, row)] = if plan.is_level() {
                let [red, green, blue] = slice.material(cell - IVec3::Y).colour;
                let depth = (top.y - cell.y) as f32 / region.size().y as f32;
                Color32::from_rgb(red, green, blue).lerp_to_gamma(ROCK, 0.6 * depth)
            } else {
                let ground = Ground::at(plan, &slice, storey, cell);
                grounds.insert(ground);
                ground.colour()
            };
        }
    }
    for trap in plan.markers_of(MarkerKind::Trap) {
        if region.contains(trap.at) && Storey::at(plan, trap.at) == storey {
            let pixel = (trap.at - region.min) / stride;
            image[(pixel.x as usize, pixel.z as usize)] = TRAP.1;
        }
    }
    Sheet { name, image, grounds }
}

/// A storey's name, and the cells that its sheet looks down through.
fn frame(plan: &Plan, storey: Storey) -> (String, CellBox) {
    let around =
        |cells: CellBox, top: i32| cells.grown([2, 0, 2]).layers(cells.min.y - SOUNDING, top);
    match (storey, storey.layout(plan)) {
        (Storey::Floor(index), Some(floor)) => {
            let maze = floor.grid().cells(floor.grid().squares());
            (crate::map::floor_name(plan, index), around(maze, maze.min.y + 3))
        }
        (Storey::Depths, _) => {
            let kinds = [FeatureKind::Gateway, FeatureKind::Grotto, FeatureKind::Vault];
            let beyond = kinds.into_iter().filter_map(|kind| Some(plan.feature(kind)?.bounds));
            let (chamber, has_river) = (plan.burial_chamber(), plan.feature(kinds[1]).is_some());
            let name = if has_river { "Burial chamber and vault" } else { "Burial chamber" };
            (name.into(), around(beyond.fold(chamber, CellBox::union), chamber.min.y + 3))
        }
        _ => ("The level from above".into(), plan.bounds().grown([1; 3])),
    }
}

/// A carved box of a plan.
struct Slice<'a> {
    plan: &'a Plan,
    cells: CellBox,
    blocks: Vec<MaterialId>,
}

impl<'a> Slice<'a> {
    fn carve(plan: &'a Plan, cells: CellBox) -> Self {
        let (mut blocks, row) =
            (vec![MaterialId::UNTOUCHED; cells.volume() as usize], cells.size().x as usize);
        let strides = [1, row * cells.size().z as usize, row];
        tomb_voxel::carve(plan.blueprint(), cells, &mut blocks, strides, |id| id).expect("it fits");
        Self { plan, cells, blocks }
    }

    fn material(&self, cell: IVec3) -> &tomb_core::Material {
        let block =
            self.cells.index_of(cell).map_or(MaterialId::UNTOUCHED, |index| self.blocks[index]);
        &self.plan.blueprint().materials()[block]
    }

    /// Where feet would be in a column: on the ground, in a liquid, or over a hole in the floor.
    fn ground_under(&self, top: IVec3, storey: Storey) -> Option<IVec3> {
        let column = (0..self.cells.size().y).map(|down| top - IVec3::Y * down);
        let is_open = |&cell: &IVec3| match self.kind_at(cell) {
            MaterialKind::Untouched => self.plan.is_level(),
            kind => !kind.blocks_bodies(),
        };
        let Some(floor) = storey.layout(self.plan) else {
            let ground = column
                .skip_while(|cell| !is_open(cell))
                .find(|cell| !is_open(cell) || self.is_wet(*cell));
            return ground.map(|cell| cell + IVec3::Y);
        };
        let level = top.with_y(floor.grid().level());
        let open = column.clone().take(3).find(is_open)?;
        let below = column
            .skip((top.y - open.y) as usize)
            .find(|cell| !is_open(cell) || self.is_wet(*cell));
        match floor.kind(floor.grid().square_at(top)?)? {
            SquareKind::Rock => None,
            SquareKind::Pit => Some(level),
            SquareKind::Cavern => Some(below.map_or(level, |cell| cell + IVec3::Y)),
            _ => Some(below.map_or(level, |cell| (cell + IVec3::Y).max(level))),
        }
    }

    fn is_wet(&self, cell: IVec3) -> bool {
        matches!(self.kind_at(cell), MaterialKind::Water | MaterialKind::Lava)
    }
}

impl Terrain for Slice<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.material(cell).kind
    }
}

#[cfg(test)]
mod tests {
    use tomb_plan::Settings;

    use super::*;

    #[test]
    fn each_sheet_shows_what_the_layout_has_where_it_has_it() {
        let plan = Plan::new(7, &Settings::default()).unwrap();
        let mut all = BTreeSet::new();
        for storey in storeys(&plan) {
            let (Sheet { image, grounds, .. }, (_, region)) =
                (draw(&plan, storey), frame(&plan, storey));
            all.extend(grounds);
            let Some(floor) = storey.layout(&plan) else { continue };
            let squares = |kind, ground| floor.squares_of(kind).map(move |square| (square, ground));
            let stairs = [(floor.stairs_down().flight, Ground::StairsDown)];
            let holes = squares(SquareKind::Pit, Ground::Pit)
                .chain(squares(SquareKind::CrackedSlab, Ground::Slab));
            for (square, ground) in holes.chain(stairs) {
                let mut pixels = floor.grid().cells(square).cells().map(|cell| cell - region.min);
                let shows = |at: IVec3| image[(at.x as usize, at.z as usize)] == ground.colour();
                assert!(pixels.any(shows), "no {ground:?} in {square:?} of {}", floor.floor());
            }
        }
        assert!(
            all.is_superset(&[Ground::Water, Ground::Lava, Ground::Pit, Ground::Slab].into()),
            "{all:?}"
        );
    }
}
