//! Quarter turns, for the tomb, the desert, its tiles and its props.

use tomb_core::{CellBox, Facing, IVec3, Marker, glam::ivec3};

/// Carries a thing that is drawn around zero, facing south, to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) origin: IVec3,
    /// Quarter turns clockwise about the origin.
    pub(crate) quarters: u8,
}

impl Frame {
    pub(crate) fn new(origin: IVec3, facing: Facing) -> Self {
        Self { origin, quarters: facing.opposite() as u8 }
    }

    pub(crate) fn cell(self, local: IVec3) -> IVec3 {
        self.origin.saturating_add(turned(local, self.quarters))
    }

    /// Undoes [`cell`](Self::cell).
    pub(crate) fn local(self, cell: IVec3) -> IVec3 {
        turned(cell - self.origin, 4 - self.quarters)
    }

    pub(crate) fn cells(self, local: CellBox) -> CellBox {
        if local.is_empty() {
            return CellBox::EMPTY;
        }
        spanning([local.min, local.max - 1].map(|corner| self.cell(corner)))
    }

    /// Undoes [`cells`](Self::cells).
    pub(crate) fn local_cells(self, cells: CellBox) -> CellBox {
        spanning([cells.min, cells.max - 1].map(|corner| self.local(corner)))
    }

    /// `inner` first, and then this.
    pub(crate) fn around(self, inner: Self) -> Self {
        Self { origin: self.cell(inner.origin), quarters: (self.quarters + inner.quarters) % 4 }
    }

    pub(crate) fn facing(self, local: Facing) -> Facing {
        local.turned(self.quarters)
    }

    pub(crate) fn marker(self, local: Marker) -> Marker {
        Marker::new(local.kind, self.cell(local.at), self.facing(local.facing), local.floor)
    }
}

fn turned(at: IVec3, quarters: u8) -> IVec3 {
    match quarters % 4 {
        0 => at,
        1 => ivec3(-at.z, at.y, at.x),
        2 => ivec3(-at.x, at.y, -at.z),
        _ => ivec3(at.z, at.y, -at.x),
    }
}

fn spanning([a, b]: [IVec3; 2]) -> CellBox {
    CellBox::new(a.min(b), a.max(b).saturating_add(IVec3::ONE))
}

/// The facing nearest to a direction; north if it has none.
pub(crate) fn along(way: IVec3) -> Facing {
    Facing::ALL.into_iter().min_by_key(|facing| -facing.step().dot(way)).unwrap_or(Facing::North)
}
