//! MagicaVoxel files. They are written here and not by dot_vox, which holds every voxel in memory twice.

mod chunks;
mod palette;

use std::io::{self, Write};

use palette::Palette;
use tomb_core::{CellBox, IVec3, Look, glam::Vec3Swizzles};
use tomb_plan::Plan;

use super::{PlanArt, slab::Slab, too_large::Limit};

const MODEL_SIZE: i32 = 256;
const BYTES: Limit = Limit { format: "vox", unit: "bytes", most: i32::MAX as u32 };
/// MagicaVoxel cuts off what is not from -1,000 to 999 along each axis.
const REACH: i32 = 1000;
const SPAN: Limit = Limit { format: "vox", unit: "cells along an axis", most: 2 * REACH as u32 };

/// One object of the scene.
struct Tile {
    cells: CellBox,
    voxels: u32,
}

impl Tile {
    /// In the file's axes. It is even, because readers disagree on the middle of an odd size.
    fn size(&self) -> IVec3 {
        let size = (self.cells.size() + 1) / 2 * 2;
        IVec3::new(size.x, size.z, size.y)
    }

    /// Where a cell is from the model's lowest corner. Z is up and y north: a turn, not a mirror.
    fn place_of(&self, cell: IVec3) -> IVec3 {
        let CellBox { min, max } = self.cells;
        IVec3::new(cell.x - min.x, max.z - 1 - cell.z, cell.y - min.y)
    }
}

/// Writes the plan's voxels as a MagicaVoxel scene, with an object for each 256 cells along an axis.
///
/// The scene is centred on `monument.base_position`, and its lowest layer rests on the editor's
/// ground, unless it has to be shifted to fit the editor's range of -1,000 to 999. Each material
/// and each of its variants has a colour of the palette, and a model such as a torch is one voxel.
///
/// `progress` is told how many steps are done, and how many there are. With more than 255 materials
/// in use, 2,000 cells along an axis or 2 GiB to write, the error is [`TooLarge`](crate::TooLarge).
pub fn write_vox(
    plan: &Plan,
    mut out: impl Write,
    mut progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    let (blueprint, bounds) = (plan.blueprint(), plan.bounds());
    SPAN.check(bounds.size().max_element() as u64)?;
    let (materials, art) = (blueprint.materials(), PlanArt::new(plan));
    let mut palette = Palette::new(&art.atlas);
    let mut done = 0;
    let mut advance = |cells: CellBox| {
        done += cells.volume();
        progress(done, 2 * bounds.volume());
    };

    // Each chunk of the file starts with its length, so count first.
    let (mut tiles, mut bytes) = (Vec::new(), 0);
    for cells in tiles_of(bounds) {
        let mut voxels = 0;
        Slab::each(blueprint, cells, |slab| {
            for (_, length, id, variant) in
                slab.variant_runs(&art).filter(|run| materials[run.2].look != Look::Invisible)
            {
                palette.note(id, variant);
                voxels += length as u32;
            }
            advance(slab.cells);
            Ok(())
        })?;
        bytes += 4 * u64::from(voxels);
        BYTES.check(bytes)?;
        tiles.push(Tile { cells, voxels });
    }
    // A scene needs an object, even if there is nothing to see.
    let kept = usize::from(bytes == 0);
    let empty: Vec<_> =
        tiles.extract_if(kept.min(tiles.len()).., |tile| tile.voxels == 0).collect();
    empty.iter().for_each(|tile| advance(tile.cells));

    palette.assign()?;
    let origin = plan.settings().monument.base_position.with_y(bounds.min.y);
    let placed = |tile: &Tile| CellBox::sized(-tile.place_of(origin + IVec3::NEG_Z), tile.size());
    let used = |tile: &Tile| CellBox::sized(placed(tile).min, tile.cells.size().xzy());
    let scene = tiles.iter().map(used).fold(CellBox::EMPTY, CellBox::union);
    let shift = IVec3::ZERO.min(REACH - scene.max).max(-REACH - scene.min);
    let middles = tiles.iter().map(|tile| placed(tile).centre() + shift);
    let tail = [chunks::scene(middles), palette.chunks()].concat();
    let heads: Vec<_> =
        tiles.iter().map(|tile| chunks::model_head(tile.size(), tile.voxels)).collect();
    bytes += (heads.iter().map(Vec::len).sum::<usize>() + tail.len()) as u64;
    out.write_all(&chunks::file_head(BYTES.check(bytes)?))?;

    let mut voxels = Vec::new();
    for (tile, head) in tiles.iter().zip(heads) {
        out.write_all(&head)?;
        Slab::each(blueprint, tile.cells, |slab| {
            voxels.clear();
            for (first, length, id, variant) in slab.variant_runs(&art) {
                if let Some(slot) = palette.slot(id, variant) {
                    let [x, y, z] = tile.place_of(first).to_array();
                    voxels.extend((x..x + length).map(|x| [x as u8, y as u8, z as u8, slot]));
                }
            }
            advance(slab.cells);
            out.write_all(voxels.as_flattened())
        })?;
    }
    out.write_all(&tail)
}

fn tiles_of(bounds: CellBox) -> impl Iterator<Item = CellBox> {
    let counts = (bounds.size() + MODEL_SIZE - 1) / MODEL_SIZE;
    CellBox::new(IVec3::ZERO, counts).cells().map(move |tile| {
        CellBox::sized(bounds.min + tile * MODEL_SIZE, [MODEL_SIZE; 3]).intersection(bounds)
    })
}
