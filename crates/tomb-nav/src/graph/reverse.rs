//! The reversed graph, numbered flat, for flow fields: for each node, the nodes that
//! lead to it. A flood over this never has to ask which chunk it is in.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tomb_core::{IVec3, Move};

use super::{NavGraph, SlotId};
use crate::chunk::{Chunk, Node, Side, WALK, cost};

/// A chunk takes whole pages of this many numbers.
pub(crate) const PAGE: usize = 16;

/// A node's number in the whole graph. It depends on the order of baking, so no result may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

impl NodeId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// A node of the chunk whose first node this is.
    #[inline]
    pub(crate) fn plus(self, node: Node) -> Self {
        Self(self.0 + u32::from(node.0))
    }
}

/// How far on the number of each neighbour is that can walk to a node, or 0. Each is doubled, and the
/// first is odd if the node may have in-edges.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walks([i16; 4]);

impl Walks {
    /// The node itself where there is no walk.
    #[inline]
    pub(crate) fn end(self, node: NodeId, way: usize) -> NodeId {
        NodeId(node.0.wrapping_add_signed((self.0[way] >> 1).into()))
    }

    #[inline]
    pub(crate) fn may_have_in_edges(self) -> bool {
        self.0[0] & 1 == 1
    }
}

/// Any other move, or a walk whose ends are numbered too far apart. It is in the list of the node
/// that it ends in.
#[derive(Clone, Copy, Debug)]
struct InEdge {
    from: NodeId,
    cost: u32,
    next: u32,
}

const NO_IN_EDGE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReverseGraph {
    pub(crate) walks: Vec<Walks>,
    first_in_edges: Vec<u32>,
    in_edges: Vec<InEdge>,
    free_in_edges: Vec<u32>,
    /// For each page.
    pub(crate) owners: Vec<SlotId>,
    /// The first numbers of runs of pages that no chunk has, by their length.
    free_runs: HashMap<usize, Vec<NodeId>>,
}

impl ReverseGraph {
    /// The nodes that lead to one by an in-edge, with the costs.
    #[inline]
    pub(crate) fn in_edges(&self, to: NodeId) -> impl Iterator<Item = (NodeId, u32)> {
        let in_edge = |index: u32| self.in_edges.get(index as usize);
        let all = std::iter::successors(in_edge(self.first_in_edges[to.index()]), move |edge| {
            in_edge(edge.next)
        });
        all.map(|in_edge| (in_edge.from, in_edge.cost))
    }

    /// Numbers a chunk's nodes and joins them by their sides. Returns the first number.
    fn add(&mut self, slot: SlotId, chunk: &Chunk) -> NodeId {
        let pages = chunk.sides.len().div_ceil(PAGE);
        let first = self.free_runs.get_mut(&pages).and_then(Vec::pop).unwrap_or_else(|| {
            let first = NodeId(self.walks.len() as u32);
            self.owners.resize(self.owners.len() + pages, slot);
            self.walks.resize(self.owners.len() * PAGE, Walks::default());
            self.first_in_edges.resize(self.walks.len(), NO_IN_EDGE);
            first
        });
        self.owners[first.index() / PAGE..][..pages].fill(slot);
        for (node, sides) in chunk.nodes().zip(&chunk.sides) {
            let walk = |way: usize| 2 * sides[way].only_if(sides[way].cost() == WALK).shift();
            self.walks[first.plus(node).index()] = Walks(std::array::from_fn(walk));
            let has_dearer = sides.iter().fold(false, |any, side| any | (side.cost() != WALK));
            if has_dearer || chunk.uprights_of(node) != [Side::NONE; 2] {
                chunk.for_each_side(node, |side| {
                    let other = node.across(side);
                    if side.cost() != WALK && !chunk.is_ghost(other) {
                        self.add_in_edge(first.plus(other), first.plus(node), side.cost());
                    }
                });
            }
        }
        for &(node, way) in chunk.crossings.iter().filter(|&&(_, way)| way < 4) {
            self.set_walk(first.plus(node), way.into(), 0);
        }
        first
    }

    fn remove(&mut self, first: NodeId, chunk: &Chunk) {
        chunk.nodes().for_each(|node| self.remove_in_edges(first.plus(node), |_| true));
        self.free_runs.entry(chunk.sides.len().div_ceil(PAGE)).or_default().push(first);
    }

