//! The abstract graph of the hierarchical search (HPA*), between chunks: each exit as a *transition* that knows the region that
//! it leads into. This is all that a search reads until it has found a way.

use tomb_core::IVec3;

use super::{NavGraph, SlotId};
use crate::chunk::{
    Chunk, Node, cost, estimate,
    regions::{Exit, Extent, Span},
};

slotmap::new_key_type! {
    /// A region's handle in the whole graph. It depends on the order of baking, so no result may.
    pub(crate) struct AreaId;
}

impl AreaId {
    /// For a search's own tables: at most the capacity of the graph's slot map.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.as_ffi() as u32 as usize
    }
}

/// A slot, and the number of one of its chunk's exits. It has no padding, which would stall each copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TransitionId(pub(crate) SlotId, pub(crate) u32);

/// Where one stands in a region, and what it takes to leave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) area: AreaId,
    pub(crate) slot: SlotId,
    pub(crate) exits: Span,
    /// How much more it costs to get through each exit than it would on open ground. A region with
    /// more exits is open ground, or nearly.
    detours: [u8; 24],
}

impl Entry {
    #[inline]
    pub(crate) fn detour(&self, nth_exit: usize) -> u32 {
        self.detours.get(nth_exit).map_or(0, |&detour| detour.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transition {
    pub(crate) ends: Extent,
    /// In the middle of a bake or a repair, an exit can lead to a cell that is no node.
    pub(crate) entry: Option<Entry>,
}

impl NavGraph {
    /// Takes away a slot's transitions, before its chunk is replaced.
    pub(crate) fn remove_transitions(&mut self, slot: SlotId) {
        let Some(chunk) = self.chunk(slot).cloned() else { return };
        for exit in &chunk.regions.exits {
            if let Some(target) = self.slot_of(exit.middle.to) {
                self.slots[target.index()].transitions_in.retain(|transition| transition.0 != slot);
            }
        }
        self.slots[slot.index()].transitions.clear();
        self.slots[slot.index()].areas.drain(..).for_each(|area| _ = self.areas.remove(area));
    }

    /// Gives a slot's new chunk its transitions, and links those and all that lead into it.
    pub(crate) fn add_transitions(&mut self, slot: SlotId) {
        let chunk = self.chunk(slot).cloned();
        let regions = chunk.iter().flat_map(|chunk| &chunk.regions.list);
        self.slots[slot.index()].areas.extend(regions.map(|_| self.areas.insert(())));
        for nth in 0..self.slots[slot.index()].transitions_in.len() {
            let id = self.slots[slot.index()].transitions_in[nth];
            let entry = self.entry_at(self.exit_of(id).1.middle.to);
            self.slots[id.0.index()].transitions[id.1 as usize].entry = entry;
        }
        let exits = chunk.as_ref().map_or(&[][..], |chunk| &chunk.regions.exits);
        self.slots[slot.index()].transitions.reserve_exact(exits.len());
        for (number, exit) in (0..).zip(exits) {
            let transition = Transition { ends: exit.ends, entry: self.entry_at(exit.middle.to) };
            self.slots[slot.index()].transitions.push(transition);
            if let Some(target) = self.slot_of(exit.middle.to) {
                let others = &mut self.slots[target.index()].transitions_in;
                others.insert(
                    others.partition_point(|other| other.0 <= slot),
                    TransitionId(slot, number),
                );
            }
        }
    }

    pub(crate) fn entry_at(&self, cell: IVec3) -> Option<Entry> {
        let (slot, chunk, node) = self.locate(cell)?;
        let exits = chunk.regions.list[chunk.regions.of(node).index()].exits;
        let mut detours = [0; _];
        for (detour, (exit, distance)) in detours.iter_mut().zip(chunk.regions.exits_from(node)) {
            let open_ground = estimate(cell, exit.ends.nearest(cell));
            *detour = (distance + cost(exit.middle)).saturating_sub(open_ground).min(255) as u8;
        }
        Some(Entry { area: self.area_of(slot, chunk, node), slot, exits, detours })
    }

    /// The cost from a cell of a transition's region to its nearest move.
    pub(crate) fn distance_to(&self, id: TransitionId, cell: IVec3) -> Option<u32> {
        let (chunk, _) = self.exit_of(id);
        let (page, lane) = chunk.regions.distances_to(id.1 as usize);
        Some(page[chunk.node_at(cell)?.index()][lane] as u32)
    }

    /// Of the transitions between the same two regions as `found`, the cheapest from `cell` on. The
    /// search keeps the one that heads for the goal, though the way may turn back after it.
    pub(crate) fn best_parallel(
        &self,
        found: TransitionId,
        cell: IVec3,
        onward: impl Fn(IVec3) -> Option<u32>,
    ) -> TransitionId {
        let (chunk, exit) = self.exit_of(found);
        let area_after = |id| self.transition(id).entry.map(|entry| entry.area);
        let exits = chunk.regions.list[exit.region.index()].exits.range();
        let all = exits.map(|number| TransitionId(found.0, number as u32));
        let others = all.filter(|&id| id != found && area_after(id) == area_after(found));
        let price = |id| {
            let (_, Exit { middle, ends, .. }) = self.exit_of(id);
            let onward = onward(ends.nearest(cell)).or_else(|| onward(middle.to))?;
            Some(self.distance_to(id, cell)? + cost(*middle) + onward)
        };
        let is_cheaper = |other, best| price(other).zip(price(best)).is_some_and(|(a, b)| a < b);
        others.fold(found, |best, other| if is_cheaper(other, best) { other } else { best })
    }

    #[inline]
    pub(crate) fn area_of(&self, slot: SlotId, chunk: &Chunk, node: Node) -> AreaId {
        self.slots[slot.index()].areas[chunk.regions.of(node).index()]
    }

    #[inline]
    pub(crate) fn transition(&self, TransitionId(slot, number): TransitionId) -> &Transition {
        &self.slots[slot.index()].transitions[number as usize]
    }

    /// The chunk that a transition leaves, and the exit that it stands for.
    #[inline]
    pub(crate) fn exit_of(&self, TransitionId(slot, number): TransitionId) -> (&Chunk, &Exit) {
        let chunk = self.chunk(slot).expect("transitions close before their chunk goes");
        (chunk, &chunk.regions.exits[number as usize])
    }
}
