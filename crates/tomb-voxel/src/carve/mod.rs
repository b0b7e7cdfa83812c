//! Carving without a world: into a caller's array, or into a hash.

pub(crate) mod carver;
pub(crate) mod strides;

use strides::Strides;
use tomb_core::{Blueprint, CellBox, Digest, IVec3, MaterialId};

use crate::{Canvas, Generator, generator::Sink, space::middle_part};

/// Why nothing was carved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CarveError {
    /// A [`Carver`](crate::Carver) was given no block for some materials that its blueprint paints.
    #[error("the material map has no block for `{}`", names.join("`, `"))]
    #[non_exhaustive]
    Unmapped {
        /// Their names, in the order of the blueprint's table.
        names: Vec<String>,
    },
    /// The strides put some cell of the region before the start of the array, or past its end.
    #[error("the strides put a region of {size} cells at item {index} of an array of {length}")]
    #[non_exhaustive]
    OutsideArray {
        /// The size of the region.
        size: IVec3,
        /// The farthest item that it would need.
        index: i128,
        /// The length of the array.
        length: usize,
    },
    /// The strides put two cells of the region in one item.
    #[error("the strides {steps:?} put two cells of a region of {size} in one item")]
    #[non_exhaustive]
    StridesOverlap {
        /// The size of the region.
        size: IVec3,
        /// The steps along x, y and z.
        steps: [i128; 3],
    },
}

/// Paints any generator's blocks within `region` into your own array, a run at a time.
///
/// `convert` turns the generator's ids into your items. Untouched cells keep what they held, and so
/// does all of the array if there is an error. To map a blueprint's materials to your own blocks, and
/// be told of any that you missed, use a [`Carver`](crate::Carver).
pub fn carve<T: Clone>(
    generator: &(impl Generator + ?Sized),
    region: CellBox,
    array: &mut [T],
    strides: impl Into<Strides>,
    mut convert: impl FnMut(MaterialId) -> T,
) -> Result<(), CarveError> {
    if !region.is_empty() {
        let (placement, materials) =
            (strides.into().place(region, array.len())?, generator.materials());
        let fill = &mut |cells, id| {
            if materials.get(id).is_some() {
                placement.fill(array, cells, convert(id));
            }
        };
        Canvas::run(generator, region, Sink::Boxes(fill));
    }
    Ok(())
}

/// A fingerprint of the blocks that a generator paints within `region`.
///
/// It depends on the region's size and on the name of each cell's material, and on nothing else: not
/// on ids, chunk size, platform, or where the region lies.
///
/// A region of over [`Blueprint::MAX_SIZE`] cells along an axis, or 2³² in all, is cut to the
/// generator's bounds, and if it is still too large, to its middle. No plan is so large.
pub fn voxel_hash(generator: &(impl Generator + ?Sized), region: CellBox) -> u64 {
    /// Rows along x that are carved at once. It bounds the memory and does not show in the hash.
    const BATCH: i32 = 128;

    let fits = |cells: CellBox| {
        cells.size().max_element() <= Blueprint::MAX_SIZE && cells.volume() <= 1 << 32
    };
    let mut region = region.intersection(CellBox::SPACE);
    if !fits(region) {
        region = middle_part(region.intersection(generator.bounds()), fits);
    }
    let materials = generator.materials();
    let names = materials.iter().map(|(_, m)| Digest::default().text(&m.name).finish());
    let names: Vec<u64> = names.collect();
    let name_of = |id: MaterialId| *names.get(usize::from(id.index())).unwrap_or(&names[0]);
    let width = region.size().x as usize;
    let mut digest = Digest::default();
    digest.cell(region.size());
    let mut rows = Vec::new();
    for y in region.min.y..region.min.y + region.size().y {
        for z in (region.min.z..region.max.z).step_by(BATCH as usize) {
            let batch = CellBox::new([region.min.x, y, z], [region.max.x, y + 1, z + BATCH]);
            let batch = batch.intersection(region);
            rows.clear();
            rows.resize(batch.volume() as usize, names[0]);
            carve(generator, batch, &mut rows, [1, 0, width], name_of).expect("sized to fit");
            for run in rows.chunks(width).flat_map(|row| row.chunk_by(PartialEq::eq)) {
                digest.number(run[0]).number(run.len() as u64);
            }
        }
    }
    digest.finish()
}
