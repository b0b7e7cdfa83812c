use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use hashbrown::HashMap;
use tomb_core::{IVec3, Move, MoveKind};

use crate::{
    NavGraph,
    chunk::{Chunk, SIZE, cost},
};

#[derive(Clone, Copy, Debug)]
struct Way {
    cost: u32,
    /// The first move and where it ends. A goal has none.
    onward: Option<(MoveKind, IVec3)>,
}

const NO_WAY: Way = Way { cost: u32::MAX, onward: None };

/// The best next move from every cell within some range of the nearest goal, so that any number of
/// chasers share one search.
///
/// It keeps the chunks that it was built on, and goes on answering while the graph is repaired.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    /// The lowest corner of the graph's bounds.
    corner: IVec3,
    /// Each chunk that it reaches into, with the index in `ways` of its first node.
    chunks: HashMap<IVec3, (Arc<Chunk>, usize)>,
    ways: Vec<Way>,
    open: BinaryHeap<Reverse<(u32, [i32; 3])>>,
}

impl FlowField {
    /// A field that reaches nowhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the field with one that leads to the nearest of `goals`, from as far as `range` metres
    /// of walking, counted as [`Path::cost`](crate::Path::cost) does. Goals with no footing are left
    /// out. Returns how many cells it covers, which is also the work that it took.
    pub fn build(&mut self, graph: &NavGraph, goals: &[IVec3], range: f32) -> usize {
        self.corner = graph.bounds.min;
        self.chunks.clear();
        self.ways.clear();
        let limit = (2.0 * range) as u32;
        goals.iter().for_each(|&goal| self.offer(graph, goal, Way { cost: 0, onward: None }));
        let mut covered = 0;
        while let Some(Reverse((settled, cell))) = self.open.pop() {
            if self.way(cell.into()).is_some_and(|way| way.cost == settled) {
                covered += 1;
                graph.moves_into(cell).for_each(|step| {
                    let cost = settled.saturating_add(cost(step));
                    if cost <= limit {
                        self.offer(
                            graph,
                            step.from,
                            Way { cost, onward: Some((step.kind, step.to)) },
                        );
                    }
                });
            }
        }
        covered
    }

    /// The move to make from a cell; `None` at a goal and out of range.
    pub fn next_move(&self, cell: impl Into<IVec3>) -> Option<Move> {
        let from = cell.into();
        self.way(from)?.onward.map(|(kind, to)| Move::new(kind, from, to))
    }

    /// The metres of walking from a cell to the nearest goal; `None` out of range.
    pub fn distance(&self, cell: impl Into<IVec3>) -> Option<f32> {
        self.way(cell.into()).map(|way| way.cost as f32 / 2.0)
    }

    fn key(&self, cell: IVec3) -> IVec3 {
        cell.saturating_sub(self.corner) >> SIZE.ilog2()
    }

    fn way(&self, cell: IVec3) -> Option<&Way> {
        let (chunk, first) = self.chunks.get(&self.key(cell))?;
        Some(&self.ways[first + chunk.node_at(cell)?.index()]).filter(|way| way.cost != NO_WAY.cost)
    }

    fn offer(&mut self, graph: &NavGraph, cell: IVec3, way: Way) {
        let Some((_, chunk, node)) = graph.locate(cell) else { return };
        let (_, first) = self.chunks.entry(self.key(cell)).or_insert_with(|| {
            let first = self.ways.len();
            self.ways.resize(first + chunk.places.len(), NO_WAY);
            (chunk.clone(), first)
        });
        let known = &mut self.ways[*first + node.index()];
        if way.cost < known.cost {
            *known = way;
            self.open.push(Reverse((way.cost, cell.to_array())));
        }
    }
}
