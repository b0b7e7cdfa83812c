//! The walk graph, and the one search that all chasers share.

use tomb_core::{Body, CellBox, IVec3, MarkerKind, Vec3};
use tomb_nav::{FlowField, NavGraph, Progress};
use tomb_plan::{Desert, Plan};
use tomb_voxel::{World, WorldEvent};

use crate::{GameError, limits::markers_near};

/// Metres of walking from which the players can be found.
const CHASE_RANGE: f32 = 64.0;
/// A tomb with more cells than this gets a walk graph of just the land around it.
const MOST_NAVIGATED: u64 = 1 << 25;

#[derive(Debug)]
pub(crate) struct Navigation {
    graph: NavGraph,
    /// Always what the graph and `goals` give, or else `is_stale`. So it is no part of the state.
    field: FlowField,
    goals: Vec<IVec3>,
    is_stale: bool,
}

impl Navigation {
    pub(crate) fn over(plan: &Plan, desert: Option<&Desert>) -> Result<Self, GameError> {
        let origin = plan.settings().monument.base_position;
        let graph = NavGraph::without_paths(Body::STANDARD, origin, navigated(plan, desert))?;
        Ok(Self { graph, field: FlowField::new(), goals: Vec::new(), is_stale: true })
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

    /// Repairs all at once. A graph that lagged behind the blocks could not be rebuilt from a save.
    pub(crate) fn follow_edits(&mut self, world: &World) {
        for event in world.events() {
            if let WorldEvent::ChunkChanged { cells, .. } = *event {
                self.changed(cells);
            }
        }
        self.bake(world, u32::MAX);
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

/// The cells that chasers can find their way in.
fn navigated(plan: &Plan, desert: Option<&Desert>) -> CellBox {
    let (ground, bounds) = (plan.settings().monument.base_position.y, plan.bounds());
    let portals = markers_near(plan, MarkerKind::Portal).map(|portal| CellBox::cell(portal.at));
    let built = portals.fold(bounds, CellBox::union).grown([24, 0, 24]);
    let land = desert.map_or(built.layers(ground - 8, ground + 8), Desert::bounds);
    if plan.is_level() || bounds.volume() <= MOST_NAVIGATED {
        land.union(built.layers(bounds.min.y, built.max.y + 2))
    } else {
        land
    }
}
