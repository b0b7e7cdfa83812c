//! The level floors of the works, and the walls that hold the ground back from them.

use tomb_core::{CellBox, IVec3, Stroke};

use super::{Host, MOST_RELIEF};
use crate::Plan;

/// Cells of pavement around the tomb, by which a body that falls from any side gets to the stair.
const APRON: i32 = 3;
/// Layers from one ledge of a wall to the next: a fall that never kills, even from a parapet.
const TIER: i32 = 6;
/// Cells from one buttress to the next, and across each.
const BAY: i32 = 8;
const BUTTRESS: i32 = 2;
/// Cells from a floor to the foot of the tallest wall.
pub(super) const REACH: i32 = MOST_RELIEF / TIER + 3;

/// What a column becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It stays as high as it was.
    Land,
    Terrace,
    Stair,
    /// A ledge of the plinth, or of the wall of a cutting.
    Ledge,
    Parapet,
    Buttress,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The first layer above the host's ground, and above the finished works.
    pub(super) ground: i32,
    pub(super) top: i32,
    pub(super) role: Role,
    /// Cells to the nearest floor.
    pub(super) distance: i32,
}

/// A rectangle of level floor: the terrace, the forecourt, or one step.
#[derive(Clone, Copy)]
pub(super) struct Pad {
    pub(super) columns: CellBox,
    pub(super) level: i32,
    pub(super) role: Role,
}

impl Pad {
    /// The least height of a column that lies `offset` outside, if the floor is to be held up.
    fn plinth(&self, at: IVec3, offset: IVec3, ground: i32) -> (i32, Role) {
        let along = if offset.x == 0 { at.x } else { at.z };
        let is_buttress = self.role == Role::Terrace
            && offset.x.min(offset.z) == 0
            && offset.max_element() > 1
            && (along + BUTTRESS / 2).rem_euclid(BAY) < BUTTRESS;
        let out = offset.max_element() - i32::from(is_buttress);
        let (top, role) = match out {
            1 if ground < self.level - 1 => (self.level + 1, Role::Parapet),
            1 => (i32::MIN, Role::Land),
            // Ledges keep to the same layers all round, so those of a stair run into the terrace's.
            _ => (((self.level - 1).div_euclid(TIER) + 2 - out) * TIER, Role::Ledge),
        };
        (top, if is_buttress { Role::Buttress } else { role })
    }

    /// The greatest height of a column that lies `out` cells outside.
    fn cutting(&self, out: i32) -> i32 {
        (self.level.div_euclid(TIER) + out) * TIER
    }
}

/// The ground of a column, raised or cut no more than these floors need.
pub(super) fn graded(pads: &[Pad], at: IVec3, ground: i32) -> Column {
    let (mut least, mut most, mut distance) = ((i32::MIN, Role::Land), i32::MAX, i32::MAX);
    for pad in pads {
        let offset = (at - at.clamp(pad.columns.min, pad.columns.max - 1)).abs();
        let out = offset.max_element();
        distance = distance.min(out);
        if out == 0 {
            return Column { ground, top: pad.level, role: pad.role, distance };
        } else if out <= REACH {
            least = std::cmp::max_by_key(pad.plinth(at, offset, ground), least, |plinth| plinth.0);
            most = most.min(pad.cutting(out));
        }
    }
    let (top, role) = match ground.min(most) {
        cut if cut < least.0 => least,
        cut if cut < ground => (cut, Role::Ledge),
        _ => (ground, Role::Land),
    };
    Column { ground, top, role, distance }
}

/// The floors at the level of the base.
pub(super) struct Precinct {
    pub(super) terrace: CellBox,
    /// Around the causeway, and then a landing from which a stair can lead three ways.
    pub(super) forecourt: CellBox,
    /// The square of that landing that is in line with the door, as wide as the causeway.
    pub(super) landing: CellBox,
}

impl Precinct {
    pub(super) fn around(plan: &Plan, host: &Host) -> Self {
        let local = |cells: CellBox| host.frame.local_cells(cells);
        let columns = |cells: CellBox| cells.layers(0, 1);
        let door = columns(local(CellBox::cell(plan.entrance().at)));
        let (mut terrace, mut forecourt) = (door, door);
        let painted = plan.blueprint().strokes().iter().filter(|stroke| !stroke.bounds.is_empty());
        for cells in painted.map(|Stroke { bounds, .. }| local(*bounds)) {
            let (mut behind, mut before) = (columns(cells), columns(cells));
            (behind.max.z, before.min.z) =
                (cells.max.z.min(door.max.z), cells.min.z.max(door.max.z));
            if cells.max.y >= 0 {
                (terrace, forecourt) = (terrace.union(behind), forecourt.union(before));
            }
        }
        // The river can reach past the base, and needs a terrace over it only if it would show.
        if !plan.parts().depths.is_empty() {
            let depths = local(plan.parts().depths);
            let over = columns(depths).grown([1, 0, 1]).cells();
            if over.filter(|&at| !terrace.contains(at)).any(|at| host.height(at) <= depths.max.y) {
                terrace = terrace.union(columns(depths));
            }
        }

        let width = plan.settings().maze.corridor_width as i32 + 4;
        let landing =
            CellBox::sized([door.min.x - width / 2, 0, forecourt.max.z], [width, 1, width]);
        Self {
            terrace: terrace.grown([APRON, 0, APRON]),
            forecourt: forecourt.grown([APRON, 0, 0]).union(landing),
            landing,
        }
    }

    pub(super) fn pads(&self) -> [Pad; 2] {
        [self.terrace, self.forecourt].map(|columns| Pad { columns, level: 0, role: Role::Terrace })
    }
}
