//! A* over the chunks' exits. The way through each chunk is then read from its tables.

use std::{cmp::Reverse, collections::BinaryHeap};

use hashbrown::{HashMap, HashSet};
use tomb_core::{IVec3, Move};

use crate::{
    NavGraph, Outcome, Path,
    chunk::{Node, cost, estimate},
    exits::{Exit, Reach, descend, measure},
    graph::SlotId,
};

/// The search from the start takes this many turns for each one back from the goal.
const FORWARD_TURNS: u32 = 3;

/// A cell that the search has got to.
#[derive(Clone, Copy, Debug)]
struct Visit {
    cell: IVec3,
    cost: u32,
    /// The visit before, and the exit from its chunk. Without an exit, this is the goal.
    before: usize,
    exit: Option<(SlotId, Exit)>,
}

/// Finds paths. Keep one and reuse it: it holds the working memory.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    /// The start comes first.
    visits: Vec<Visit>,
    /// By estimated total, then by estimated remainder.
    open: BinaryHeap<Reverse<(u32, u32, usize)>>,
    /// The cheapest visit through each exit.
    best: HashMap<(SlotId, Exit), usize>,
    /// For each node of the goal's chunk.
    to_goal: Vec<Reach>,
    backward: Backward,
}

impl Pathfinder {
    /// A pathfinder with its own working memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a way between two cells where the body has a footing.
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
        let (start, goal) = (from.into(), to.into());
        let nothing = |outcome, work| Path::new(graph, outcome, Vec::new(), work);
        let is_current = graph.has_paths && graph.progress().is_done();
        if !graph.is_walkable(start) {
            return nothing(Outcome::StartNotWalkable, 0);
        }
        let goal_slot = self.begin(graph, start, goal);
        let goal_is_pending =
            graph.slot_of(goal).is_some_and(|slot| graph.slots[slot.0 as usize].is_queued);
        if goal_slot.is_none() && !goal_is_pending {
            return nothing(Outcome::GoalNotWalkable, 0);
        }

