//! The parts of the sheets, one by one, for a host that lays them out and letters them itself.

use tomb_core::CellBox;
use tomb_plan::Plan;

use super::{floor_plan, seeds};
use crate::Picture;

/// One storey from above, with north up and a pixel for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FloorPlan {
    /// As on the sheet of [`preview`](crate::preview), such as `floor 0: rings`.
    pub name: String,
    /// The layer that it shows, which is where feet are.
    pub cells: CellBox,
    /// It has no text.
    pub picture: Picture,
}

/// The plan of each storey from the top down, each drawn when it is reached. A level has one, at the
/// height of its first player.
pub fn floor_plans(plan: &Plan) -> impl Iterator<Item = FloorPlan> {
    let zones = plan.zones();
    super::storeys(plan).into_iter().map(move |(name, level, layout)| {
        let maze = layout.map(|floor| floor.grid().cells(floor.grid().squares()).grown([2, 0, 2]));
        let cells = maze.unwrap_or(plan.bounds()).layers(level, level + 1);
        let picture = floor_plan::floor_plan((plan, &zones), cells, level, layout, 1).0;
        FloorPlan { name, cells, picture }
    })
}

/// What each colour of [`floor_plans`] means.
pub fn floor_plan_legend(plan: &Plan) -> Vec<(String, [u8; 3])> {
    floor_plan::legend(plan)
}

/// The monument from outside, as on the sheet of [`preview_seeds`](crate::preview_seeds). A level has none.
pub fn monument_picture(plan: &Plan) -> Option<Picture> {
    (!plan.is_level()).then(|| seeds::outside(plan).0)
}
