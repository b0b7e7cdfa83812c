use std::collections::{BTreeMap, BTreeSet, VecDeque};

use tomb_core::{Body, IVec3, Terrain};

/// The cells that a flood came to, the nearest first.
#[derive(Default)]
pub(super) struct Region {
    pub(super) cells: Vec<IVec3>,
    members: BTreeSet<[i32; 3]>,
}

impl Region {
    /// `next` gives the cells that follow a cell, and must keep within the room.
    pub(super) fn flood<I: IntoIterator<Item = IVec3>>(
        starts: impl IntoIterator<Item = IVec3>,
        mut next: impl FnMut(IVec3) -> I,
    ) -> Self {
        let (mut region, mut open) = (Self::default(), VecDeque::from_iter(starts));
        while let Some(cell) = open.pop_front() {
            if region.members.insert(cell.into()) {
                region.cells.push(cell);
                open.extend(next(cell));
            }
        }
        region
    }

    /// Those of `cells` from which a body's safe moves lead, by way of no others, to a goal.
    pub(super) fn leading_to(
        is_goal: impl Fn(IVec3) -> bool,
        cells: &[IVec3],
        body: Body,
        terrain: &impl Terrain,
    ) -> Self {
        let (mut sources, mut arrived) = (BTreeMap::<[i32; 3], Vec<_>>::new(), Vec::new());
        for &cell in cells {
            let moves = body.safe_moves(terrain, cell);
            moves.iter().for_each(|step| sources.entry(step.to.into()).or_default().push(cell));
            if is_goal(cell) || moves.iter().any(|step| is_goal(step.to)) {
                arrived.push(cell);
            }
        }
        Self::flood(arrived, |cell| sources.remove(&cell.to_array()).unwrap_or_default())
    }

    pub(super) fn contains(&self, cell: IVec3) -> bool {
        self.members.contains(&cell.to_array())
    }
}
