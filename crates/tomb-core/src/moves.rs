use core::{array, fmt, iter::Take, ops::Deref, slice};

use glam::IVec3;

use crate::{Move, MoveKind};

/// To four sides, four leaps, up and down.
const MOST: usize = 10;

/// The [safe moves](crate::Body::safe_moves) from one cell: a short list that needs no heap, and
/// reads as a slice.
#[derive(Clone)]
pub struct Moves {
    list: [Move; MOST],
    len: usize,
}

impl Moves {
    #[inline]
    pub(crate) fn push(&mut self, step: Move) {
        self.list[self.len] = step;
        self.len += 1;
    }
}

impl Default for Moves {
    #[inline]
    fn default() -> Self {
        Self { list: [Move::new(MoveKind::Walk, IVec3::ZERO, IVec3::ZERO); MOST], len: 0 }
    }
}

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.list[..self.len]
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = Take<array::IntoIter<Move, MOST>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter().take(self.len)
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
