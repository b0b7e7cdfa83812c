//! The measurements of the vault, which the grotto is shaped around.

use tomb_core::{CellBox, Facing};

use crate::build::{Measure, Site};

/// Cells from the grotto to the inside: the facade, the shell and the lining.
pub(super) const FRONT: i32 = 3;

/// The open space of the vault.
#[derive(Clone, Copy)]
pub(super) struct VaultSite(pub(super) CellBox);

impl VaultSite {
    /// At the far end of the crossing.
    pub(super) fn new(site: &Site, crossing: CellBox) -> Self {
        let stream = &mut site.stream("vault size");
        let [beside, length, height] =
            [(5, 8), (9, 12), (7, 10)].map(|(least, most)| stream.between(least, most));
        let front = crossing.side(Facing::North).moved([0, 0, -FRONT - 1]);
        let aisle = front.union(front.moved([0, 0, 1 - length]));
        Self(aisle.grown([beside, 0, 0]).courses(0, height))
    }

    /// The vault with its lining and the shell around that.
    pub(super) fn shell(self) -> CellBox {
        self.0.grown([2; 3])
    }

    /// Some of the axis, made as wide as the facade.
    pub(super) fn frontage(self, axis: CellBox) -> CellBox {
        axis.grown([axis.min.x - self.0.min.x + 1, 0, 0])
    }
}
