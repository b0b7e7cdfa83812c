use std::sync::Arc;

use hashbrown::HashMap;
use tomb_core::{IVec3, Move};

use crate::{
    NavGraph,
    chunk::{Chunk, Node, SIZE, cost},
    graph::reverse::{NodeId, ReverseGraph},
    wavefront::Wavefront,
};

const UNREACHED: u32 = u32::MAX;

/// The best next move from every cell within some range of the nearest goal, so that any number of
/// chasers share one search.
///
/// It keeps the chunks that it was built on, and goes on answering while the graph is repaired. It
/// takes four bytes for each walkable cell of the graph, in range or not.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    /// The lowest corner of the graph's bounds.
    corner: IVec3,
    /// The highest cost that is in range.
    limit: u32,
    /// Each chunk that it reaches into, by its place in the grid, with its first node.
    chunks: HashMap<IVec3, (Arc<Chunk>, NodeId)>,
    costs: Vec<u32>,
    /// For each page of `costs`.
    is_touched: Vec<bool>,
    waves: Wavefront,
}

impl FlowField {
    /// A field that reaches nowhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the field with one that leads to the nearest of `goals`, from as far as `range` metres
    /// of walking, counted as [`Path::cost`](crate::Path::cost) does. Goals with no footing are left
    /// out. Returns how many cells it covers. The work follows that, but for one quick pass over a
    /// flag for every 16 cells of the graph. A range that is negative or NaN counts as 0.
    pub fn build(&mut self, graph: &NavGraph, goals: &[IVec3], range: f32) -> usize {
        self.clear(&graph.reverse);
        (self.corner, self.limit) = (graph.bounds.min, ((2.0 * range) as u32).min(1 << 30));
        let goals = goals.iter().filter_map(|&goal| graph.id_of(goal));
        self.waves.flood(&graph.reverse, goals, self.limit, &mut self.costs, &mut self.is_touched);
        self.keep_chunks(graph)
    }

    /// The move to make from a cell; `None` at a goal and out of range.
    pub fn next_move(&self, cell: impl Into<IVec3>) -> Option<Move> {
        let (chunk, node, here) = self.look_up(cell.into())?;
        let is_best =
            |&step: &Move| self.look_up(step.to).is_some_and(|found| found.2 + cost(step) == here);
        chunk.moves_from(node).find(is_best)
    }

    /// The metres of walking from a cell to the nearest goal; `None` out of range.
    pub fn distance(&self, cell: impl Into<IVec3>) -> Option<f32> {
        self.look_up(cell.into()).map(|(_, _, cost)| cost as f32 / 2.0)
    }

    fn key(&self, cell: IVec3) -> IVec3 {
        cell.saturating_sub(self.corner) >> SIZE.ilog2()
    }

    /// A cell in range, with its cost.
    fn look_up(&self, cell: IVec3) -> Option<(&Chunk, Node, u32)> {
        let (chunk, first) = self.chunks.get(&self.key(cell))?;
        let node = chunk.node_at(cell)?;
        let cost = self.costs[first.plus(node).index()];
        (cost <= self.limit).then_some((chunk, node, cost))
    }

    fn clear(&mut self, reverse: &ReverseGraph) {
        for (_, (chunk, first)) in self.chunks.drain() {
            self.costs[first.index()..][..chunk.sides.len()].fill(UNREACHED);
        }
        self.costs.resize(reverse.walks.len(), UNREACHED);
        self.is_touched.clear();
        self.is_touched.resize(reverse.owners.len(), false);
    }

    /// Returns how many of their cells are in range.
    fn keep_chunks(&mut self, graph: &NavGraph) -> usize {
        let (mut covered, mut last) = (0, None);
        for (&slot, _) in
            graph.reverse.owners.iter().zip(&self.is_touched).filter(|(_, touched)| **touched)
        {
            if last.replace(slot) != Some(slot)
                && let Some(chunk) = graph.chunk(slot)
            {
                let first = graph.slots[slot.index()].first_node;
                let costs = &self.costs[first.index()..][..chunk.sides.len()];
                covered +=
                    costs.iter().map(|&cost| u32::from(cost <= self.limit)).sum::<u32>() as usize;
                self.chunks.insert(self.key(chunk.cells.min), (chunk.clone(), first));
            }
        }
        covered
    }
}
