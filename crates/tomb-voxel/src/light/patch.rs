//! The light of a small box, as a flood leaves it and the mesher reads it.

use tomb_core::IVec3;

use super::{Glow, glow::RUN};
use crate::space::SIZE;

/// The edge of the largest box that one flood fills: a chunk and a cell all round.
pub(crate) const PATCH: i32 = SIZE + 2;

/// The light in a box of up to [`PATCH`] cells a side.
pub(crate) struct Patch(Vec<Glow>);

impl Default for Patch {
    fn default() -> Self {
        Self(vec![Glow::DARK; PATCH.pow(3) as usize + RUN])
    }
}

impl Patch {
    /// The cells from `offset` to the end of its row.
    #[inline]
    pub(crate) fn row(&self, offset: IVec3) -> &[Glow] {
        &self.0[Self::index(offset)..][..(PATCH - offset.x) as usize]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, offset: IVec3) -> &mut [Glow] {
        &mut self.0[Self::index(offset)..][..(PATCH - offset.x) as usize]
    }

    #[inline]
    pub(super) fn fill(&mut self, glow: Glow) {
        self.0.fill(glow);
    }

    /// The cells from `offset` on, which may run into the next row.
    #[inline]
    pub(super) fn run_mut(&mut self, offset: IVec3) -> &mut [Glow; RUN] {
        self.0[Self::index(offset)..].first_chunk_mut().expect("there is a run to spare")
    }

    #[inline]
    fn index(offset: IVec3) -> usize {
        ((offset.y * PATCH + offset.z) * PATCH + offset.x) as usize
    }
}
