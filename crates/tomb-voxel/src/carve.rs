//! Carving without a world: into a caller's buffer, or into a hash.

use tomb_core::{CellBox, Digest, IVec3, MaterialId};

use crate::{Canvas, Generator};

/// Why [`carve`] wrote nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CarveError {
    /// The strides put some cell of the region past the end of the buffer.
    #[error("a region of {size} cells with strides {strides:?} overruns a buffer of {length}")]
    #[non_exhaustive]
    BufferTooShort {
        /// The size of the region.
        size: IVec3,
        /// The strides that were given.
        strides: [usize; 3],
        /// The length of the buffer.
        length: usize,
    },
}

/// Paints a generator's blocks within `region` into your own buffer, a run at a time.
///
/// The cell at `region.min + [x, y, z]` is the item at `x * strides[0] + y * strides[1] +
/// z * strides[2]`. `convert` turns the generator's ids into your block type. Untouched cells keep
/// what they held.
pub fn carve<T: Clone>(
    generator: &(impl Generator + ?Sized),
    region: CellBox,
    buffer: &mut [T],
    strides: [usize; 3],
    mut convert: impl FnMut(MaterialId) -> T,
) -> Result<(), CarveError> {
    let index_of = |offset: IVec3| {
        let steps = offset.to_array().into_iter().zip(strides);
        steps
            .fold(0_usize, |sum, (n, stride)| sum.saturating_add(stride.saturating_mul(n as usize)))
    };
    if !region.is_empty() && index_of(region.size() - 1) >= buffer.len() {
        return Err(CarveError::BufferTooShort {
            size: region.size(),
            strides,
            length: buffer.len(),
        });
    }
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| strides[axis]);
    let [fast, middle, slow] = axes.map(|axis| strides[axis]);
    Canvas::run(generator, region, &mut |cells, material| {
        let block = convert(material);
        let first = index_of(cells.min.saturating_sub(region.min));
        let [length, rows, layers] = axes.map(|axis| cells.size()[axis] as usize);
        for layer in 0..layers {
            for row in 0..rows {
                let start = first + layer * slow + row * middle;
                if fast == 1 {
                    buffer[start..start + length].fill(block.clone());
                } else {
                    (0..length).for_each(|n| buffer[start + n * fast] = block.clone());
                }
            }
        }
    });
    Ok(())
}

/// A fingerprint of the blocks that a generator paints within `region`.
///
/// It depends on the region's size and on the name of each cell's material, and on nothing else: not
/// on ids, chunk size, platform, or where the region lies.
pub fn voxel_hash(generator: &(impl Generator + ?Sized), region: CellBox) -> u64 {
    /// Rows along x that are carved at once. It bounds the memory and does not show in the hash.
    const BATCH: i32 = 128;

    let region = region.intersection(CellBox::SPACE);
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
