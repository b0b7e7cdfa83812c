//! The ground that stays level, for the tomb, the way to it and its setting.

use tomb_core::{CellBox, Facing, IVec3, Stream};

use crate::{
    Plan,
    build::{Draw, Frame, Measure, noise::root},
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
    /// Those of the avenue, the satellite pyramids and the ruins, if there are any.
    pub(super) plots: Option<[CellBox; 3]>,
}

impl Clearing {
    pub(super) fn around(plan: &Plan, frame: Frame) -> Self {
        let door = frame.local(plan.entrance().at);
        let mut tomb = frame.local_cells(plan.bounds()).layers(0, 1);
        // In front there is only the causeway, and that lies on the way.
        tomb.max.z = door.z + 1;
        let tomb = tomb.grown([APRON, 0, APRON]);
        let way = CellBox::sized(door, [1, 1, WAY_LENGTH]).grown([WAY_REACH, 0, 0]);
        let has_setting = plan.settings().desert.monuments && !plan.is_level();
        Self {
            tomb,
            way,
            plots: has_setting.then(|| plots(tomb, way, &mut plan.seed().stream("desert plots"))),
        }
    }

    /// Over all that a plan paints. The way is where players start.
    pub(super) fn of_all(plan: &Plan, frame: Frame) -> Self {
        let start = frame.local(plan.approach().unwrap_or(plan.entrance()).at).with_y(0);
        let way = CellBox::cell(start).widened(WAY_REACH);
        let tomb = frame.local_cells(plan.bounds()).layers(0, 1).widened(APRON);
        Self { tomb, way, plots: None }
    }

    pub(super) fn boxes(&self) -> impl Iterator<Item = CellBox> {
        [self.tomb, self.way].into_iter().chain(self.plots.into_iter().flatten())
    }

    /// How far a column is from the nearest of the clearing's, rounded down.
    pub(super) fn distance_to(&self, column: IVec3) -> i32 {
        let squared = |cells: CellBox| {
            (column - column.clamp(cells.min, cells.max - 1)).with_y(0).length_squared()
        };
        root(self.boxes().map(squared).fold(i32::MAX, i32::min))
    }
}

/// The avenue lines the way. The satellites lie along one flank of the tomb, and the ruins by the other.
fn plots(tomb: CellBox, way: CellBox, stream: &mut Stream) -> [CellBox; 3] {
    let avenue =
        CellBox::new(way.min.with_z(way.min.z + 10), way.max).grown([9, 0, 0]).layers(0, 1);
    let beside = |side: Facing, width: i32, length: i32| {
        let near = CellBox::cell(tomb.side(side).side(Facing::South).min + side.step() * 2);
        near.union(near.moved(side.step() * (width - 1) - IVec3::Z * (length - 1)))
    };
    let side = stream.one_of(&[Facing::West, Facing::East]);
    let ruins = beside(side.opposite(), 23, 41).moved([0, 0, -stream.between(-8, 12)]);
    [avenue, beside(side, 25, tomb.size().z.min(84)), ruins]
}
