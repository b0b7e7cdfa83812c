//! Building a graph's chunks, the first time and after edits.

use std::sync::Arc;

use tomb_core::{Body, CellBox, IVec3, Terrain};

use crate::{
    NavGraph,
    chunk::Chunk,
    exits::Exits,
    graph::{Arrival, SlotId},
    window::Window,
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
        self.done == self.total
    }

    /// The share that is done, from 0 to 1.
    pub fn share(self) -> f32 {
        if self.is_done() { 1.0 } else { self.done as f32 / self.total as f32 }
    }
}

impl NavGraph {
    /// Builds at most `budget` of the chunks that are waiting. A chunk is 16 cells a side.
    pub fn bake(&mut self, terrain: &impl Terrain, budget: u32) -> Progress {
        for _ in 0..budget {
            let Some(slot) = self.queue.pop_front() else { break };
            let cells = self.cells_of(slot);
            let mut chunk = Chunk::build(terrain, &self.body, &mut self.window, cells, self.bounds);
            if let Some(chunk) = chunk.as_mut().filter(|_| self.has_paths) {
                chunk.exits = Exits::find(chunk, |cell| self.chunk_of(cell));
            }
            self.install(slot, chunk.map(Arc::new));
            self.baked = self.baked.saturating_add(1);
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
        let above = near.max.y.saturating_add(Body::LONGEST_FALL.into());
        for slot in self.slots_in(near.layers(near.min.y, above)) {
            let mut read = Window::around(&self.body, self.cells_of(slot));
            read.min.y = self.chunk(slot).map_or(read.min.y, |chunk| chunk.deepest_read);
            if read.meets(cells)
                && !std::mem::replace(&mut self.slots[slot.0 as usize].is_queued, true)
            {
                self.queue.push_front(slot);
            }
        }
    }

    /// How far the current bake or repair has got.
    pub fn progress(&self) -> Progress {
        Progress { done: self.baked, total: self.baked.saturating_add(self.queue.len() as u32) }
    }

    /// Replaces a chunk, and what other chunks know of the moves that come from it.
    fn install(&mut self, source: SlotId, chunk: Option<Arc<Chunk>>) {
        let slot = &mut self.slots[source.0 as usize];
        let old = std::mem::replace(&mut slot.chunk, chunk.clone());
        slot.is_queued = false;

        let ends = |chunk: &Option<Arc<Chunk>>| {
            let crossings = (0..).zip(chunk.iter().flat_map(|chunk| &chunk.crossings.items));
            crossings
                .filter_map(|(index, it)| Some((self.slot_of(it.to)?, it.to, index)))
                .collect::<Vec<_>>()
        };
        let (old, new) = (ends(&old), ends(&chunk));
        let mut targets: Vec<_> = old.iter().chain(&new).map(|&(target, ..)| target).collect();
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let cells = self.cells_of(target);
            let kept = self.arrivals(target).iter().copied().filter(|it| it.source != source);
            let added = new.iter().filter_map(|&(_, to, crossing)| {
                Some(Arrival { cell: cells.index_of(to)? as u16, source, crossing })
            });
            let mut arrivals: Vec<_> = kept.chain(added).collect();
            arrivals.sort_by_key(|it| (it.cell, it.source, it.crossing));
            self.slots[target.0 as usize].arrivals =
                (!arrivals.is_empty()).then(|| Arc::new(arrivals));
        }
    }
}
