//! Smooth light and ambient occlusion at the corners of faces.

use tomb_core::{IVec3, glam::ivec3};

use super::{Corner, merge::Slice, wound};
use crate::{
    Face,
    chunk::bits,
    light::{PATCH, Patch},
    space::SIZE,
    surroundings::Surroundings,
};

const EDGE: usize = SIZE as usize;

pub(super) struct Shader {
    /// For a chunk and a cell all round, what each cell adds to a [`Corner`].
    samples: Vec<u32>,
    /// The corners of the faces in the current slice, by v and u, in the order of the face's axes.
    corners: Box<[[[Corner; 4]; EDGE]; EDGE]>,
}

fn index_of(offset: IVec3) -> isize {
    ((offset.y * PATCH + offset.z) * PATCH + offset.x) as isize
}

impl Shader {
    pub(super) fn new() -> Self {
        Self {
            samples: vec![0; PATCH.pow(3) as usize],
            corners: Box::new([[[Corner(0); 4]; EDGE]; EDGE]),
        }
    }

    pub(super) fn load(&mut self, around: &Surroundings, light: &Patch) {
        let mut opaque = [0; PATCH as usize];
        for (y, layer) in (0..).zip(self.samples.chunks_exact_mut(PATCH.pow(2) as usize)) {
            around.opaque_rows(ivec3(-1, y - 1, -1), &mut opaque);
            for ((z, row), opaque) in (0..).zip(layer.chunks_exact_mut(PATCH as usize)).zip(opaque)
            {
                let glows = light.row(ivec3(0, y, z));
                for ((x, sample), glow) in (0..).zip(row).zip(glows) {
                    *sample = if opaque >> x & 1 == 1 { Corner::OPAQUE } else { glow.lanes().0 };
                }
            }
        }
    }

    /// The light in an open cell, as if at a corner with nothing near.
    pub(super) fn in_cell(&self, cell: IVec3) -> Corner {
        Corner(4 * self.samples[index_of(cell + 1) as usize])
    }

    /// Shades the faces of the slice that starts at `start`, and adds a seam wherever joining two
    /// faces would change how either looks.
    #[inline]
    pub(super) fn shade(&mut self, face: Face, start: IVec3, slice: &mut Slice) {
        let [along_u, along_v] = face.axes().map(index_of);
        let first = index_of(start + face.normal() + 1);
        for v in 0..EDGE {
            for u in bits(slice.faces[v]).map(|u| u as usize % EDGE) {
                let front = first + u as isize * along_u + v as isize * along_v;
                let at = |offset: isize| self.samples[(front + offset) as usize];
                let corner = |to_u: isize, to_v: isize| {
                    let (beside, above) = (at(to_u), at(to_v));
                    let hidden = beside & above & Corner::OPAQUE != 0;
                    Corner(
                        at(0)
                            + beside
                            + above
                            + if hidden { Corner::OPAQUE } else { at(to_u + to_v) },
                    )
                };
                let shade @ [a, b, c, d] = [
                    corner(-along_u, -along_v),
                    corner(along_u, -along_v),
                    corner(along_u, along_v),
                    corner(-along_u, along_v),
                ];
                // A stale neighbour does no harm: a seam only counts between two faces.
                let joins_u =
                    (a == b) & (d == c) && self.corners[v][u.wrapping_sub(1) % EDGE] == shade;
                let joins_v =
                    (a == d) & (b == c) && self.corners[v.wrapping_sub(1) % EDGE][u] == shade;
                slice.seams_u[v] |= u32::from(!joins_u) << u;
                slice.seams_v[v] |= u32::from(!joins_v) << u;
                self.corners[v][u] = shade;
            }
        }
    }

    /// The corners of a face in the slice that was shaded last, anticlockwise.
    #[inline]
    pub(super) fn corners(&self, face: Face, [u, v]: [u8; 2]) -> [Corner; 4] {
        wound(face, self.corners[usize::from(v) % EDGE][usize::from(u) % EDGE])
    }
}
