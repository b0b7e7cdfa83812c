//! Where the cells of a box lie in a caller's array.

use tomb_core::{CellBox, IVec3};

use super::CarveError;

/// Where each cell of a region lies in an array.
///
/// The cell at `region.min + [x, y, z]` is the item at `first + x * steps[0] + y * steps[1] +
/// z * steps[2]`. A plain `[usize; 3]` converts to steps that start at item 0.
///
/// ```
/// use tomb_voxel::Strides;
///
/// // 16 cells a side, with y running fastest, then z, then x.
/// assert_eq!(Strides::from([256, 1, 16]), Strides::new(0, [256, 1, 16]));
/// // The same inside a border of one cell.
/// let padded = Strides::new(18 * 18 + 18 + 1, [18 * 18, 1, 18]);
/// // Layers from the top down.
/// let upside_down = Strides::new(15 * 256, [1, -256, 16]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strides {
    // Wide enough for either kind of step, times any size.
    first: i128,
    steps: [i128; 3],
}

impl From<[usize; 3]> for Strides {
    fn from(steps: [usize; 3]) -> Self {
        Self { first: 0, steps: steps.map(|step| step as i128) }
    }
}

/// An array of just this box, in the order of [`CellBox::cells`].
impl From<CellBox> for Strides {
    fn from(cells: CellBox) -> Self {
        let [across, _, along] = cells.size().to_array().map(|side| side as usize);
        [1, across.saturating_mul(along), across].into()
    }
}

impl Strides {
    /// The region's lowest cell is item `first`, and `steps` lead to the next along x, y and z.
    pub fn new(first: usize, steps: [isize; 3]) -> Self {
        Self { first: first as i128, steps: steps.map(|step| step as i128) }
    }

    /// Checks that each cell of a region, which is not empty, has an item of its own.
    pub(crate) fn place(self, region: CellBox, length: usize) -> Result<Placement, CarveError> {
        let sizes = [0, 1, 2].map(|n| i128::from(region.max[n]) - i128::from(region.min[n]));
        let reaches = [0, 1, 2].map(|axis| (sizes[axis] - 1) * self.steps[axis]);
        let lowest = self.first + reaches.iter().filter(|&&reache| reache < 0).sum::<i128>();
        let highest = self.first + reaches.iter().filter(|&&reache| reache > 0).sum::<i128>();
        if let Some(index) = [lowest, highest].into_iter().find(|&n| n < 0 || n >= length as i128) {
            return Err(CarveError::OutsideArray { size: region.size(), index, length });
        }
        let mut axes = [0, 1, 2];
        // An axis one cell long is never stepped along, so its step means nothing.
        axes.sort_by_key(|&axis| (sizes[axis] == 1, self.steps[axis].abs()));
        if overlap(axes.map(|axis| (sizes[axis], self.steps[axis].abs()))) {
            return Err(CarveError::StridesOverlap { size: region.size(), steps: self.steps });
        }
        Ok(Placement {
            corner: region.min,
            first: self.first as usize,
            steps: self.steps.map(|step| step as usize),
            backward: self.steps.map(|step| step < 0),
            axes,
            gaps: axes.map(|axis| self.steps[axis].unsigned_abs() as usize),
        })
    }
}

/// Whether two cells share an item, given the size and the step of each axis, shortest step first.
fn overlap(mut axes: [(i128, i128); 3]) -> bool {
    let mut span = 0;
    let is_nested = axes.iter().all(|&(size, step)| {
        let clears = size == 1 || step > span;
        span += (size - 1) * step;
        clears
    });
    if is_nested || axes.iter().any(|&(size, step)| size > 1 && step == 0) {
        return !is_nested;
    }
    // The axes interleave: look for moves along the shorter two that one along the longest undoes.
    axes.sort();
    let [(a, a_step), (b, b_step), (c, c_step)] = axes;
    let moves = (0..a).flat_map(|i| (1 - b..b).map(move |j| (i, j))).filter(|&step| step != (0, 0));
    moves.map(|(i, j)| (i * a_step + j * b_step).abs()).any(|n| n % c_step == 0 && n / c_step < c)
}

/// Strides that are known to fit a region into an array.
pub(crate) struct Placement {
    corner: IVec3,
    first: usize,
    /// Negative ones have wrapped, and wrap back in any sum that is an index.
    steps: [usize; 3],
    backward: [bool; 3],
    /// The axes from the shortest step to the longest, and the lengths of those steps.
    axes: [usize; 3],
    gaps: [usize; 3],
}

impl Placement {
    /// The cells must lie in the region.
    #[inline]
    pub(crate) fn fill<T: Clone>(&self, array: &mut [T], cells: CellBox, block: T) {
        let lowest = (0..3).fold(self.first, |index, axis| {
            let end = if self.backward[axis] { cells.max[axis] - 1 } else { cells.min[axis] };
            let offset = end.abs_diff(self.corner[axis]) as usize;
            index.wrapping_add(offset.wrapping_mul(self.steps[axis]))
        });
        let [fast, middle, slow] = self.gaps;
        let [length, rows, layers] = self.axes.map(|axis| cells.size()[axis] as usize);
        for layer in 0..layers {
            for row in 0..rows {
                let start = lowest + layer * slow + row * middle;
                if fast == 1 {
                    array[start..start + length].fill(block.clone());
                } else {
                    (0..length).for_each(|n| array[start + n * fast] = block.clone());
                }
            }
        }
    }
}
