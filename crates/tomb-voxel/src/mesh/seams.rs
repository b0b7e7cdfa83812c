//! Where a chunk's material changes, so that faces cannot be joined.

use super::slices::{Order, swap_x_and_y};
use crate::chunk::{Chunk, EDGE, NO_CELLS, Rows, layers, layers_mut};

/// For each axis, the cells whose material differs from that of the cell before them. What is
/// marked in an axis's first layer has no meaning.
pub(super) struct Seams {
    x: Rows,
    y: Rows,
    z: Rows,
    /// `y` and `z` again, after [`swap_x_and_y`].
    swapped_y: Rows,
    swapped_z: Rows,
}

impl Seams {
    pub(super) const NONE: Self =
        Self { x: NO_CELLS, y: NO_CELLS, z: NO_CELLS, swapped_y: NO_CELLS, swapped_z: NO_CELLS };

    #[inline(always)]
    pub(super) fn find(&mut self, chunk: &Chunk) {
        for y in 0..EDGE {
            let [mut along_x, mut along_y, mut along_z] = [[0; EDGE]; 3];
            for plane in chunk.index_planes() {
                let (layer, below) = (&layers(plane)[y], &layers(plane)[y.saturating_sub(1)]);
                let mut before = [0; EDGE];
                before[1..].copy_from_slice(&layer[..EDGE - 1]);
                for z in 0..EDGE {
                    along_x[z] |= layer[z] ^ layer[z] << 1;
                    along_y[z] |= layer[z] ^ below[z];
                    along_z[z] |= layer[z] ^ before[z];
                }
            }
            layers_mut(&mut self.x)[y] = along_x;
            layers_mut(&mut self.y)[y] = along_y;
            layers_mut(&mut self.z)[y] = along_z;
            layers_mut(&mut self.swapped_y)[y] = along_y;
            layers_mut(&mut self.swapped_z)[y] = along_z;
        }
        swap_x_and_y(&mut self.swapped_y);
        swap_x_and_y(&mut self.swapped_z);
    }

    /// The seams along u and along v.
    #[inline(always)]
    pub(super) fn in_order(&self, order: Order) -> [&Rows; 2] {
        match order {
            Order::AcrossX => [&self.swapped_y, &self.swapped_z],
            Order::AcrossY => [&self.x, &self.z],
            Order::AcrossZ => [&self.x, &self.y],
        }
    }
}
