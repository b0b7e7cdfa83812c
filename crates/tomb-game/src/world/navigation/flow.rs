//! One walk graph, and the searches of it that its chasers share.

use tomb_core::{Body, CellBox, IVec3, Vec3};
use tomb_nav::{FlowField, NavError, NavGraph, Progress};
use tomb_voxel::World;

/// Metres of walking from which the players can be found.
const CHASE_RANGE: f32 = 64.0;
/// The same for a point.
const POINT_RANGE: f32 = 128.0;

#[derive(Debug)]
pub(crate) struct Routes {
    graph: NavGraph,
    /// Always what the graph and `players` give, or else `is_stale`. So it is no part of the state.
    field: FlowField,
    players: Vec<Vec3>,
    goals: Vec<IVec3>,
    is_stale: bool,
    /// The ways to the point that was last asked for, with its cell and their range, until the graph
    /// changes. A cell's distance does not depend on the range, so this is no part of the state either.
    to_point: FlowField,
    point: Option<(IVec3, f32)>,
}

impl Routes {
    pub(super) fn new(body: Body, origin: IVec3, bounds: CellBox) -> Result<Self, NavError> {
        // A host sees only the standard body's graphs.
        let graph = match body == Body::STANDARD {
            true => NavGraph::new(body, origin, bounds)?,
            false => NavGraph::without_paths(body, origin, bounds)?,
        };
        let (field, players, goals, to_point, point) = Default::default();
        Ok(Self { graph, field, players, goals, is_stale: true, to_point, point })
    }

    pub(crate) fn graph(&self) -> &NavGraph {
        &self.graph
    }

    pub(super) fn changed(&mut self, cells: CellBox) {
        self.graph.changed(cells);
    }

    pub(super) fn bake(&mut self, world: &World, budget: u32) -> Progress {
        if !self.graph.progress().is_done() {
            (self.is_stale, self.point) = (true, None);
        }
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

    /// The ways to a point, from at least as far as a cell if that has one.
    pub(crate) fn between(&mut self, from: IVec3, point: Vec3) -> (&NavGraph, &FlowField) {
        let (graph, field) = (&self.graph, &mut self.to_point);
        let Some(goal) = goal_by(graph, point) else {
            field.build(graph, &[], 0.0);
            self.point = None;
            return (graph, field);
        };
        let mut range = self.point.filter(|point| point.0 == goal).map_or(0.0, |point| point.1);
        while range == 0.0 || field.distance(from).is_none() && range < POINT_RANGE {
            let direct = (goal - from).abs().element_sum() as f32 + 4.0;
            range = (2.0 * range).max(direct).min(POINT_RANGE);
            field.build(graph, &[goal], range);
        }
        self.point = Some((goal, range));
        (graph, field)
    }
}

/// A player may be in the middle of a jump, on the very edge of a block, or where the body is too
/// large to go.
fn goal_by(graph: &NavGraph, feet: Vec3) -> Option<IVec3> {
    let mut below = (0..3).map(|down| graph.cell_at(feet) - IVec3::Y * down);
    let reach = 1.0 + graph.body().cells().x as f32;
    below.find(|&cell| graph.is_walkable(cell)).or_else(|| graph.nearest_walkable(feet, reach))
}
