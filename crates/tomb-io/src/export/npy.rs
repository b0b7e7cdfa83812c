use std::io::{self, Write};

use tomb_core::{CellBox, MaterialId};
use tomb_plan::Plan;

/// Layers along x that are carved at once. The largest tomb then takes 35 MB.
const SLAB: i32 = 16;

/// Writes the plan's voxels as a NumPy array of `uint16`, indexed `[x, y, z]` over [`Plan::bounds`]. Each
/// value is an index into the plan's materials.
///
/// `progress` is told how many layers along x are done, and how many there are.
pub fn write_npy(
    plan: &Plan,
    mut out: impl Write,
    mut progress: impl FnMut(u64, u64),
) -> io::Result<()> {
    let bounds = plan.bounds();
    let [width, height, depth] = bounds.size().to_array().map(|cells| cells as usize);
    out.write_all(&header([width, height, depth]))?;
    let bytes = |id: MaterialId| id.index().to_le_bytes();
    let mut cells = Vec::new();
    for x in (bounds.min.x..bounds.max.x).step_by(SLAB as usize) {
        let slab =
            CellBox::new(bounds.min.with_x(x), bounds.max.with_x(x + SLAB)).intersection(bounds);
        cells.clear();
        cells.resize(slab.volume() as usize, bytes(MaterialId::UNTOUCHED));
        tomb_voxel::carve(plan.blueprint(), slab, &mut cells, [height * depth, depth, 1], bytes)
            .map_err(io::Error::other)?;
        out.write_all(cells.as_flattened())?;
        progress((slab.max.x - bounds.min.x) as u64, width as u64);
    }
    Ok(())
}

/// Format 1.0: a magic string, the header's length, and a header that ends on a multiple of 64.
fn header([x, y, z]: [usize; 3]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let fields = format!("{{'descr': '<u2', 'fortran_order': False, 'shape': ({x}, {y}, {z}), }}");
    let before = MAGIC.len() + size_of::<u16>();
    let length = (before + fields.len() + 1).next_multiple_of(64) - before;
    let padded = format!("{fields:width$}\n", width = length - 1);
    [MAGIC, &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
}