        let mut nearest = (u32::MAX, 0);
        let mut is_reachable = false;
        for work in 0..budget {
            let is_backward_turn = work % (FORWARD_TURNS + 1) == FORWARD_TURNS && !is_reachable;
            if is_backward_turn && is_current {
                match self.backward.step(graph) {
                    Some(exit) => is_reachable = self.best.contains_key(&exit),
                    // All that leads to the goal is known, and the start may be next to none of it.
                    None if !self.backward.is_open_from(graph, start)
                        && self.last_leg(graph, start, goal_slot).is_none() =>
                    {
                        return nothing(Outcome::Unreachable, work);
                    }
                    None => is_reachable = true,
                }
                continue;
            }
            let Some((remainder, index)) = self.next_visit() else {
                return if is_current {
                    nothing(Outcome::Unreachable, work)
                } else {
                    self.path(graph, Outcome::Partial, nearest.1, work)
                };
            };
            if self.visits[index].cell == goal {
                return self.path(graph, Outcome::Reached, index, work + 1);
            }
            nearest = nearest.min((remainder, index));
            self.expand(graph, index, goal, goal_slot);
        }
        self.path(graph, Outcome::Partial, nearest.1, budget)
    }

    /// Clears the last search away. Returns the goal's slot, if the goal is walkable.
    fn begin(&mut self, graph: &NavGraph, start: IVec3, goal: IVec3) -> Option<SlotId> {
        self.visits.clear();
        self.open.clear();
        self.best.clear();
        self.to_goal.clear();
        graph.slot_of(goal)?;
        self.push(Visit { cell: start, cost: 0, before: 0, exit: None }, goal);
        let (slot, chunk, node) = graph.locate(goal)?;
        self.to_goal.resize(chunk.places.len(), Reach::NONE);
        measure(chunk, [(node, 0)].into_iter(), &mut self.to_goal, 1);
        self.backward.begin(graph, slot, &self.to_goal);
        Some(slot)
    }

    /// The cost of getting from a cell to the goal without leaving the goal's chunk.
    fn last_leg(&self, graph: &NavGraph, cell: IVec3, goal_slot: Option<SlotId>) -> Option<u32> {
        let (_, _, node) = graph.locate(cell).filter(|&(slot, ..)| Some(slot) == goal_slot)?;
        let reach = self.to_goal[node.index()];
        (reach != Reach::NONE).then_some(reach.cost.into())
    }

    fn push(&mut self, visit: Visit, goal: IVec3) {
        let remainder = estimate(visit.cell, goal);
        self.open.push(Reverse((
            visit.cost.saturating_add(remainder),
            remainder,
            self.visits.len(),
        )));
        self.visits.push(visit);
    }

    /// The most promising visit that no cheaper one has replaced, and its estimated remainder.
    fn next_visit(&mut self) -> Option<(u32, usize)> {
        let mut popped = std::iter::from_fn(|| self.open.pop())
            .map(|Reverse((_, remainder, index))| (remainder, index));
        popped.find(|&(_, index)| {
            self.visits[index].exit.is_none_or(|exit| self.best[&exit] == index)
        })
    }

    fn expand(&mut self, graph: &NavGraph, before: usize, goal: IVec3, goal_slot: Option<SlotId>) {
        let here = self.visits[before];
        // In the middle of a repair, a crossing can lead to a cell that is no node yet.
        let Some((slot, chunk, node)) = graph.locate(here.cell) else { return };
        if let Some(last_leg) = self.last_leg(graph, here.cell, goal_slot) {
            let cost = here.cost.saturating_add(last_leg);
            self.push(Visit { cell: goal, cost, before, exit: None }, goal);
        }
        let exits = (0..).map(Exit).zip(chunk.exits.from(node));
        for (exit, reach) in exits.filter(|(_, reach)| **reach != Reach::NONE) {
            let crossing = chunk.crossing_move(reach.target.into());
            let cost = here.cost.saturating_add(u32::from(reach.cost) + cost(crossing));
            // Visits through one exit end in different cells, so they compare by their totals.
            let total = |cell, cost: u32| cost.saturating_add(estimate(cell, goal));
            let known = self.best.get(&(slot, exit)).map(|&index| self.visits[index]);
            if known.is_none_or(|known| total(crossing.to, cost) < total(known.cell, known.cost)) {
                self.best.insert((slot, exit), self.visits.len());
                self.push(
                    Visit { cell: crossing.to, cost, before, exit: Some((slot, exit)) },
                    goal,
                );
            }
        }
    }

    fn path(&self, graph: &NavGraph, outcome: Outcome, last: usize, work: u32) -> Path {
        let back = |&index: &usize| Some(self.visits[index].before);
        let chain: Vec<_> =
            std::iter::successors(Some(last), back).take_while(|&index| index != 0).collect();
        let mut moves: Vec<Move> = Vec::new();
        for visit in chain.iter().rev().map(|&index| self.visits[index]) {
            let Some((_, chunk, node)) = graph.locate(self.visits[visit.before].cell) else {
                break;
            };
            match visit.exit {
                Some((_, Exit(exit))) => {
                    let reach = |node| chunk.exits.from(node)[usize::from(exit)];
                    moves.extend(descend(chunk, node, reach));
                    moves.push(chunk.crossing_move(reach(node).target.into()));
                }
                None => moves.extend(descend(chunk, node, |node| self.to_goal[node.index()])),
            }
        }
        Path::new(graph, outcome, moves, work)
    }
}

/// A flood over the exits that lead to the goal. It only asks whether there is a way at all, and
/// ends soon where the goal is shut in, however large the rest of the world is.
#[derive(Clone, Debug, Default)]
struct Backward {
    found: HashSet<(SlotId, Exit)>,
    open: Vec<(SlotId, Exit)>,
}

impl Backward {
    fn begin(&mut self, graph: &NavGraph, goal_slot: SlotId, to_goal: &[Reach]) {
        self.found.clear();
        self.open.clear();
        self.add_sources(graph, goal_slot, |node| to_goal[node.index()]);
    }

    /// Takes one exit that leads to the goal, unless there are no more.
    fn step(&mut self, graph: &NavGraph) -> Option<(SlotId, Exit)> {
        let (slot, exit) = self.open.pop()?;
        let chunk = graph.chunk(slot)?;
        self.add_sources(graph, slot, |node| chunk.exits.from(node)[usize::from(exit.0)]);
        Some((slot, exit))
    }

    fn add_sources(&mut self, graph: &NavGraph, slot: SlotId, reach: impl Fn(Node) -> Reach) {
        let Some(chunk) = graph.chunk(slot) else { return };
        for arrival in graph.arrivals(slot) {
            if let Some((entering, Some(exit))) = graph.arriving(arrival)
                && chunk.node_at(entering.to).is_some_and(|node| reach(node) != Reach::NONE)
                && self.found.insert((arrival.source, exit))
            {
                self.open.push((arrival.source, exit));
            }
        }
    }

    fn is_open_from(&self, graph: &NavGraph, cell: IVec3) -> bool {
        graph.locate(cell).is_some_and(|(slot, chunk, node)| {
            let mut exits = (0..).map(Exit).zip(chunk.exits.from(node));
            exits.any(|(exit, reach)| *reach != Reach::NONE && self.found.contains(&(slot, exit)))
        })
    }
}
