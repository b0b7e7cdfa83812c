//! Hierarchical pathfinding (HPA*): A* over the regions. The way through each is then read from its chunk's table.

mod backward;
mod frontier;

use backward::Backward;
use frontier::{Frontier, Visit, VisitId};
use tomb_core::{IVec3, Move};

use crate::{
    NavGraph, Path, PathOutcome,
    chunk::{
        distances::{FAR, descend, spread},
        estimate,
        regions::{LANES, Lanes},
    },
    graph::transitions::{AreaId, Entry, TransitionId},
};

/// One turn in this many goes to the flood back from the goal.
const BACKWARD_EVERY: u32 = 32;

/// Where a search has got to.
#[derive(Clone, Copy)]
struct Standing {
    visit: VisitId,
    cell: IVec3,
    cost: u32,
    total: u32,
}

/// The visit before the last transition, and that transition. A way within one region has neither.
type Way = (VisitId, Option<TransitionId>);
const NO_WAY: Way = (VisitId::NONE, None);

/// What a search is after, and the cheapest way there so far.
struct Goal {
    cell: IVec3,
    /// `None` while its chunk waits to be baked.
    area: Option<AreaId>,
    cost: u32,
    way: Way,
    /// The least that is left to go from anywhere so far, and the way there.
    nearest: (u32, Way),
}

/// Finds paths. Keep one and reuse it: it holds the working memory.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    frontier: Frontier,
    backward: Backward,
    /// For the goal's chunk. Only the first lane is used.
    to_goal: Vec<Lanes>,
    transitions: Vec<TransitionId>,
}

impl Pathfinder {
    /// A pathfinder with its own working memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a way between two cells where the body has a footing, and smooths it.
    ///
    /// `budget` is the most regions of chunks to look at. A way through the whole default tomb needs
    /// under two thousand.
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

