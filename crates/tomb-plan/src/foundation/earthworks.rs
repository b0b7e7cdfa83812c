//! The finished height of every column on the site.

use tomb_core::{CellBox, IVec3};

use super::{
    FoundationError, Host, MOST_RELIEF,
    pads::{Column, Pad, REACH, Role, graded},
};

/// Cells of the host's land around the works that a way back may cross. The audit looks no farther.
const VERGE: i32 = 3;

pub(super) struct Earthworks {
    /// All that is built, and a verge.
    pub(super) site: CellBox,
    surveyed: CellBox,
    columns: Vec<Column>,
}

impl Earthworks {
    pub(super) fn grade(pads: &[Pad], host: &Host) -> Result<Self, FoundationError> {
        let floors = pads.iter().fold(CellBox::EMPTY, |all, pad| all.union(pad.columns));
        let surveyed = floors.grown([REACH + VERGE, 0, REACH + VERGE]);
        let (mut built, mut columns) = (floors, Vec::new());
        for at in surveyed.cells() {
            let column = graded(pads, at, host.height(at));
            if column.distance <= REACH + 1 && column.ground.abs() > MOST_RELIEF {
                let (at, base) = (host.surface(at), host.frame.origin.y);
                return Err(FoundationError::GroundOutOfReach { at, base });
            }
            if column.role != Role::Land {
                built = built.union(CellBox::cell(at));
            }
            columns.push(column);
        }
        Ok(Self { site: built.grown([VERGE, 0, VERGE]), surveyed, columns })
    }

    /// Whether any column ends higher or lower than it was.
    pub(super) fn moves_earth(&self) -> bool {
        self.columns.iter().any(|column| column.top != column.ground)
    }

    /// The column must be on the site.
    pub(super) fn column(&self, at: IVec3) -> Column {
        self.columns[self.surveyed.index_of(at).expect("the survey covers the site")]
    }

    /// A column and the eight around it, as far as they are on the site.
    pub(super) fn around(&self, at: IVec3) -> impl Iterator<Item = Column> {
        let cells = CellBox::cell(at).grown([1, 0, 1]).intersection(self.site).cells();
        cells.map(|at| self.column(at))
    }
}
