//! Slopes of 45 degrees that lead up the steps of the walk graph.
//!
//! The ground is a height field whose corners are raised by a cell where they touch a step. Cells on
//! one level share their corners, so a ramp has no edge for a body to catch on.

use hashbrown::{HashMap, HashSet};
use tomb_core::{Facing, IVec3, MaterialKind, MoveKind};
use tomb_nav::NavGraph;
use tomb_voxel::ChunkPos;

use crate::blocks::{Blocks, sorted};

/// From a cell to the corners of its floor, anticlockwise seen from above.
pub(crate) const CORNERS: [IVec3; 4] = [IVec3::ZERO, IVec3::Z, IVec3::new(1, 0, 1), IVec3::X];

#[derive(Debug)]
pub(crate) struct Ramps {
    /// Each is named by the cell whose lowest corner it is, before it is raised.
    raised: HashSet<IVec3>,
    /// The cells of ground that have a raised corner.
    by_chunk: HashMap<ChunkPos, Vec<IVec3>>,
}

impl Ramps {
    /// Where a step's end is right over another's, the ground is steeper than 45 degrees, and only
    /// the lower gets a ramp. So a stair wins over the parapet beside it.
    pub(crate) fn at_steps(blocks: &Blocks, graph: &NavGraph) -> Self {
        let moves = graph.walkable_cells().flat_map(|cell| graph.moves_from(cell));
        let mut steps: Vec<_> = moves
            .filter(|step| step.kind == MoveKind::Step && is_ground(blocks, graph, step.from))
            .filter(|step| !blocks.is_furniture(step.to - IVec3::Y))
            .collect();
        steps.sort_by_key(|step| step.from.y);

        let mut raised = HashSet::new();
        for step in steps {
            let ends = edge(step.from, (step.to - step.from).with_y(0));
            let may_rise = |&end: &IVec3| {
                raised.contains(&end)
                    || !raised.contains(&(end - IVec3::Y)) && has_headroom(blocks, graph, end)
            };
            if ends.iter().all(may_rise) {
                raised.extend(ends);
            }
        }
        let around = raised.iter().flat_map(|&corner| CORNERS.map(|offset| corner - offset));
        let mut cells = sorted(around.filter(|&cell| is_ground(blocks, graph, cell)));
        cells.dedup();
        let mut by_chunk = HashMap::<_, Vec<_>>::new();
        for cell in cells {
            by_chunk.entry(blocks.world.chunk_of(cell)).or_default().push(cell);
        }
        Self { raised, by_chunk }
    }

    pub(crate) fn in_chunk(&self, chunk: ChunkPos) -> &[IVec3] {
        self.by_chunk.get(&chunk).map_or(&[], Vec::as_slice)
    }

    /// Which of the [`CORNERS`] of a cell of ground are raised.
    pub(crate) fn corners(&self, cell: IVec3) -> [bool; 4] {
        CORNERS.map(|offset| self.raised.contains(&(cell + offset)))
    }

    /// Whether a cell of ground rises all along one of its sides.
    pub(crate) fn rises(&self, cell: IVec3, way: IVec3) -> bool {
        edge(cell, way).iter().all(|end| self.raised.contains(end))
    }
}

/// The height of the middle of a cell with these corners.
pub(crate) fn middle_height(corners: [bool; 4]) -> f32 {
    f32::from(u8::from(corners.contains(&true)) + u8::from(!corners.contains(&false))) / 2.0
}

/// Whether a body stands there on a block, under water or not.
pub(crate) fn is_ground(blocks: &Blocks, graph: &NavGraph, cell: IVec3) -> bool {
    graph.is_walkable(cell) && blocks.kind_at(cell - IVec3::Y) == MaterialKind::Solid
}

/// The corners at the ends of one side of a cell's floor.
fn edge(cell: IVec3, way: IVec3) -> [IVec3; 2] {
    let first = cell + way.max(IVec3::ZERO);
    [first, first + IVec3::new(way.z, 0, way.x).abs()]
}

/// A capsule of 1.8 m needs 2.05 m over a slope. So it would stick under a lintel two cells high,
/// even at the ramp's foot.
fn has_headroom(blocks: &Blocks, graph: &NavGraph, corner: IVec3) -> bool {
    let is_low = |cell: IVec3| {
        [0, 1, 2].map(|up| blocks.is_open(cell + IVec3::Y * up)) == [true, true, false]
    };
    let around = CORNERS.map(|offset| corner - offset);
    around
        .into_iter()
        .filter(|&cell| is_ground(blocks, graph, cell))
        .all(|cell| !is_low(cell) && Facing::ALL.into_iter().all(|way| !is_low(cell + way.step())))
}
