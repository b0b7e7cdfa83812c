use tomb_core::{CellBox, IVec3};

use crate::{ChunkPos, World};

/// A part of the world that a [`Streamer`](crate::Streamer) should have ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    centre: IVec3,
    radius: i32,
    within: CellBox,
}

impl Focus {
    /// The largest radius, in cells. A larger one is cut to this.
    pub const MAX_RADIUS: u32 = 2048;

    /// The chunks that come within `radius` cells of a cell.
    pub fn around(cell: impl Into<IVec3>, radius: u32) -> Self {
        let radius = radius.min(Self::MAX_RADIUS) as i32;
        Self { centre: cell.into(), radius, within: CellBox::SPACE }
    }

    /// The chunks that meet a box, from its middle outward.
    pub fn on(cells: CellBox) -> Self {
        Self::around(cells.centre(), Self::MAX_RADIUS).within(cells)
    }

    /// Only those of the chunks that meet this box.
    #[must_use]
    pub fn within(self, cells: CellBox) -> Self {
        Self { within: self.within.intersection(cells), ..self }
    }

    /// The same, reaching further by this many chunks in every direction, diagonals included.
    pub(super) fn widened(self, chunks: i32) -> Self {
        let margin = chunks * ChunkPos::SIZE;
        Self { radius: self.radius + 2 * margin, within: self.within.grown([margin; 3]), ..self }
    }

    pub(super) fn distance_squared(self, cells: CellBox) -> u64 {
        let nearest = self.centre.clamp(cells.min, cells.max - 1);
        let gaps = [0, 1, 2].map(|axis| u64::from(nearest[axis].abs_diff(self.centre[axis])));
        gaps.iter().fold(0, |sum, gap| sum.saturating_add(gap * gap))
    }

    pub(super) fn reaches(self, cells: CellBox) -> bool {
        cells.meets(self.within) && self.distance_squared(cells) <= (self.radius as u64).pow(2)
    }

    /// Those of its chunks that meet `cells`.
    pub(super) fn chunks(self, world: &World, cells: CellBox) -> impl Iterator<Item = ChunkPos> {
        let cube = CellBox::cell(self.centre).grown([self.radius; 3]);
        let [own, asked] = [cube.intersection(self.within).intersection(world.bounds()), cells]
            .map(|cells| ChunkPos::range(world.relative(cells)));
        let chunks =
            own.intersection(asked).cells().map(|at| ChunkPos::holding(at * ChunkPos::SIZE));
        chunks.filter(move |&chunk| self.reaches(world.cells_of(chunk)))
    }
}
