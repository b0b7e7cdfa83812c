//! A* over the gates. The way through each region is then read from its chunk's table.

mod backward;
mod frontier;

use backward::Backward;
use frontier::{BUCKET, Frontier, Visit, VisitId};
use tomb_core::{IVec3, Move};

use crate::{
    NavGraph, Outcome, Path,
    chunk::estimate,
    distances::{FAR, LANES, Lanes, descend, spread},
    gates::{Area, GateId, Onward},
};

/// One turn in this many goes to the flood back from the goal.
const BACKWARD_EVERY: u32 = 32;

/// Finds paths. Keep one and reuse it: it holds the working memory.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    frontier: Frontier,
    backward: Backward,
    /// For the goal's chunk. Only the first lane is used.
    to_goal: Vec<Lanes>,
    gates: Vec<GateId>,
}

impl Pathfinder {
    /// A pathfinder with its own working memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a way between two cells where the body has a footing, and smooths it.
    ///
    /// `budget` is the most exits of chunks to look at. A way through the whole default tomb needs a
    /// few thousand.
    pub fn find(
        &mut self,
        graph: &NavGraph,
        from: impl Into<IVec3>,
        to: impl Into<IVec3>,
        budget: u32,
    ) -> Path {
        let (outcome, moves, work) = self.search(graph, from.into(), to.into(), budget);
        Path::smoothed(graph, outcome, moves, work)
    }

    /// Like [`find`](Self::find), with a waypoint for every move. Smoothing a long path takes longer
    /// than finding it, so use this for a body that goes cell by cell, or to learn a path's cost.
    pub fn find_unsmoothed(
        &mut self,
        graph: &NavGraph,
        from: impl Into<IVec3>,
        to: impl Into<IVec3>,
        budget: u32,
    ) -> Path {
        let (outcome, moves, work) = self.search(graph, from.into(), to.into(), budget);
        Path::unsmoothed(graph, outcome, moves, work)
    }

    fn search(
        &mut self,
        graph: &NavGraph,
        start: IVec3,
        goal: IVec3,
        budget: u32,
    ) -> (Outcome, Vec<Move>, u32) {
        let nothing = |outcome, work| (outcome, Vec::new(), work);
        let Some((slot, chunk, node)) = graph.locate(start) else {
            return nothing(Outcome::StartNotWalkable, 0);
        };
        let is_pending = graph.slot_of(goal).is_some_and(|it| graph.slots[it.index()].is_queued);
        if !is_pending && !graph.is_walkable(goal) {
            return nothing(Outcome::GoalNotWalkable, 0);
        }
        if !graph.has_paths {
            return nothing(Outcome::Partial, 0);
        }

        let (start_area, goal_area) = ((slot, chunk.regions.of(node)), self.aim_at(graph, goal));
        let total = estimate(start, goal);
        let first = Visit { gate: None, cell: start, cost: 0, total, before: None };
        self.frontier.begin(graph.gates.id_count(), total);
        for onward in graph.onward_from(slot, chunk, node, None) {
            self.go_through(graph, (None, first), onward, goal);
        }
        if goal_area == Some(start_area) {
            self.finish_from(graph, (None, first), goal);
        }

        let is_current = graph.progress().is_done();
        let (mut is_in_doubt, mut nearest) = (is_current, (total, None));
        for work in 0..budget {
            if is_in_doubt && work % BACKWARD_EVERY == 1 {
                match self.backward.step(graph, start_area, &self.frontier) {
                    Some(false) => return nothing(Outcome::Unreachable, work + 1),
                    verdict => is_in_doubt = verdict.is_none(),
                }
                continue;
            }
            let Some((id, visit)) = self.frontier.take() else {
                return if is_current {
                    nothing(Outcome::Unreachable, work)
                } else {
                    (Outcome::Partial, self.retrace(graph, start, nearest.1, None).0, work)
                };
            };
            let Some(gate) = visit.gate.map(|gate| &graph.gates[gate]) else {
                let (moves, arrives) = self.retrace(graph, start, visit.before, goal_area);
                return (
                    if arrives { Outcome::Reached } else { Outcome::Partial },
                    moves,
                    work + 1,
                );
            };
            if visit.total - visit.cost < nearest.0 {
                nearest = (visit.total - visit.cost, Some(id));
            }
            for &onward in &gate.onward {
                self.go_through(graph, (Some(id), visit), onward, goal);
            }
            if gate.landing == goal_area && goal_area.is_some() {
                self.finish_from(graph, (Some(id), visit), goal);
            }
        }
        (Outcome::Partial, self.retrace(graph, start, nearest.1, None).0, budget)
    }

