//! Dijkstra's search over the web, a wave of nodes at a time.

use crate::web::{NodeId, PAGE, Strand, Web};

/// The cheapest move's cost. No node of a wave this deep can bring another of it nearer.
const DEPTH: u32 = 2;

/// The working memory of a flood.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waves {
    wave: Vec<NodeId>,
    next: Vec<NodeId>,
    /// The wave's strands and costs. Gathered first, they are fetched from memory side by side.
    gathered: Vec<([Strand; 4], u32)>,
}

impl Waves {
    /// Lowers `costs` to those of getting to the nearest goal, as far as `limit` and a little past it.
    /// Marks each page that it changes.
    pub(crate) fn flood(
        &mut self,
        web: &Web,
        goals: impl Iterator<Item = NodeId>,
        limit: u32,
        costs: &mut [u32],
        is_touched: &mut [bool],
    ) {
        self.wave.clear();
        self.wave.extend(goals.inspect(|goal| costs[goal.index()] = 0));
        for front in (DEPTH..).step_by(DEPTH as usize) {
            self.wave.iter().for_each(|node| is_touched[node.index() / PAGE] = true);
            if self.wave.is_empty() || front > limit + DEPTH {
                return;
            }
            self.gathered.clear();
            let gather = |node: &NodeId| (web.strands[node.index()], costs[node.index()]);
            self.gathered.extend(self.wave.iter().map(gather));
            self.next.resize(4 * self.wave.len(), NodeId::default());
            let count = follow_strands(&self.wave, &self.gathered, front, costs, &mut self.next);
            self.next.truncate(count);
            self.follow_inlets(web, front, costs);
            std::mem::swap(&mut self.wave, &mut self.next);
        }
    }

    fn follow_inlets(&mut self, web: &Web, front: u32, costs: &mut [u32]) {
        for (&node, &(_, here)) in self.wave.iter().zip(&self.gathered) {
            for (from, cost) in web.inlets(node).take_while(|_| here < front) {
                if here + cost < costs[from.index()] {
                    costs[from.index()] = here + cost;
                    self.next.push(from);
                }
            }
        }
    }
}

/// Lists in `next` the nodes that it brings nearer, and those of the wave that have come too early.
/// Returns how many there are.
#[inline(never)]
fn follow_strands(
    wave: &[NodeId],
    gathered: &[([Strand; 4], u32)],
    front: u32,
    costs: &mut [u32],
    next: &mut [NodeId],
) -> usize {
    let mut count = 0;
    for (&node, &(strands, here)) in wave.iter().zip(gathered) {
        let (room, mut kept) = (&mut next[count..count + 4], 0);
        if here >= front {
            (room[0], kept) = (node, 1);
        } else {
            // Which neighbours come nearer is as good as random, so all are written and some kept.
            let known: [_; 4] = std::array::from_fn(|way| costs[strands[way].from().index()]);
            for (strand, known) in strands.into_iter().zip(known) {
                costs[strand.from().index()] = known.min(here + strand.cost());
                room[kept % 4] = strand.from();
                kept += usize::from(here + strand.cost() < known);
            }
        }
        count += kept;
    }
    count
}
