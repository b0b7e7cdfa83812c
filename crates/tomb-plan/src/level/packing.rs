//! Turns loose voxels into strokes.

use std::collections::BTreeMap;

use tomb_core::{CellBox, IVec3, MaterialId, Stroke};

use super::LevelError;

/// The side of the blocks that voxels are painted in. It is that of a blueprint's bins, so carving
/// a chunk looks at no stroke outside it.
pub(super) const BLOCK: i32 = 32;
const BLOCK_CELLS: usize = BLOCK.pow(3) as usize;
/// Up to this many runs are painted one by one: a stencil pays for every row of its box.
pub(super) const FEW_RUNS: usize = 8;
/// Roughly the most bytes that a map's strokes may take.
const MAX_PAINT: usize = 256 << 20;

/// The voxels of one block, by their place in its rows. It never outgrows its cells, however often
/// they are painted over.
#[derive(Clone)]
enum Block {
    Listed(Vec<(u16, MaterialId)>),
    Filled(Vec<MaterialId>),
}

impl Block {
    fn paint(&mut self, index: u16, material: MaterialId) {
        match self {
            Self::Filled(cells) => cells[usize::from(index)] = material,
            Self::Listed(voxels) => {
                voxels.push((index, material));
                if voxels.len() == BLOCK_CELLS / 2 {
                    let mut cells = vec![MaterialId::UNTOUCHED; BLOCK_CELLS];
                    voxels.iter().for_each(|&(index, id)| cells[usize::from(index)] = id);
                    *self = Self::Filled(cells);
                }
            }
        }
    }

    /// The last voxel of each cell, row by row.
    fn into_voxels(self) -> Vec<(u16, MaterialId)> {
        match self {
            Self::Filled(cells) => {
                (0..).zip(cells).filter(|&(_, id)| id != MaterialId::UNTOUCHED).collect()
            }
            Self::Listed(mut voxels) => {
                // The sort is stable, and of equals `dedup` keeps the first.
                voxels.reverse();
                voxels.sort_by_key(|&(index, _)| index);
                voxels.dedup_by_key(|&mut (index, _)| index);
                voxels
            }
        }
    }
}

/// Strokes for voxels within `bounds`, each inside one of the blocks that start at `origin`.
pub(super) fn strokes(
    bounds: CellBox,
    origin: IVec3,
    voxels: impl Iterator<Item = (IVec3, MaterialId)>,
) -> Result<Vec<Stroke>, LevelError> {
    let first = origin + (bounds.min - origin).div_euclid(IVec3::splat(BLOCK)) * BLOCK;
    let grid = (bounds.max - 1 - first) / BLOCK + 1;
    let mut blocks = vec![Block::Listed(Vec::new()); grid.element_product() as usize];
    // An iterator may give other cells the second time.
    voxels.filter(|&(cell, _)| bounds.contains(cell)).for_each(|(cell, material)| {
        let (block, within) = ((cell - first) >> BLOCK.ilog2(), (cell - first) & (BLOCK - 1));
        let index = (within.y * BLOCK + within.z) * BLOCK + within.x;
        blocks[((block.x * grid.y + block.y) * grid.z + block.z) as usize]
            .paint(index as u16, material);
    });

    let (mut strokes, mut bytes) = (Vec::new(), 0);
    for (number, block) in (0..).zip(blocks) {
        let place = IVec3::new(number / grid.z / grid.y, number / grid.z % grid.y, number % grid.z);
        for (material, runs) in runs_by_material(first + place * BLOCK, block) {
            if runs.len() <= FEW_RUNS {
                strokes.extend(runs.into_iter().map(|run| Stroke::cuboid(run, material)));
            } else {
                let stencil = Stroke::stencil(&runs, material)?;
                let size = stencil.bounds.size();
                bytes += (size.y * size.z) as usize * size_of::<u64>();
                strokes.push(stencil);
            }
        }
        if bytes + size_of_val(&strokes[..]) > MAX_PAINT {
            return Err(LevelError::TooIntricate);
        }
    }
    Ok(strokes)
}

/// Joins the voxels of one block into runs along x.
fn runs_by_material(corner: IVec3, block: Block) -> BTreeMap<MaterialId, Vec<CellBox>> {
    let mut runs = BTreeMap::<_, Vec<CellBox>>::new();
    for (index, material) in block.into_voxels() {
        let index = i32::from(index);
        let cell = corner + IVec3::new(index, index / BLOCK / BLOCK, index / BLOCK) % BLOCK;
        let runs = runs.entry(material).or_default();
        match runs.last_mut() {
            Some(run) if run.min.with_x(run.max.x) == cell => run.max.x += 1,
            _ => runs.push(CellBox::cell(cell)),
        }
    }
    runs
}
