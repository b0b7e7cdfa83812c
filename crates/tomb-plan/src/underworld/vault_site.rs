//! The measurements of the vault, which the grotto is shaped around.

use tomb_core::{CellBox, Facing};

use crate::build::Measure;

const WIDTH: i32 = 13;
pub(super) const LENGTH: i32 = 11;
pub(super) const HEIGHT: i32 = 7;
/// Cells from the grotto to the inside: the facade, the shell and the lining.
pub(super) const FRONT: i32 = 3;
pub(super) const SIDES: [Facing; 2] = [Facing::West, Facing::East];

/// The floor cells inside the vault that `crossing` leads to.
pub(super) fn footprint(crossing: CellBox) -> CellBox {
    let front = crossing.min.z - FRONT;
    let aisle = CellBox::new(crossing.min.with_z(front - LENGTH), crossing.max.with_z(front));
    aisle.grown([(WIDTH + 1 - crossing.size().x) / 2, 0, 0])
}

/// The vault with its lining and the shell around that.
pub(super) fn shell(crossing: CellBox) -> CellBox {
    footprint(crossing).courses(0, HEIGHT).grown([2; 3])
}

/// The crossing, made as wide as the vault's facade.
pub(super) fn frontage(crossing: CellBox) -> CellBox {
    crossing.grown([crossing.min.x - footprint(crossing).min.x + 1, 0, 0])
}
