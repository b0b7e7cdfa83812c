//! Greedy merging of the faces in one slice of a chunk.

use crate::space::SIZE;

/// A bit for each cell of a slice: bit u of row v, along the face's two axes.
pub(super) type Sheet = [u32; SIZE as usize];

/// The faces in one slice, and where they must not be joined.
pub(super) struct Slice {
    pub(super) faces: Sheet,
    /// The faces that cannot join the one before them along u.
    pub(super) seams_u: Sheet,
    /// The faces that cannot join the one before them along v.
    pub(super) seams_v: Sheet,
}

impl Slice {
    /// Covers the faces with rectangles, and hands `emit` the first cell and the size of each.
    #[inline]
    pub(super) fn merge(mut self, mut emit: impl FnMut([u8; 2], [u8; 2])) {
        let mut rows_left =
            (0..).zip(self.faces).fold(0_u32, |all, (v, row)| all | u32::from(row != 0) << v);
        while rows_left != 0 {
            let v = rows_left.trailing_zeros() as usize % SIZE as usize;
            rows_left &= rows_left - 1;
            let mut row = self.faces[v];
            let joins = row & !self.seams_u[v];
            while row != 0 {
                let u = row.trailing_zeros();
                let width = 1 + (joins >> u >> 1).trailing_ones();
                let run = u32::MAX >> (SIZE as u32 - width) << u;
                row &= !run;
                let mut end = v + 1;
                while end < SIZE as usize && self.faces[end] & !self.seams_v[end] & run == run {
                    self.faces[end] &= !run;
                    end += 1;
                }
                emit([u as u8, v as u8], [width as u8, (end - v) as u8]);
            }
        }
    }
}
