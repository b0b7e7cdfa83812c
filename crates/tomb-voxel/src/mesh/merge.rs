//! Greedy merging of the faces in one slice of a chunk.

use crate::chunk::{EDGE, bits};

/// One row of a slice, with a bit for each cell along u.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) faces: u32,
    /// The cells whose face may join the one before it along u, if both are there.
    pub(super) joins_u: u32,
    /// The same along v.
    pub(super) joins_v: u32,
}

/// The faces in one slice that no quad covers yet.
pub(super) struct Slice {
    /// By v. One more, which stays empty, gives the last row a next.
    rows: [Row; EDGE + 1],
    /// A bit for each row that has faces.
    occupied: u32,
}

impl Slice {
    pub(super) const EMPTY: Self =
        Self { rows: [Row { faces: 0, joins_u: 0, joins_v: 0 }; EDGE + 1], occupied: 0 };

    /// Adds a row that has faces.
    #[inline(always)]
    pub(super) fn insert(&mut self, v: usize, row: Row) {
        self.rows[v % EDGE] = row;
        self.occupied |= 1 << v;
    }

    /// The same quads as [`merge`](Self::merge), with a short cut for the faces that can join no
    /// other. In a lit mesh those are most of the quads.
    #[inline(always)]
    pub(super) fn merge_loners_first(&mut self, mut emit: impl FnMut([usize; 2], [u8; 2])) {
        let mut joined_back = 0;
        for v in bits(self.occupied).map(|v| v as usize % EDGE) {
            let (Row { faces, joins_u, .. }, next) = (self.rows[v], self.rows[v + 1]);
            let along_u = faces & joins_u & faces << 1;
            let joined_on = faces & next.faces & next.joins_v;
            let joined = along_u | along_u >> 1 | joined_back | joined_on;
            for u in bits(faces & !joined) {
                emit([u as usize % EDGE, v], [1, 1]);
            }
            self.keep(v, joined);
            joined_back = joined_on;
        }
        self.merge(emit);
    }

    /// Covers all the faces with rectangles, and hands `emit` the first cell and the size of each.
    #[inline(always)]
    pub(super) fn merge(&mut self, mut emit: impl FnMut([usize; 2], [u8; 2])) {
        // One loop over rows and runs together leaves one branch a quad that is hard to predict.
        while self.occupied != 0 {
            let v = self.occupied.trailing_zeros() as usize % EDGE;
            let Row { faces, joins_u, .. } = self.rows[v];
            let first = faces & faces.wrapping_neg();
            let joins = faces & joins_u | first;
            // The carry runs through the lowest run of ones and clears it.
            let run = joins & !joins.wrapping_add(first);
            self.keep(v, !run);
            let mut end = v + 1;
            while end < EDGE && self.rows[end].faces & self.rows[end].joins_v & run == run {
                self.keep(end, !run);
                end += 1;
            }
            let u = first.trailing_zeros();
            let width = (run >> u).trailing_ones();
            emit([u as usize % EDGE, v], [width as u8, (end - v) as u8]);
        }
    }

    #[inline(always)]
    fn keep(&mut self, v: usize, faces: u32) {
        self.rows[v].faces &= faces;
        self.occupied ^= u32::from(self.rows[v].faces == 0) << v;
    }
}
