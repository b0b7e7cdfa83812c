//! Which faces of a chunk show, as bit masks.

use super::slices::{Order, occupied, swap_x_and_y};
use crate::{
    Face,
    chunk::{EDGE, Layer, NO_CELLS, Rows, layers, layers_mut, zip_rows},
};

/// The blocks of one pass: all opaque ones, or those of one translucent material.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    pub(super) own: &'a Rows,
    /// A bit for each layer that may have some.
    pub(super) layers: u32,
    /// The cells that hide their faces.
    pub(super) hiding: &'a Rows,
    /// The same in the next chunk, on the side that is being looked at.
    pub(super) beyond: &'a Rows,
}

/// The faces that show in one direction.
pub(super) struct Faces {
    /// In the [`Order`] of that direction.
    pub(super) rows: Rows,
    /// For each slice, a bit for each of its rows that has a face.
    pub(super) occupied: Layer,
}

impl Faces {
    pub(super) const NONE: Self = Self { rows: NO_CELLS, occupied: [0; EDGE] };

    /// Finds the faces, and returns whether there are any.
    #[inline(always)]
    pub(super) fn find(&mut self, face: Face, blocks: Blocks) -> bool {
        let mut any = [0; EDGE];
        for (y, layer) in layers_mut(&mut self.rows).iter_mut().enumerate() {
            if blocks.layers >> y & 1 == 1 {
                *layer = blocks.showing(face, y);
                any = zip_rows(&any, layer, |any, row| any | if row == 0 { 0 } else { 1 << y });
            } else {
                layer.fill(0);
            }
        }
        if occupied(&any) == 0 {
            return false;
        }
        match Order::of(face) {
            Order::AcrossZ => self.occupied = any,
            order => {
                if order == Order::AcrossX {
                    swap_x_and_y(&mut self.rows);
                }
                for (rows, slice) in self.occupied.iter_mut().zip(layers(&self.rows)) {
                    *rows = occupied(slice);
                }
            }
        }
        true
    }
}

impl Blocks<'_> {
    /// The cells of a layer whose `face` is not hidden.
    #[inline(always)]
    fn showing(self, face: Face, y: usize) -> Layer {
        const LAST: usize = EDGE - 1;
        let [own, hiding, beyond] = [layers(self.own), layers(self.hiding), layers(self.beyond)];
        let (beside, next) = (&hiding[y], &beyond[y]);
        let mut cover = [0; EDGE];
        match face {
            Face::West => cover = zip_rows(beside, next, |row, next| row << 1 | next >> LAST),
            Face::East => cover = zip_rows(beside, next, |row, next| row >> 1 | next << LAST),
            Face::Down => cover = *if y == 0 { &beyond[LAST] } else { &hiding[y - 1] },
            Face::Up => cover = *if y == LAST { &beyond[0] } else { &hiding[y + 1] },
            Face::North => {
                cover[0] = next[LAST];
                cover[1..].copy_from_slice(&beside[..LAST]);
            }
            Face::South => {
                cover[..LAST].copy_from_slice(&beside[1..]);
                cover[LAST] = next[0];
            }
        }
        zip_rows(&own[y], &cover, |own, cover| own & !cover)
    }
}
