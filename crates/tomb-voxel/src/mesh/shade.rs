//! Smooth light and ambient occlusion at the corners of faces.

use tomb_core::{IVec3, glam::ivec3};

use super::{Corner, merge::Row, slices::Order, wound};
use crate::{
    Face,
    chunk::{EDGE, bits},
    light::{Glow, Patch},
    surroundings::Surroundings,
};

const PADDED: usize = EDGE + 2;
const SAMPLES: usize = PADDED.pow(3);

pub(super) struct Shader {
    /// For a chunk and a cell all round, what each cell adds to a [`Corner`].
    samples: Box<[u32; SAMPLES]>,
    /// The corners of the faces in the current slice, by v and u, anticlockwise.
    corners: Box<[[[Corner; 4]; EDGE]; EDGE]>,
    /// By v, the faces of the current slice whose shade does not change along v.
    even_along_v: [u32; EDGE],
}

#[inline(always)]
fn index_of([x, y, z]: [usize; 3]) -> usize {
    (y * PADDED + z) * PADDED + x
}

#[inline(always)]
fn sample(glow: Glow, is_opaque: bool) -> u32 {
    if is_opaque { Corner::OPAQUE } else { glow.lanes().0 }
}

impl Shader {
    pub(super) fn new() -> Self {
        Self {
            samples: vec![0; SAMPLES].try_into().expect("the length is right"),
            corners: Box::new([[[Corner(0); 4]; EDGE]; EDGE]),
            even_along_v: [0; EDGE],
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, around: &Surroundings, light: &Patch) {
        let mut opaque = [0; PADDED];
        let rows: &mut [[u32; PADDED]] = self.samples.as_chunks_mut().0;
        for (y, layer) in (0..).zip(rows.chunks_exact_mut(PADDED)) {
            around.opaque_rows(ivec3(-1, y - 1, -1), &mut opaque);
            for ((z, row), &opaque) in (0..).zip(layer).zip(&opaque) {
                let glows: [Glow; PADDED] =
                    *light.row(ivec3(0, y, z)).first_chunk().expect("a patch is a padded chunk");
                // Bits of a `u32`, which is as wide as a sample, are tested side by side.
                for x in 0..EDGE {
                    row[x] = sample(glows[x], opaque as u32 & 1 << x != 0);
                }
                for x in EDGE..PADDED {
                    row[x] = sample(glows[x], opaque >> x & 1 == 1);
                }
            }
        }
    }

    /// The light in an open cell, as if at a corner with nothing near.
    pub(super) fn in_cell(&self, cell: IVec3) -> Corner {
        Corner(4 * self.samples[index_of(cell.to_array().map(|axis| axis as usize + 1))])
    }

    /// Shades a row of faces, and forbids each join that would change how a face looks. A slice's
    /// rows must come in order.
    #[inline(always)]
    pub(super) fn shade(&mut self, face: Face, depth: usize, v: usize, row: &mut Row) {
        let (order, v) = (Order::of(face), v % EDGE);
        let front = depth % EDGE + (1 + face.normal().element_sum()) as usize;
        let first = index_of(order.cell(front, 0, v));
        let step = |u, v| index_of(order.cell(0, u, v));
        let (mut even_along_u, mut even_along_v) = (0, 0);
        for u in bits(row.faces).map(|u| u as usize % EDGE) {
            // Cut once, so that the nine reads need no checks.
            let around = &self.samples[first + u * step(1, 0)..][..=step(2, 2)];
            let at = |i, j| around[step(i, j)];
            let corner = |i, j| {
                let (beside, above) = (at(i, 1), at(1, j));
                let is_hidden = beside & above & Corner::OPAQUE != 0;
                let diagonal = std::hint::select_unpredictable(is_hidden, Corner::OPAQUE, at(i, j));
                Corner(at(1, 1) + beside + above + diagonal)
            };
            let shade @ [a, b, c, d] = [corner(0, 0), corner(2, 0), corner(2, 2), corner(0, 2)];
            even_along_u |= u32::from((a == b) & (d == c)) << u;
            even_along_v |= u32::from((a == d) & (b == c)) << u;
            self.corners[v][u] = wound(face, shade);
        }
        // Faces side by side agree at the corners that they share, so two even ones are alike.
        // A stale row does no harm: a join only counts between two faces.
        row.joins_u &= even_along_u & even_along_u << 1;
        row.joins_v &= even_along_v & self.even_along_v[v.wrapping_sub(1) % EDGE];
        self.even_along_v[v] = even_along_v;
    }

    /// The corners of a face in the slice that was shaded last, anticlockwise.
    #[inline(always)]
    pub(super) fn corners(&self, [u, v]: [usize; 2]) -> [Corner; 4] {
        self.corners[v][u]
    }
}