    /// Measures the goal's region, if the goal is walkable.
    fn aim_at(&mut self, graph: &NavGraph, goal: IVec3) -> Option<Area> {
        let (slot, chunk, node) = graph.locate(goal)?;
        let region = chunk.regions.of(node);
        self.to_goal.clear();
        self.to_goal.resize(chunk.places.len(), [FAR; LANES]);
        self.to_goal[node.index()][0] = 0;
        spread(chunk, &chunk.regions, region, &mut self.to_goal);
        self.backward.begin((slot, region));
        Some((slot, region))
    }

    #[inline]
    fn go_through(
        &mut self,
        graph: &NavGraph,
        (before, here): (Option<VisitId>, Visit),
        Onward { gate, detour }: Onward,
        goal: IVec3,
    ) {
        let cell = graph.gates[gate].ends.nearest(here.cell);
        let cost = here.cost + estimate(here.cell, cell) + detour;
        let total = cost + estimate(cell, goal);
        self.frontier.offer(Visit { gate: Some(gate), cell, cost, total, before });
    }

    /// Offers the last leg, from a visit to the goal's region.
    fn finish_from(
        &mut self,
        graph: &NavGraph,
        (before, here): (Option<VisitId>, Visit),
        goal: IVec3,
    ) {
        let Some((_, chunk, _)) = graph.locate(goal) else { return };
        // On a slope or a bend, a visit's cell can be beside the ends of its gate's moves.
        let middle = here.gate.map(|gate| graph.exit_of(gate).1.middle.to);
        let legs = [here.cell].into_iter().chain(middle).filter_map(|cell| {
            let leg = self.to_goal[chunk.node_at(cell)?.index()][0];
            (leg < FAR).then(|| estimate(here.cell, cell) + leg as u32)
        });
        if let Some(cost) = legs.min().map(|leg| here.cost + leg) {
            // One bucket late, so that it comes after every visit that could do better.
            self.frontier.offer(Visit {
                gate: None,
                cell: goal,
                cost,
                total: cost + BUCKET,
                before,
            });
        }
    }

    /// The moves through the gates up to a visit, and on to the goal if its region is given. Also
    /// says whether they get that far: in the middle of a repair, an exit's moves can end apart.
    fn retrace(
        &mut self,
        graph: &NavGraph,
        start: IVec3,
        last: Option<VisitId>,
        goal_area: Option<Area>,
    ) -> (Vec<Move>, bool) {
        self.gates.clear();
        self.gates.extend(self.frontier.way_back(last).filter_map(|visit| visit.gate));
        let cost = self.frontier.way_back(last).next().map_or(0, |visit| visit.cost);
        let mut moves = Vec::with_capacity(cost as usize / 2 + 64);
        let node_in = |area: Area, cell| {
            let (slot, chunk, node) = graph.locate(cell)?;
            ((slot, chunk.regions.of(node)) == area).then_some((chunk, node))
        };
        let mut cell = start;
        for &id in self.gates.iter().rev() {
            let (gate, (_, exit)) = (&graph.gates[id], graph.exit_of(id));
            let Some((chunk, node)) = node_in((gate.slot, exit.region), cell) else {
                return (moves, false);
            };
            let node =
                descend(chunk, chunk.regions.distances_to(gate.exit.into()), node, &mut moves);
            let hop = chunk.regions.moves_of(exit).iter().find(|hop| hop.from == node);
            moves.extend(hop.map(|&hop| chunk.move_of(hop)));
            cell = moves.last().map_or(cell, |step| step.to);
        }
        let last_leg = goal_area.and_then(|area| node_in(area, cell));
        let end =
            last_leg.map(|(chunk, node)| descend(chunk, (&self.to_goal, 0), node, &mut moves));
        (moves, end.is_some())
    }
}
