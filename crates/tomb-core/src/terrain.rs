use glam::IVec3;

use crate::{CellBox, MaterialKind};

/// A world as the rules see it. Implement it for your own block store, or pass a closure.
pub trait Terrain {
    /// The kind of block in a cell.
    fn kind_at(&self, cell: IVec3) -> MaterialKind;

    /// Replaces `kinds` with the kind of each cell of `region`, in the order of [`CellBox::cells`].
    /// A region of more than [`CellBox::MAX_READ`] cells leaves it empty.
    ///
    /// Spawning and navigation read small boxes. Override this if your store can do better than one
    /// cell at a time.
    fn read(&self, region: CellBox, kinds: &mut Vec<MaterialKind>) {
        kinds.clear();
        if region.volume() <= CellBox::MAX_READ {
            region.cells().for_each(|cell| kinds.push(self.kind_at(cell)));
        }
    }

    /// Replaces `rows` with the cells of `region` that are in the first set, then with those in the
    /// second, and so on. Each set has a word for each of [`CellBox::row_starts`], whose bit `n` is
    /// the cell `n` along x. Cells past the 64th of a row are left out. If more than
    /// [`CellBox::MAX_READ`] remain, there are no rows.
    ///
    /// Navigation reads through this, and this through [`read`](Self::read). Override it if your
    /// store keeps bit masks.
    fn read_rows(&self, region: CellBox, sets: &[KindSet], rows: &mut Vec<u64>) {
        let region = region.intersection(CellBox::sized(region.min, IVec3::MAX.with_x(64)));
        let mut kinds = Vec::new();
        self.read(region, &mut kinds);
        rows.clear();
        for set in sets {
            rows.extend(kinds.chunks(region.size().x.max(1) as usize).map(|row| {
                row.iter().rev().fold(0, |word, &kind| word << 1 | u64::from(set.contains(kind)))
            }));
        }
    }
}

impl<F: Fn(IVec3) -> MaterialKind> Terrain for F {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self(cell)
    }
}

/// Some kinds of block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindSet(u32);

const _: () = assert!(MaterialKind::ALL.len() <= u32::BITS as usize, "each kind needs a bit");

impl KindSet {
    /// The kinds for which `is_in` says yes.
    pub fn matching(is_in: impl Fn(MaterialKind) -> bool) -> Self {
        let kinds = MaterialKind::ALL.iter().filter(|&&kind| is_in(kind));
        Self(kinds.fold(0, |set, &kind| set | 1 << kind as u32))
    }

    /// Whether a kind is one of them.
    #[inline]
    pub const fn contains(self, kind: MaterialKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}