    /// Like [`find`](Self::find), with a waypoint for every move. It saves the time of smoothing,
    /// so use it for a body that goes cell by cell, or to learn a path's cost.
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
    ) -> (PathOutcome, Vec<Move>, u32) {
        let nothing = |outcome, work| (outcome, Vec::new(), work);
        let is_pending =
            graph.slot_of(goal).is_some_and(|slot| graph.slots[slot.index()].is_queued);
        if !graph.is_walkable(start) {
            return nothing(PathOutcome::StartNotWalkable, 0);
        }
        if !is_pending && !graph.is_walkable(goal) {
            return nothing(PathOutcome::GoalNotWalkable, 0);
        }
        let Some(entry) = graph.has_paths.then(|| graph.entry_at(start)).flatten() else {
            return nothing(PathOutcome::Partial, 0);
        };

        let total = estimate(start, goal);
        let mut goal = self.aim_at(graph, start, goal);
        if goal.area == Some(entry.area) {
            goal.cost = self.last_leg(graph, start, &goal).unwrap_or(u32::MAX);
        }
        self.frontier.begin(graph.areas.capacity() + 1, total);
        let first = Standing { visit: VisitId::NONE, cell: start, cost: 0, total };
        self.expand(graph, first, &entry, &mut goal);

        let is_current = graph.progress().is_done();
        let (mut is_in_doubt, mut work) = (is_current, 0);
        while work < budget {
            work += 1;
            if is_in_doubt && work % BACKWARD_EVERY == 2 {
                let is_reached =
                    |area| area == entry.area || self.frontier.best_into(area) < u32::MAX;
                match self.backward.step(graph, is_reached) {
                    Some(false) => return nothing(PathOutcome::Unreachable, work),
                    verdict => is_in_doubt = verdict.is_none(),
                }
                continue;
            }
            let next = self.frontier.take().filter(|_| self.frontier.floor() < goal.cost);
            let Some(visit) = next else {
                if goal.cost < u32::MAX {
                    let (outcome, moves) = self.retrace(graph, start, goal.way, Some(&goal));
                    return (outcome, moves, work);
                } else if is_current {
                    return nothing(PathOutcome::Unreachable, work);
                }
                break;
            };
            let &Visit { transition, cell, cost, total, .. } = self.frontier.visit(visit);
            if let Some(entry) = &graph.transition(transition).entry {
                self.expand(graph, Standing { visit, cell, cost, total }, entry, &mut goal);
            }
        }
        (PathOutcome::Partial, self.retrace(graph, start, goal.nearest.1, None).1, work)
    }

    /// Measures the goal's region, if the goal is walkable.
    fn aim_at(&mut self, graph: &NavGraph, start: IVec3, cell: IVec3) -> Goal {
        let area = graph.locate(cell).map(|(slot, chunk, node)| {
            self.to_goal.clear();
            self.to_goal.resize(chunk.places.len(), [FAR; LANES]);
            self.to_goal[node.index()][0] = 0;
            spread(chunk, &chunk.regions, chunk.regions.of(node), &mut self.to_goal, u32::MAX);
            self.backward.begin(slot, graph.area_of(slot, chunk, node));
            graph.area_of(slot, chunk, node)
        });
        Goal { cell, area, cost: u32::MAX, way: NO_WAY, nearest: (estimate(start, cell), NO_WAY) }
    }

    /// Tries each transition of the region that the search stands in.
    #[inline(always)]
    fn expand(&mut self, graph: &NavGraph, here: Standing, entry: &Entry, goal: &mut Goal) {
        let numbers = entry.exits.range();
        let transitions = &graph.slots[entry.slot.index()].transitions[numbers.clone()];
        for (nth, transition) in transitions.iter().enumerate() {
            let area = transition.entry.map(|entry| entry.area);
            let is_last = area.is_some() && area == goal.area;
            if area.is_some_and(|area| self.frontier.best_into(area) <= here.cost + here.total)
                && !is_last
            {
                continue;
            }
            let id = TransitionId(entry.slot, (numbers.start + nth) as u32);
            let cell = transition.ends.nearest(here.cell);
            let cost = here.cost + estimate(here.cell, cell) + entry.detour(nth);
            let total = cost + estimate(cell, goal.cell);
            if total - cost < goal.nearest.0 {
                std::hint::cold_path();
                goal.nearest = (total - cost, (here.visit, Some(id)));
            }
            let Some(area) = area else { continue };
            let visit = Visit { transition: id, area, cell, cost, total, before: here.visit };
            self.frontier.offer(visit);
            if is_last {
                self.try_last_leg(graph, (here.visit, id), cell, cost, goal);
            }
        }
    }

    /// Keeps a way into the goal's region, if it is the cheapest to the goal so far.
    #[cold]
    fn try_last_leg(
        &self,
        graph: &NavGraph,
        (visit, id): (VisitId, TransitionId),
        cell: IVec3,
        cost: u32,
        goal: &mut Goal,
    ) {
        // On a slope or a bend, the cell can be beside the ends of the transition's moves.
        let ends = [cell, graph.exit_of(id).1.middle.to].into_iter();
        let legs =
            ends.filter_map(|end| Some(estimate(cell, end) + self.last_leg(graph, end, goal)?));
        if let Some(leg) = legs.min().filter(|leg| cost + leg < goal.cost) {
            (goal.cost, goal.way) = (cost + leg, (visit, Some(id)));
        }
    }

    /// The cost from a cell of the goal's region to the goal.
    fn last_leg(&self, graph: &NavGraph, cell: IVec3, goal: &Goal) -> Option<u32> {
        let leg = self.to_goal[graph.locate(goal.cell)?.1.node_at(cell)?.index()][0];
        (leg < FAR).then_some(leg as u32)
    }

    /// The moves up to a visit, through one more transition, and on to the goal if it is given. In the
    /// middle of a repair an exit's moves can end apart, and then they stop short.
    fn retrace(
        &mut self,
        graph: &NavGraph,
        start: IVec3,
        (visit, last_transition): Way,
        goal: Option<&Goal>,
    ) -> (PathOutcome, Vec<Move>) {
        self.transitions.clear();
        self.transitions.extend(last_transition.into_iter().chain(self.frontier.way_back(visit)));
        let mut moves = Vec::with_capacity(goal.map_or(0, |goal| goal.cost as usize / 2 + 16));
        let mut cell = start;
        for (nth, &found) in self.transitions.iter().enumerate().rev() {
            let (chunk, exit) = graph.exit_of(found);
            let Some(node) =
                chunk.node_at(cell).filter(|&node| chunk.regions.of(node) == exit.region)
            else {
                return (PathOutcome::Partial, moves);
            };
            let onward = |end| match self.transitions[..nth].last() {
                Some(&next) => graph.distance_to(next, end),
                None => self.last_leg(graph, end, goal?),
            };
            let id = graph.best_parallel(found, cell, onward);
            let (_, exit) = graph.exit_of(id);
            let node = descend(chunk, chunk.regions.distances_to(id.1 as usize), node, &mut moves);
            let hop = chunk.regions.moves_of(exit).iter().find(|hop| hop.from == node);
            moves.extend(hop.map(|&hop| chunk.move_of(hop)));
            cell = moves.last().map_or(cell, |step| step.to);
        }
        match goal.and_then(|goal| self.last_leg(graph, cell, goal)).and(graph.locate(cell)) {
            Some((_, chunk, node)) => {
                descend(chunk, (&self.to_goal, 0), node, &mut moves);
                (PathOutcome::Reached, moves)
            }
            None => (PathOutcome::Partial, moves),
        }
    }
}
