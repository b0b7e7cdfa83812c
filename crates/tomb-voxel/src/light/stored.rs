//! Light that is kept, and how it gets to the mesher.

use std::sync::Arc;

use tomb_core::{CellBox, IVec3, glam::ivec3};

use super::{Flood, Glow, Patch, Sky};
use crate::{
    ChunkPos,
    chunk::{ROWS, row_of},
    space::{SIZE, local},
    surroundings::{Surroundings, slot},
};

const EDGE: usize = SIZE as usize;
type Row = [Glow; EDGE];

/// One chunk's light. Most rows along x are dark or like a neighbour, so they share their cells.
#[derive(Clone)]
pub(crate) struct LitChunk {
    /// For each `y * 32 + z`, its place in `rows`.
    places: [u16; ROWS],
    rows: Vec<Row>,
    /// The rows before this place may be shared, so they are copied to be changed.
    shared: u16,
}

impl LitChunk {
    /// The middle of a patch that holds a chunk and a cell all round.
    pub(crate) fn from_patch(patch: &Patch) -> Self {
        let row = |n: usize| -> &Row {
            let start = ivec3(0, (n / EDGE) as i32, (n % EDGE) as i32) + 1;
            patch.row(start).first_chunk().expect("a patch spans a chunk")
        };
        // The distinct rows are counted first, so that their room is allocated once.
        let (mut places, mut distinct, mut count) = ([0; ROWS], [0; ROWS], 0);
        for n in 0..ROWS {
            places[n] = if Glow::all_equal(row(n), &[Glow::DARK; EDGE]) {
                0
            } else if n >= EDGE && Glow::all_equal(row(n), row(n - EDGE)) {
                places[n - EDGE]
            } else if n > 0 && Glow::all_equal(row(n), row(n - 1)) {
                places[n - 1]
            } else {
                distinct[count] = n as u16;
                count += 1;
                count as u16
            };
        }
        let lit = distinct[..count].iter().map(|&n| *row(n.into()));
        let rows = std::iter::once([Glow::DARK; EDGE]).chain(lit).collect();
        Self { places, rows, shared: count as u16 + 1 }
    }

    /// Row `y * 32 + z`.
    #[inline]
    pub(super) fn row(&self, row: usize) -> &Row {
        &self.rows[usize::from(self.places[row])]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut Row {
        if self.places[row] < self.shared {
            self.unshare(row);
        }
        &mut self.rows[usize::from(self.places[row])]
    }

    #[cold]
    fn unshare(&mut self, row: usize) {
        if self.rows.len() == self.rows.capacity() {
            self.rows.reserve_exact(2 * EDGE);
        }
        self.rows.push(*self.row(row));
        self.places[row] = self.rows.len() as u16 - 1;
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + self.rows.capacity() * size_of::<Row>()
    }
}

/// Where the light for one chunk's mesh comes from, ready to be sent to a worker.
pub(crate) enum LightSource {
    /// The chunk and its neighbours are lit already.
    Stored(Box<[Arc<LitChunk>; 27]>),
    /// It has to be worked out, from these skies.
    Flooded([Arc<Sky>; 9]),
}

impl LightSource {
    /// Fills `patch` with the light of the middle chunk and of a cell all round.
    pub(crate) fn fill(&self, around: &Surroundings, flood: &mut Flood, patch: &mut Patch) {
        match self {
            Self::Flooded(skies) => {
                flood.run(around, skies, CellBox::new([-1; 3], [SIZE + 1; 3]), patch);
            }
            Self::Stored(chunks) => {
                for y in -1..=SIZE {
                    (-1..SIZE + 1).for_each(|z| copy_row(chunks, ivec3(0, y, z), patch));
                }
            }
        }
    }
}

#[inline]
fn copy_row(chunks: &[Arc<LitChunk>; 27], start: IVec3, patch: &mut Patch) {
    let (slot, at) = (slot(ChunkPos::holding(start).coordinates()), row_of(local(start)));
    let row = patch.row_mut(start + ivec3(0, 1, 1));
    row[0] = chunks[slot - 1].row(at)[EDGE - 1];
    row[1..=EDGE].copy_from_slice(chunks[slot].row(at));
    row[EDGE + 1] = chunks[slot + 1].row(at)[0];
}
