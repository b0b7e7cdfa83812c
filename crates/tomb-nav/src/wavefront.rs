//! Dijkstra's search over the reversed graph, with a bucket queue (Dial's algorithm).

use std::{array, cmp::Reverse, collections::BinaryHeap};

use crate::{
    chunk::WALK,
    graph::reverse::{NodeId, PAGE, ReverseGraph},
};

/// The waves that have a list of their own at any time.
const LISTS: usize = 4;

/// The working memory of a flood. Wave `n` is the nodes that cost from `n` walks to less than one
/// more. No move is cheaper than a walk, so none of them can bring another nearer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wavefront {
    coming: [Vec<NodeId>; LISTS],
    /// The tops of long drops, by their waves.
    later: BinaryHeap<Reverse<(u32, NodeId)>>,
    current: Vec<NodeId>,
}

impl Wavefront {
    /// Lowers `costs` to those of getting to the nearest goal, as far as `limit`. Marks each page that
    /// it changes.
    pub(crate) fn flood(
        &mut self,
        reverse: &ReverseGraph,
        goals: impl Iterator<Item = NodeId>,
        limit: u32,
        costs: &mut [u32],
        is_touched: &mut [bool],
    ) {
        self.coming[0].extend(goals.inspect(|goal| costs[goal.index()] = 0));
        for wave in 0..=limit / WALK {
            while self.later.peek().is_some_and(|next| next.0.0 == wave) {
                self.coming[list_of(wave)].extend(self.later.pop().map(|next| next.0.1));
            }
            if self.later.is_empty() && self.coming.iter().all(Vec::is_empty) {
                return;
            }
            self.current.clear();
            std::mem::swap(&mut self.current, &mut self.coming[list_of(wave)]);
            let next = &mut self.coming[list_of(wave + 1)];
            let with_in_edges = walk(reverse, &mut self.current, costs, is_touched, next);
            self.follow_in_edges(reverse, with_in_edges, wave, costs);
        }
        let past_the_limit = self.coming.iter_mut().flat_map(|list| list.drain(..));
        for node in past_the_limit.chain(self.later.drain().map(|next| next.0.1)) {
            is_touched[node.index() / PAGE] = true;
        }
    }

    /// Of the first `count` nodes of the current wave.
    fn follow_in_edges(
        &mut self,
        reverse: &ReverseGraph,
        count: usize,
        wave: u32,
        costs: &mut [u32],
    ) {
        for &node in &self.current[..count] {
            let here = costs[node.index()];
            for (from, cost) in reverse.in_edges(node).map(|(from, cost)| (from, here + cost)) {
                if cost < costs[from.index()] {
                    costs[from.index()] = cost;
                    if cost / WALK < wave + LISTS as u32 {
                        self.coming[list_of(cost / WALK)].push(from);
                    } else {
                        self.later.push(Reverse((cost / WALK, from)));
                    }
                }
            }
        }
    }
}

fn list_of(wave: u32) -> usize {
    wave as usize % LISTS
}

/// Adds to `next` the nodes that a walk to one of the wave brings nearer. Moves those of the wave
/// that have in-edges to its front, and returns how many they are.
#[inline(never)] // Alone, it has registers enough.
fn walk(
    reverse: &ReverseGraph,
    wave: &mut [NodeId],
    costs: &mut [u32],
    is_touched: &mut [bool],
    next: &mut Vec<NodeId>,
) -> usize {
    let (mut count, mut with_in_edges, all_walks) = (next.len(), 0, &reverse.walks[..costs.len()]);
    next.resize(count + 4 * wave.len(), NodeId::default());
    let found = &mut next[..];
    for nth in 0..wave.len() {
        let node = wave[nth];
        let (cost, walks) = (costs[node.index()] + WALK, all_walks[node.index()]);
        let known: [_; 4] = array::from_fn(|way| costs[walks.end(node, way).index()]);
        is_touched[node.index() / PAGE] = true;
        // Which neighbours come nearer is as good as random, so all are written and some kept.
        let (room, mut kept) = (&mut found[count..count + 4], 0);
        for (way, known) in known.into_iter().enumerate() {
            costs[walks.end(node, way).index()] = known.min(cost);
            room[kept % 4] = walks.end(node, way);
            kept += usize::from(cost < known);
        }
        count += kept;
        wave[with_in_edges] = node;
        with_in_edges += usize::from(walks.may_have_in_edges());
    }
    next.truncate(count);
    with_in_edges
}
