use tomb_core::{CellBox, IVec3, Move, MoveKind, Vec3};

use crate::{NavGraph, chunk::cost, line::Lines};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathOutcome {
    /// The path leads to the goal.
    Reached,
    /// The budget ran out, or the graph is not up to date. The path leads as near to the goal as the
    /// search got.
    Partial,
    /// No safe moves lead to the goal.
    Unreachable,
    /// The body has no footing at the start. [`NavGraph::nearest_walkable`] finds one.
    StartNotWalkable,
    /// The body has no footing at the goal.
    GoalNotWalkable,
}

/// A place to head for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The cell of the feet.
    pub cell: IVec3,
    /// The middle of the soles.
    pub point: Vec3,
    /// How to get here from the waypoint before. A walk is a [line of walk](NavGraph::line_of_walk),
    /// so it may be long, slanting, and go up and down steps.
    pub kind: MoveKind,
}

/// The answer to a search. It is plain data, so an agent can follow it while the graph is repaired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// How the search ended. Unless it is `Reached` or `Partial`, the path is empty.
    pub outcome: PathOutcome,
    /// The places to head for. The start is not one of its waypoints.
    pub waypoints: Vec<Waypoint>,
    /// The same way before smoothing, move by move.
    pub moves: Vec<Move>,
    /// How much of the budget was used.
    pub work: u32,
}

impl Path {
    pub(crate) fn smoothed(
        graph: &NavGraph,
        outcome: PathOutcome,
        moves: Vec<Move>,
        work: u32,
    ) -> Self {
        Self { outcome, waypoints: smoothed(graph, &moves), moves, work }
    }

    pub(crate) fn unsmoothed(
        graph: &NavGraph,
        outcome: PathOutcome,
        moves: Vec<Move>,
        work: u32,
    ) -> Self {
        let waypoint =
            |&Move { to, kind, .. }| Waypoint { cell: to, point: graph.point_of(to), kind };
        Self { outcome, waypoints: moves.iter().map(waypoint).collect(), moves, work }
    }

    /// What the moves cost, in metres of walking.
    ///
    /// A walk costs 1, and each cell of rise or fall adds 0.5. A leap costs its length and 1 more, a
    /// swim 1.5 and a climb 2.
    pub fn cost(&self) -> f32 {
        // The moves are the caller's to change, and longer ones would overflow.
        let most = CellBox::SPACE.max;
        let price = |&Move { kind, from, to, .. }: &Move| {
            cost(Move::new(kind, IVec3::ZERO, to.saturating_sub(from).clamp(-most, most)))
        };
        self.moves.iter().map(price).map(u64::from).sum::<u64>() as f32 / 2.0
    }

    /// The first waypoint that can no longer be reached from the one before it, if an edit has
    /// broken the path. An agent can keep walking until then.
    pub fn first_blocked(&self, graph: &NavGraph) -> Option<usize> {
        let mut from = self.moves.first()?.from;
        self.waypoints.iter().position(|&Waypoint { cell: to, kind, .. }| {
            let from = std::mem::replace(&mut from, to);
            let is_a_move = graph.moves_from(from).any(|step| step == Move::new(kind, from, to));
            !(is_a_move || kind == MoveKind::Walk && graph.line_of_walk(from, to))
        })
    }
}

/// From each waypoint, goes to about the farthest cell of the path that is in a line of walk.
fn smoothed(graph: &NavGraph, mut moves: &[Move]) -> Vec<Waypoint> {
    let (mut waypoints, mut lines) = (Vec::new(), Lines::new(graph));
    while let Some(first) = moves.first() {
        let mut in_line =
            |count: usize| moves.get(count - 1).is_some_and(|last| lines.join(first.from, last.to));
        let (mut count, mut stride) = (1, 2);
        while in_line(count + stride) {
            (count, stride) = (count + stride, 2 * stride);
        }
        while stride > 1 {
            stride /= 2;
            count += if in_line(count + stride) { stride } else { 0 };
        }
        let (cell, kind) =
            (moves[count - 1].to, if count == 1 { first.kind } else { MoveKind::Walk });
        waypoints.push(Waypoint { cell, point: graph.point_of(cell), kind });
        moves = &moves[count..];
    }
    waypoints
}
