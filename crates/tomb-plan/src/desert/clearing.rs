//! The ground that stays level, for the tomb and for the way to it.

use tomb_core::{CellBox, IVec3};

use crate::{
    Plan,
    build::{Frame, Measure},
};

/// Cells of level sand around the tomb.
const APRON: i32 = 4;
/// Cells from the entrance to the far end of the way. Players start 40 out.
const WAY_LENGTH: i32 = 46;
/// Cells to each side of the way's middle: past the obelisks of the causeway.
const WAY_REACH: i32 = 13;

/// Columns in the desert's own frame, at layer 0.
pub(super) struct Clearing {
    /// Over all of the tomb, whose river can reach past the base.
    pub(super) tomb: CellBox,
    pub(super) way: CellBox,
}

impl Clearing {
    pub(super) fn around(plan: &Plan, frame: Frame) -> Self {
        let door = frame.local(plan.entrance().at);
        let mut tomb = frame.local_cells(plan.bounds()).layers(0, 1);
        // In front there is only the causeway, and that lies on the way.
        tomb.max.z = door.z + 1;
        Self {
            tomb: tomb.grown([APRON, 0, APRON]),
            way: CellBox::sized(door, [1, 1, WAY_LENGTH]).grown([WAY_REACH, 0, 0]),
        }
    }

    pub(super) fn boxes(&self) -> [CellBox; 2] {
        [self.tomb, self.way]
    }

    /// How far a column is from the nearest of the clearing's, rounded down.
    pub(super) fn distance_to(&self, column: IVec3) -> i32 {
        self.tomb.distance_to(column).min(self.way.distance_to(column))
    }
}
