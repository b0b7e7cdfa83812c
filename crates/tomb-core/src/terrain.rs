use glam::IVec3;

use crate::{CellBox, MaterialKind};

/// A world as the rules see it. Implement it for your own block store, or pass a closure.
pub trait Terrain {
    /// The kind of block in a cell.
    fn kind_at(&self, cell: IVec3) -> MaterialKind;

    /// Replaces `kinds` with the kind of each cell of `region`, in the order of [`CellBox::cells`].
    ///
    /// Navigation reads through this, in small boxes. Override it if your store can do better than
    /// one cell at a time.
    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        region.cells().for_each(|cell| kinds.push(self.kind_at(cell)));
    }
}

impl<F: Fn(IVec3) -> MaterialKind> Terrain for F {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self(cell)
    }
}
