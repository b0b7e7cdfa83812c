//! One walk graph, and the one search of it that all its chasers share.

use tomb_core::{Body, CellBox, IVec3, Vec3};
use tomb_nav::{FlowField, NavError, NavGraph, Progress};
use tomb_voxel::World;

/// Metres of walking from which the players can be found.
const CHASE_RANGE: f32 = 64.0;

#[derive(Debug)]
pub(crate) struct Routes {
    graph: NavGraph,
    /// Always what the graph and `players` give, or else `is_stale`. So it is no part of the state.
    field: FlowField,
    players: Vec<Vec3>,
    goals: Vec<IVec3>,
    is_stale: bool,
}

impl Routes {
    pub(super) fn new(body: Body, origin: IVec3, bounds: CellBox) -> Result<Self, NavError> {
        // A host sees only the standard body's graphs.
        let graph = match body == Body::STANDARD {
            true => NavGraph::new(body, origin, bounds)?,
            false => NavGraph::without_paths(body, origin, bounds)?,
        };
        let (players, goals) = (Vec::new(), Vec::new());
        Ok(Self { graph, field: FlowField::new(), players, goals, is_stale: true })
    }

    pub(crate) fn graph(&self) -> &NavGraph {
        &self.graph
    }

    pub(super) fn changed(&mut self, cells: CellBox) {
        self.graph.changed(cells);
    }

    pub(super) fn bake(&mut self, world: &World, budget: u32) -> Progress {
        self.is_stale |= !self.graph.progress().is_done();
        self.graph.bake(world, budget)
    }

    pub(crate) fn to(&mut self, players: &[Vec3]) -> (&NavGraph, &FlowField) {
        let graph = &self.graph;
        if self.is_stale || self.players != players {
            players.clone_into(&mut self.players);
            let goals = players.iter().filter_map(|&feet| goal_by(graph, feet));
            if std::mem::take(&mut self.is_stale) || !goals.clone().eq(self.goals.iter().copied()) {
                self.goals.clear();
                self.goals.extend(goals);
                self.field.build(graph, &self.goals, CHASE_RANGE);
            }
        }
        (graph, &self.field)
    }
}

/// A player may be in the middle of a jump, on the very edge of a block, or where the body is too
/// large to go.
fn goal_by(graph: &NavGraph, feet: Vec3) -> Option<IVec3> {
    let mut below = (0..3).map(|down| graph.cell_at(feet) - IVec3::Y * down);
    let reach = 1.0 + graph.body().cells().x as f32;
    below.find(|&cell| graph.is_walkable(cell)).or_else(|| graph.nearest_walkable(feet, reach))
}
