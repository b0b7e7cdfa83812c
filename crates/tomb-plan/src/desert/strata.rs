//! The land as strokes: sand, and the beds of rock that rifts and outcrops lay bare.

use std::ops::Range;

use tomb_core::{Blueprint, CellBox, IVec3, MaterialId, Stream, Stroke};

use super::land::{Cover, Land, Masonry};
use crate::{
    Tile,
    build::{FULL, Frame, Palette, ValueNoise},
};

/// Layers of sand on level ground, and of what is painted under the lowest ground of a tile.
pub(super) const SAND_DEPTH: i32 = 3;
/// How far the folds lift a bed.
const FOLD: i32 = 2;
/// Cells from a crest of the folds to a trough.
const FOLD_LENGTH: i32 = 36;
/// Higher than any ground.
const TOP: i32 = 24;
/// Lower than any rift.
const BOTTOM: i32 = -24;

struct Bed {
    material: MaterialId,
    bottom: i32,
    top: i32,
}

/// Paints each tile from the top down, one height field over another.
pub(super) fn paint(land: &Land, tiles: &[Tile], frame: Frame, stream: &mut Stream) -> Blueprint {
    let (p, materials) = Palette::new();
    let beds = beds(&p, stream);
    let folds = ValueNoise::new(land.area, FOLD_LENGTH, stream);
    use Masonry::*;
    let masonry = [
        (Gold, p.gold),
        (Frieze, p.frieze),
        (Limestone, p.limestone),
        (Sandstone, p.sandstone),
        (Glyphs, p.glyphs),
        (Column, p.column),
        (Paving, p.paving),
    ];
    let mut strokes = Vec::new();
    for tile in tiles {
        let plot = Plot::new(tile, land, &folds, frame);
        strokes.extend([
            plot.fill(plot.floor + SAND_DEPTH..0, MaterialId::AIR, |core| {
                (core.ground < 0).then_some(0)
            }),
            plot.fill(BOTTOM..TOP, p.gravel, |core| core.ground_if(Cover::Gravel)),
            plot.fill(BOTTOM..TOP, p.sand, Core::sand_top),
            plot.fill(BOTTOM..TOP, p.red_sand, |core| core.ground_if(Cover::SlipFace)),
        ]);
        let built: Vec<_> = plot
            .cores
            .iter()
            .flatten()
            .filter(|core| matches!(core.cover, Cover::Built(_)))
            .collect();
        for (stone, material) in masonry {
            if built.iter().any(|core| core.top_of(stone).is_some()) {
                strokes.push(plot.fill(-1..TOP, material, |core| core.top_of(stone)));
            }
        }
        // Where no rock shows, the level ground's own will do.
        if plot.cores.iter().flatten().any(|core| matches!(core.cover, Cover::Rock | Cover::Drift))
        {
            strokes.extend(beds.iter().map(|bed| {
                let top = |core: Core| Some(core.rock_top().min(bed.top + core.fold));
                plot.fill(bed.bottom..bed.top + FOLD, bed.material, top)
            }));
        }
    }
    strokes.retain(|stroke| !stroke.bounds.is_empty());
    let blueprint = Blueprint::new(frame.origin, materials, strokes);
    blueprint.expect("valid settings keep a desert within a blueprint's limits")
}

/// From the top down: warm stone, parted by thin seams that are pale and dark by turns.
fn beds(p: &Palette, stream: &mut Stream) -> Vec<Bed> {
    let series =
        [(p.siltstone, 3), (p.chalk, 1), (p.red_beds, 3), (p.siltstone, 2), (p.ironstone, 1)];
    let (mut beds, mut top) = (Vec::new(), TOP);
    for (material, thickest) in series.into_iter().cycle() {
        let bottom = top - stream.between((thickest - 1).max(1), thickest);
        beds.push(Bed { material, bottom, top });
        top = bottom;
        if top < BOTTOM {
            break;
        }
    }
    beds
}

/// What a drill would find in one column.
#[derive(Clone, Copy)]
struct Core {
    ground: i32,
    cover: Cover,
    /// How far the beds are lifted.
    fold: i32,
}

impl Core {
    fn ground_if(self, cover: Cover) -> Option<i32> {
        (self.cover == cover).then_some(self.ground)
    }

    /// Gold and paint are only the top block, over limestone.
    fn top_of(self, stone: Masonry) -> Option<i32> {
        let is_capped = matches!(self.cover, Cover::Built(Masonry::Gold | Masonry::Frieze));
        self.ground_if(Cover::Built(stone))
            .or((is_capped && stone == Masonry::Limestone).then_some(self.ground - 1))
    }

    fn sand_top(self) -> Option<i32> {
        match self.cover {
            Cover::Sand | Cover::Drift => Some(self.ground),
            Cover::Gravel => Some(self.ground - 1),
            Cover::SlipFace | Cover::Rock | Cover::Built(_) => None,
        }
    }

    fn rock_top(self) -> i32 {
        match self.cover {
            Cover::Rock => self.ground,
            Cover::Drift => self.ground - 1,
            Cover::Sand | Cover::SlipFace | Cover::Gravel | Cover::Built(_) => {
                (self.ground - 1).min(-SAND_DEPTH)
            }
        }
    }
}

/// A tile's columns in world space. Its layers still count from the level ground.
struct Plot {
    /// At the layer of the level ground.
    columns: CellBox,
    /// In the order of the columns. Ground that must stay level has none, and is left untouched.
    cores: Vec<Option<Core>>,
    floor: i32,
    ceiling: i32,
}

impl Plot {
    fn new(tile: &Tile, land: &Land, folds: &ValueNoise, frame: Frame) -> Self {
        let core = |cell: IVec3| {
            let at = frame.local(cell);
            let column = Some(land.column(at)).filter(|column| column.leeway > 0)?;
            let fold = folds.at(at) * (FOLD + 1) / (FULL + 1);
            Some(Core { ground: column.ground(), cover: column.cover, fold })
        };
        let (columns, [lowest, highest]) = (frame.cells(tile.bounds), land.range(tile.bounds));
        let cores = columns.cells().map(core).collect();
        Self { columns, cores, floor: lowest.min(0) - SAND_DEPTH, ceiling: highest.max(0) }
    }

    /// Paints some layers of each column, as far up as `top` says.
    fn fill(
        &self,
        layers: Range<i32>,
        material: MaterialId,
        top: impl Fn(Core) -> Option<i32>,
    ) -> Stroke {
        let level = self.columns.min.y;
        let (from, to) = (layers.start.max(self.floor), layers.end.min(self.ceiling));
        let top = |cell: IVec3| {
            let core = self.columns.index_of(cell.with_y(level)).and_then(|at| self.cores[at]);
            level + core.and_then(&top).unwrap_or(from)
        };
        let field =
            Stroke::height_field(self.columns.layers(level + from, level + to), top, material);
        field.expect("a tile is far smaller than a blueprint can be")
    }
}
