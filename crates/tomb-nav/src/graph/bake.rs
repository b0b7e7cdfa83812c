//! Building a graph's chunks, the first time and after edits.

use std::sync::Arc;

use smallvec::SmallVec;
use tomb_core::{Body, CellBox, IVec3, Terrain, glam::Vec3Swizzles};

use super::{NavGraph, SlotId};
use crate::{
    build::Window,
    chunk::{Chunk, index_of},
};

/// How far work that is done in slices has got. A bake or a repair counts chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The items that are done.
    pub done: u32,
    /// Those that are done or waiting.
    pub total: u32,
}

impl Progress {
    /// So many of so many. More than all counts as all.
    pub fn new(done: u32, total: u32) -> Self {
        Self { done: done.min(total), total }
    }

    /// Whether nothing is waiting.
    pub fn is_done(self) -> bool {
        self.done >= self.total
    }

    /// The share that is done, from 0 to 1.
    pub fn share(self) -> f32 {
        if self.is_done() { 1.0 } else { self.done as f32 / self.total as f32 }
    }
}

impl NavGraph {
    /// Builds at most `budget` of the chunks that are waiting. A chunk is 16 cells a side.
    pub fn bake(&mut self, terrain: &impl Terrain, budget: u32) -> Progress {
        let mut left = self.queue.len().min(budget as usize);
        while left > 0 {
            let (count, row) = self.next_row(left);
            self.builder.read(terrain, row);
            for nth in 0..count {
                let (slot, cells) = (self.queue[nth], self.cells_of(self.queue[nth]));
                let chunk = self.builder.build(terrain, cells, self.bounds, self.has_paths);
                self.install(slot, chunk.map(Arc::new));
            }
            self.queue.drain(..count);
            (left, self.baked) = (left - count, self.baked.saturating_add(count as u32));
        }
        self.progress()
    }

    /// Tells the graph that the blocks in `cells` were edited. The chunks whose moves depend on them
    /// go to the front of the queue for [`bake`](Self::bake).
    pub fn changed(&mut self, cells: CellBox) {
        if self.queue.is_empty() {
            self.baked = 0;
        }
        let read_by_one_cell = Window::around(&self.body, CellBox::cell(IVec3::ZERO));
        let near = cells.grown(read_by_one_cell.size());
        let above = near.max.y.saturating_add(Body::MAX_FALL.into());
        for slot in self.slots_in(near.layers(near.min.y, above)) {
            let mut read = Window::around(&self.body, self.cells_of(slot));
            read.min.y = self.chunk(slot).map_or(read.min.y, |chunk| chunk.deepest_read);
            if read.meets(cells)
                && !std::mem::replace(&mut self.slots[slot.index()].is_queued, true)
            {
                self.queue.push_front(slot);
            }
        }
    }

    /// How far the current bake or repair has got.
    pub fn progress(&self) -> Progress {
        Progress { done: self.baked, total: self.baked.saturating_add(self.queue.len() as u32) }
    }

    /// How many of the first `most` chunks of the queue can be read as one row along x, and that row.
    fn next_row(&self, most: usize) -> (usize, CellBox) {
        let (first, widest) = (self.cells_of(self.queue[0]), self.builder.widest());
        let rows = self.queue.iter().take(most).scan(first, |row, &slot| {
            *row = row.union(self.cells_of(slot));
            (row.size().x <= widest && row.size().yz() == first.size().yz()).then_some(*row)
        });
        (1..).zip(rows).last().unwrap_or((1, first))
    }

    /// Replaces a chunk, and what other chunks know of the moves that come from it.
    fn install(&mut self, slot: SlotId, chunk: Option<Arc<Chunk>>) {
        self.slots[slot.index()].is_queued = false;
        if self.slots[slot.index()].chunk == chunk {
            return;
        }
        self.remove_transitions(slot);
        self.unlink(slot);
        let old = std::mem::replace(&mut self.slots[slot.index()].chunk, chunk.clone());
        self.list_hops(slot, old.as_deref(), chunk.as_deref());
        self.add_transitions(slot);
        self.link(slot);
    }

    /// Tells the slots where a chunk's hops end that it has changed.
    fn list_hops(&mut self, slot: SlotId, old: Option<&Chunk>, chunk: Option<&Chunk>) {
        let (cells, mut targets) = (self.cells_of(slot), SmallVec::<[_; 32]>::new());
        for hop in old.iter().chain(&chunk).flat_map(|chunk| &chunk.hops) {
            if let Some(target) = self.slot_of(hop.to).filter(|slot| !targets.contains(slot)) {
                self.slots[target.index()].hops_in.retain(|hop| !cells.contains(hop.from));
                targets.push(target);
            }
        }
        for step in chunk.iter().flat_map(|chunk| chunk.hops.iter().map(|&hop| chunk.move_of(hop)))
        {
            if let Some(target) = self.slot_of(step.to) {
                self.slots[target.index()].hops_in.push(step);
            }
        }
        for target in targets {
            let hops = &mut self.slots[target.index()].hops_in;
            hops.sort_unstable_by_key(|hop| (index_of(hop.to), hop.from.to_array()));
        }
    }
}
