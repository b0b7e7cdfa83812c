use std::{ops::Range, sync::Arc};

use hashbrown::HashMap;
use tomb_core::{IVec3, Move};

use crate::{
    NavGraph,
    chunk::{Chunk, Node, SIZE, Side, cost},
};

/// The cheapest move's cost. No node of a wave this deep can bring another of it nearer.
const WAVE: u32 = 2;

/// As many nodes as have a bit for each neighbour in one word.
const BATCH: usize = 16;

/// A chunk that the field reaches into, and where its nodes and ghosts begin in the field's lists.
#[derive(Clone, Debug)]
struct Block {
    chunk: Arc<Chunk>,
    first: u32,
}

/// A node or a ghost by its place in the field's lists, with the cost that it was found at.
#[derive(Clone, Copy, Debug, Default)]
struct Found {
    at: u32,
    cost: u32,
}

impl Found {
    #[inline]
    fn across(self, side: Side) -> Self {
        Self { at: self.at.wrapping_add_signed(side.shift().into()), cost: self.cost + side.cost() }
    }
}

/// The best next move from every cell within some range of the nearest goal, so that any number of
/// chasers share one search.
///
/// It keeps the chunks that it was built on, and goes on answering while the graph is repaired.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    /// The lowest corner of the graph's bounds.
    corner: IVec3,
    blocks: Vec<Block>,
    /// By place in the graph's grid of chunks.
    block_at: HashMap<IVec3, u32>,
    /// The cost that stands for out of range.
    beyond: u32,
    costs: Vec<u32>,
    sides: Vec<[Side; 4]>,
    /// For a ghost, or a node with uprights or in which hops end, one more than the index of its
    /// block. Else 0.
    special: Vec<u32>,
    wave: Vec<Found>,
    next_wave: Vec<Found>,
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
        (self.corner, self.beyond) = (graph.bounds.min, ((2.0 * range) as u32).min(1 << 30) + 1);
        self.blocks.clear();
        self.block_at.clear();
        self.costs.clear();
        self.sides.clear();
        self.special.clear();
        goals.iter().for_each(|&goal| self.offer(graph, goal, 0));
        let mut front = 0;
        while !self.wave.is_empty() {
            front += WAVE;
            self.advance(graph, front);
        }
        let covered = self.blocks.iter().map(|Block { chunk, first }| {
            let costs = &self.costs[*first as usize..][..chunk.sides.len()];
            costs.iter().map(|&cost| u32::from(cost < self.beyond)).sum::<u32>() as usize
        });
        covered.sum()
    }

    /// The move to make from a cell; `None` at a goal and out of range.
    pub fn next_move(&self, cell: impl Into<IVec3>) -> Option<Move> {
        let (chunk, node, here) = self.look_up(cell.into())?;
        let is_best =
            |&step: &Move| self.look_up(step.to).is_some_and(|it| it.2 + cost(step) == here);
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
        let Block { chunk, first } = &self.blocks[*self.block_at.get(&self.key(cell))? as usize];
        let node = chunk.node_at(cell)?;
        let cost = self.costs[*first as usize + node.index()];
        (cost < self.beyond).then_some((chunk, node, cost))
    }

    /// Goes on from all of the wave that costs less than `front`, and leaves the next wave.
    fn advance(&mut self, graph: &NavGraph, front: u32) {
        let mut done = 0;
        // Ghosts, uprights and hops add to the wave while it is under way.
        while done < self.wave.len() {
            let batch = done..self.wave.len().min(done + BATCH);
            done = batch.end;
            for nth in ones(self.spread_batch(batch.clone(), front)) {
                self.follow_special(graph, self.wave[batch.start + nth]);
            }
        }
        self.wave.clear();
        std::mem::swap(&mut self.wave, &mut self.next_wave);
    }

    /// Spreads over the level sides of some of the wave. Returns which of those are special.
    ///
    /// Whether a neighbour is nearer is as good as random, so each pass notes its answers in a word
    /// rather than branch on them.
    #[inline]
    fn spread_batch(&mut self, batch: Range<usize>, front: u32) -> u64 {
        let (wave, costs) = (&self.wave[batch], &mut self.costs[..]);
        let mut neighbours = [[Found::default(); 4]; BATCH];
        let (mut early, mut special) = (0, 0);
        for (nth, (found, neighbours)) in wave.iter().zip(&mut neighbours).enumerate() {
            if found.cost >= front {
                early |= 1 << nth;
                *neighbours = [*found; 4];
                continue;
            }
            special |= u64::from(self.special[found.at as usize] != 0) << nth;
            let sides = self.sides[found.at as usize];
            *neighbours = std::array::from_fn(|way| found.across(sides[way]));
        }
        let mut nearer = 0;
        for (nth, &four) in neighbours[..wave.len()].iter().enumerate() {
            let known: [u32; 4] = std::array::from_fn(|way| costs[four[way].at as usize]);
            for way in 0..4 {
                nearer |= u64::from(four[way].cost < known[way]) << (4 * nth + way);
                costs[four[way].at as usize] = known[way].min(four[way].cost);
            }
        }
        self.next_wave.extend(ones(nearer).map(|nth| neighbours[nth / 4][nth % 4]));
        self.next_wave.extend(ones(early).map(|nth| wave[nth]));
        special
    }

    fn follow_special(&mut self, graph: &NavGraph, found: Found) {
        let Block { chunk, first, .. } = &self.blocks[self.special[found.at as usize] as usize - 1];
        let node = Node((found.at - first) as u16);
        let cell = chunk.cell(node);
        if chunk.is_ghost(node) {
            return self.offer(graph, cell, found.cost);
        }
        chunk.uprights_of(node).into_iter().for_each(|side| self.lower(found.across(side)));
        for hop in graph.hops_into(cell) {
            self.offer(graph, hop.from, found.cost + cost(hop));
        }
    }

    #[inline]
    fn lower(&mut self, found: Found) {
        if found.cost < self.costs[found.at as usize] {
            self.costs[found.at as usize] = found.cost;
            self.wave.push(found);
        }
    }

    fn offer(&mut self, graph: &NavGraph, cell: IVec3, cost: u32) {
        let Some((slot, chunk, node)) = graph.locate(cell) else { return };
        let block = *self.block_at.entry(self.key(cell)).or_insert_with(|| {
            let (first, block) = (self.costs.len(), self.blocks.len() as u32);
            let end = first + chunk.places.len();
            self.blocks.push(Block { chunk: chunk.clone(), first: first as u32 });
            self.costs.resize(end, self.beyond);
            self.sides.extend_from_slice(&chunk.sides);
            self.special.extend(
                chunk.uprights.iter().map(|&it| (block + 1) * u32::from(it != [Side::NONE; 2])),
            );
            self.special.resize(self.sides.len(), 0);
            self.sides.resize(end, [Side::NONE; 4]);
            self.special.resize(end, block + 1);
            let hop_ends =
                graph.slots[slot.index()].hops_in.iter().filter_map(|it| chunk.node_at(it.to));
            hop_ends.for_each(|node| self.special[first + node.index()] = block + 1);
            block
        });
        self.lower(Found { at: self.blocks[block as usize].first + u32::from(node.0), cost });
    }
}

/// The positions of the set bits, lowest first.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1;
        lowest
    })
}
