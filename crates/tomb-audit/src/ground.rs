//! The host's ground, which untouched cells stand for.

use std::fmt;

use tomb_core::{Body, CellBox, Facing, IVec3};

use crate::Voxels;

/// Cells of open land around the voxels, and of air over them: enough to leap off any edge.
const MARGIN: i32 = 4;
/// Cells from the voxels that the body may start.
const FARTHEST_START: i32 = 32;

/// The first layer above the host's ground. Untouched cells count as rock below it, and as air from
/// it up. An `i32` converts to level ground.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Ground<'a> {
    /// The same everywhere.
    Level(i32),
    /// Given for each x and z. It is asked once about each column in and near the voxels. Heights
    /// more than 1,000 from the voxels' middle count as that far.
    Heights(&'a dyn Fn(i32, i32) -> i32),
}

impl From<i32> for Ground<'_> {
    fn from(level: i32) -> Self {
        Self::Level(level)
    }
}

impl fmt::Debug for Ground<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => f.debug_tuple("Level").field(level).finish(),
            Self::Heights(_) => f.debug_tuple("Heights").finish_non_exhaustive(),
        }
    }
}

/// The ground under and around some voxels.
pub(crate) struct Land {
    /// All that a body may go through.
    pub(crate) region: CellBox,
    /// The one height of level ground.
    pub(crate) level: Option<i32>,
    /// The region's columns, at layer 0, and the height of each unless they are level.
    columns: CellBox,
    heights: Vec<i32>,
}

impl Land {
    pub(crate) fn around(voxels: &Voxels, ground: Ground, start: Option<IVec3>) -> Self {
        let bounds = voxels.bounds().union(CellBox::cell(voxels.bounds().min));
        let start = start.filter(|&start| bounds.grown([FARTHEST_START; 3]).contains(start));
        let bounds = start.map_or(bounds, |start| bounds.union(CellBox::cell(start)));
        let region = bounds.grown([MARGIN; 3]);
        let columns = region.layers(0, 1);
        let height_at = match ground {
            Ground::Heights(height_at) => height_at,
            Ground::Level(level) => {
                return Self { region, level: Some(level), columns, heights: Vec::new() };
            }
        };
        let (middle, reach) = (bounds.centre().y, Voxels::MAX_SIZE / 2);
        let height = |at: IVec3| height_at(at.x, at.z).clamp(middle - reach, middle + reach);
        let heights: Vec<_> = columns.cells().map(height).collect();
        let around = |&height: &i32| region.layers(height - MARGIN, height + MARGIN);
        let region = heights.iter().map(around).fold(region, CellBox::union);
        Self { region, level: None, columns, heights }
    }

    /// Past the region, the ground goes on as it is at the edge.
    #[inline]
    pub(crate) fn height(&self, cell: IVec3) -> i32 {
        self.level.unwrap_or_else(|| {
            let nearest = cell.clamp(self.columns.min, self.columns.max - 1);
            self.columns.index_of(nearest).map_or(0, |index| self.heights[index])
        })
    }

    /// The cell that a body stands in, in the column of `cell`.
    pub(crate) fn surface(&self, cell: IVec3) -> IVec3 {
        cell.with_y(self.height(cell))
    }

    /// Where a body stands as it leaves the region for the rest of the host's world.
    pub(crate) fn rim(&self) -> impl Iterator<Item = IVec3> {
        let inner = self.columns.grown([-1, 0, -1]);
        self.columns.cells().filter(move |&at| !inner.contains(at)).map(|at| self.surface(at))
    }

    /// Says whether a body could walk, step and drop from a cell's column to that of any goal, if
    /// there were no tomb.
    pub(crate) fn leading_to<I: Iterator<Item = IVec3>>(
        &self,
        goals: I,
        drop: u16,
    ) -> impl Fn(IVec3) -> bool + use<I> {
        let (columns, falls) = (self.columns, -i32::from(Body::STANDARD.step)..=i32::from(drop));
        let place_of = move |cell: IVec3| columns.index_of(cell.with_y(0));
        let (mut leads, mut open) = (vec![false; columns.volume() as usize], Vec::from_iter(goals));
        while let Some(to) = open.pop() {
            if let Some(place) = place_of(to).filter(|&place| !leads[place]) {
                leads[place] = true;
                let beside = Facing::ALL.map(|way| to + way.step()).into_iter();
                open.extend(
                    beside.filter(|&from| falls.contains(&(self.height(from) - self.height(to)))),
                );
            }
        }
        move |cell| place_of(cell).is_some_and(|place| leads[place])
    }
}
