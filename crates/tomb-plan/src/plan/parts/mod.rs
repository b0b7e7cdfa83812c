//! Plans as open structs, and the checks that let them back in without the planner.
//!
//! Saved plans must pass these checks in every later release. So the limits are their own, and not
//! the planner's: they may be loosened, and never tightened.

mod desert;
mod floor;
mod progress;
mod tomb;

use std::fmt;

pub use desert::DesertParts;
pub use floor::FloorParts;
pub use tomb::PlanParts;
use tomb_core::{CellBox, IVec3};

/// The most cells along x and z from the base position to the rim of a desert.
const LAND_REACH: i32 = 1024;

/// Why parts do not make a whole. It displays as `part: cause`, as in `markers[3]: ...`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part}: {cause}")]
pub struct PartsError {
    part: String,
    cause: String,
}

impl PartsError {
    /// The field at fault, with its place in a list, as in `markers[3]`.
    pub fn part(&self) -> &str {
        &self.part
    }
}

/// Passes, or gives a cause.
type Check = Result<(), String>;

fn require(holds: bool, cause: fmt::Arguments) -> Check {
    if holds { Ok(()) } else { Err(cause.to_string()) }
}

fn one(part: &str, check: Check) -> Result<(), PartsError> {
    check.map_err(|cause| PartsError { part: part.to_owned(), cause })
}

/// Checks the length of a list, and then each item.
fn each<T>(
    part: &str,
    items: &[T],
    most: usize,
    mut check: impl FnMut(&T) -> Check,
) -> Result<(), PartsError> {
    let count = items.len();
    one(part, require(count <= most, format_args!("there are {count}; the limit is {most}")))?;
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|cause| PartsError { part: format!("{part}[{index}]"), cause })
    })
}

fn cell_within(cell: IVec3, limit: CellBox) -> Check {
    let CellBox { min, max } = limit;
    require(limit.contains(cell), format_args!("{cell} is outside {min}..{max}"))
}

/// The only empty box that passes is [`CellBox::EMPTY`], since readers compute with the corners.
fn box_within(cells: CellBox, limit: CellBox) -> Check {
    let CellBox { min, max } = cells;
    require(
        cells == CellBox::EMPTY || !cells.is_empty(),
        format_args!("{min}..{max} has no cells"),
    )?;
    require(
        limit.encloses(cells),
        format_args!("{min}..{max} reaches outside {}..{}", limit.min, limit.max),
    )
}

fn holds_base(bounds: CellBox, base: IVec3) -> Check {
    let CellBox { min, max } = bounds;
    require(bounds.contains(base), format_args!("{min}..{max} must hold the base position, {base}"))
}
