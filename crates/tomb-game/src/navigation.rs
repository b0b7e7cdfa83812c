//! The walk graph, and the one search that all chasers share.

use tomb_core::{Body, CellBox, IVec3, Vec3};
use tomb_nav::{FlowField, NavGraph, Progress};
use tomb_voxel::{World, WorldEvent};

/// Metres of walking from which the players can be found.
const CHASE_RANGE: f32 = 64.0;
/// Chunks of the graph that one step repairs.
const REPAIR_BUDGET: u32 = 4;

#[derive(Debug)]
pub(crate) struct Navigation {
    graph: NavGraph,
    /// Always what the graph and `goals` give, or else `is_stale`. So it is no part of the state.
    field: FlowField,
    goals: Vec<IVec3>,
    is_stale: bool,
}

impl Navigation {
    pub(crate) fn new(origin: IVec3, bounds: CellBox) -> Self {
        let graph = NavGraph::without_paths(Body::STANDARD, origin, bounds);
        let graph = graph.expect("the largest desert and the largest level are within its limits");
        Self { graph, field: FlowField::new(), goals: Vec::new(), is_stale: true }
    }

    pub(crate) fn graph(&self) -> &NavGraph {
        &self.graph
    }

    pub(crate) fn changed(&mut self, cells: CellBox) {
        self.graph.changed(cells);
    }

    pub(crate) fn bake(&mut self, world: &World, budget: u32) -> Progress {
        self.is_stale |= !self.graph.progress().is_done();
        self.graph.bake(world, budget)
    }

    pub(crate) fn follow_edits(&mut self, world: &World) {
        for event in world.events() {
            if let WorldEvent::ChunkChanged { cells, .. } = *event {
                self.changed(cells);
            }
        }
        self.bake(world, REPAIR_BUDGET);
    }

    pub(crate) fn ways_to(&mut self, players: &[Vec3]) -> (&NavGraph, &FlowField) {
        let graph = &self.graph;
        // A player may be in the middle of a jump, or stand on the very edge of a block.
        let goals = players.iter().filter_map(|&feet| {
            let mut below = (0..3).map(|down| graph.cell_at(feet) - IVec3::Y * down);
            below
                .find(|&cell| graph.is_walkable(cell))
                .or_else(|| graph.nearest_walkable(feet, 2.0))
        });
        if std::mem::take(&mut self.is_stale) || !goals.clone().eq(self.goals.iter().copied()) {
            self.goals.clear();
            self.goals.extend(goals);
            self.field.build(graph, &self.goals, CHASE_RANGE);
        }
        (graph, &self.field)
    }
}
