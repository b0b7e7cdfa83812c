use tomb_core::{CellBox, IVec3};

pub(crate) const AXES: [IVec3; 6] =
    [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y, IVec3::Y];

/// A set of the cells in a box, one bit each.
pub(crate) struct Cells {
    region: CellBox,
    words: Vec<u64>,
}

impl Cells {
    pub(crate) fn new(region: CellBox) -> Self {
        Self { region, words: vec![0; region.volume().div_ceil(64) as usize] }
    }

    /// All that can be got to from `starts`. `spread` visits the cells that follow a cell.
    pub(crate) fn flood(
        region: CellBox,
        starts: impl IntoIterator<Item = IVec3>,
        mut spread: impl FnMut(IVec3, &mut Flood),
    ) -> Self {
        let mut flood = Flood { cells: Self::new(region), open: Vec::new() };
        starts.into_iter().for_each(|start| flood.visit(start));
        while let Some(cell) = flood.open.pop() {
            spread(cell, &mut flood);
        }
        flood.cells
    }

    #[inline]
    pub(crate) fn contains(&self, cell: IVec3) -> bool {
        self.region.index_of(cell).is_some_and(|bit| self.words[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// Returns whether the cell is new, and in the box.
    #[inline]
    pub(crate) fn insert(&mut self, cell: IVec3) -> bool {
        self.region.index_of(cell).is_some_and(|bit| {
            let (word, mask) = (&mut self.words[bit / 64], 1 << (bit % 64));
            std::mem::replace(word, *word | mask) & mask == 0
        })
    }
}

pub(crate) struct Flood {
    cells: Cells,
    open: Vec<IVec3>,
}

impl Flood {
    #[inline]
    pub(crate) fn visit(&mut self, cell: IVec3) {
        if self.cells.insert(cell) {
            self.open.push(cell);
        }
    }
}