    fn add_in_edge(&mut self, from: NodeId, to: NodeId, cost: u32) {
        self.walks[to.index()].0[0] |= 1;
        let in_edge = InEdge { from, cost, next: self.first_in_edges[to.index()] };
        let index = self.free_in_edges.pop().unwrap_or_else(|| {
            self.in_edges.push(in_edge);
            self.in_edges.len() as u32 - 1
        });
        (self.in_edges[index as usize], self.first_in_edges[to.index()]) = (in_edge, index);
    }

    fn remove_in_edges(&mut self, to: NodeId, is_gone: impl Fn(NodeId) -> bool) {
        let mut index = std::mem::replace(&mut self.first_in_edges[to.index()], NO_IN_EDGE);
        while let Some(&InEdge { from, cost, next }) = self.in_edges.get(index as usize) {
            self.free_in_edges.push(index);
            if !is_gone(from) {
                self.add_in_edge(from, to, cost);
            }
            index = next;
        }
    }

    #[inline]
    fn set_walk(&mut self, node: NodeId, way: usize, doubled_shift: i16) {
        let walk = &mut self.walks[node.index()].0[way];
        *walk = *walk & 1 | doubled_shift;
    }

    /// Makes or breaks the side that leads one way from a node, as seen from that node.
    #[inline]
    fn set_side(&mut self, [here, there]: [NodeId; 2], way: usize, cost: u32, is_joined: bool) {
        let doubled_shift = i16::try_from(2 * (i64::from(there.0) - i64::from(here.0)));
        match doubled_shift.ok().filter(|_| cost == WALK) {
            Some(shift) => self.set_walk(here, way, if is_joined { shift } else { 0 }),
            None if is_joined => self.add_in_edge(there, here, cost),
            None => self.remove_in_edges(here, |from| from == there),
        }
    }
}

impl NavGraph {
    /// Takes a slot's chunk out of the reversed graph, before it is replaced.
    pub(crate) fn unlink(&mut self, slot: SlotId) {
        let Some(chunk) = self.chunk(slot).cloned() else { return };
        self.set_borders(slot, &chunk, false);
        for &hop in &chunk.hops {
            if let Some([from, to]) = self.ends_of(chunk.move_of(hop)) {
                self.reverse.remove_in_edges(to, |other| other == from);
            }
        }
        self.reverse.remove(self.slots[slot.index()].first_node, &chunk);
    }

    /// Puts a slot's new chunk into the reversed graph. The slots must know of its hops.
    pub(crate) fn link(&mut self, slot: SlotId) {
        let Some(chunk) = self.chunk(slot).cloned() else { return };
        self.slots[slot.index()].first_node = self.reverse.add(slot, &chunk);
        self.set_borders(slot, &chunk, true);
        let arriving =
            self.slots[slot.index()].hops_in.iter().filter(|hop| !chunk.cells.contains(hop.from));
        let hops = chunk.hops.iter().map(|&hop| chunk.move_of(hop)).chain(arriving.copied());
        let hops: SmallVec<[_; 32]> =
            hops.filter_map(|hop| Some((self.ends_of(hop)?, cost(hop)))).collect();
        hops.into_iter().for_each(|([from, to], cost)| self.reverse.add_in_edge(from, to, cost));
    }

    /// Makes or breaks the sides between a chunk and its neighbours. In the middle of a repair the
    /// two may disagree, and then there is no side.
    fn set_borders(&mut self, slot: SlotId, chunk: &Chunk, are_joined: bool) {
        let first = self.slots[slot.index()].first_node;
        for &(node, way) in &chunk.crossings {
            let (way, back) = (usize::from(way), [2, 3, 0, 1, 5, 4][usize::from(way)]);
            let side = chunk.side(node, way);
            let Some((slot, other, end)) = self.locate(chunk.cell(node.across(side))) else {
                continue;
            };
            let side_back = other.side(end, back);
            if other.cell(end.across(side_back)) == chunk.cell(node)
                && side_back.cost() == side.cost()
            {
                let [here, there] =
                    [first.plus(node), self.slots[slot.index()].first_node.plus(end)];
                self.reverse.set_side([here, there], way, side.cost(), are_joined);
                self.reverse.set_side([there, here], back, side.cost(), are_joined);
            }
        }
    }

    #[inline]
    pub(crate) fn id_of(&self, cell: IVec3) -> Option<NodeId> {
        self.locate(cell).map(|(slot, _, node)| self.slots[slot.index()].first_node.plus(node))
    }

    fn ends_of(&self, hop: Move) -> Option<[NodeId; 2]> {
        Some([self.id_of(hop.from)?, self.id_of(hop.to)?])
    }
}
