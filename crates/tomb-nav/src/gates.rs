//! The upper level of the hierarchy, between chunks: each exit as a *gate* that knows the region that
//! it leads into. This is all that a search reads until it has found a way.

use tomb_core::IVec3;

use crate::{
    NavGraph,
    chunk::{Chunk, Node, cost, estimate},
    graph::SlotId,
    regions::{Exit, Extent, Span},
};

/// A region's number in the whole graph. It depends on the order of baking, so no result may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AreaId(u32);

impl AreaId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AreaIds {
    count: u32,
    free: Vec<AreaId>,
}

impl AreaIds {
    /// One more than the highest id.
    pub(crate) fn count(&self) -> usize {
        self.count as usize
    }

    fn take(&mut self) -> AreaId {
        self.free.pop().unwrap_or_else(|| {
            self.count += 1;
            AreaId(self.count - 1)
        })
    }
}

/// A slot, and the number of one of its chunk's exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GateId(pub(crate) SlotId, pub(crate) u16);

/// Where one stands in a region, and what it takes to leave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub(crate) area: AreaId,
    pub(crate) slot: SlotId,
    pub(crate) exits: Span,
    /// How much more it costs to get through each exit than it would on open ground. A region with
    /// more exits is open ground, or nearly.
    detours: [u8; 24],
}

impl Landing {
    #[inline]
    pub(crate) fn detour(&self, nth_exit: usize) -> u32 {
        self.detours.get(nth_exit).map_or(0, |&detour| detour.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) ends: Extent,
    /// In the middle of a bake or a repair, an exit can lead to a cell that is no node.
    pub(crate) landing: Option<Landing>,
}

impl NavGraph {
    /// Takes away a slot's gates, before its chunk is replaced.
    pub(crate) fn close_gates(&mut self, slot: SlotId) {
        let Some(chunk) = self.chunk(slot).cloned() else { return };
        for exit in &chunk.regions.exits {
            if let Some(target) = self.slot_of(exit.middle.to) {
                self.slots[target.index()].gates_in.retain(|gate| gate.0 != slot);
            }
        }
        self.slots[slot.index()].gates.clear();
        self.area_ids.free.append(&mut self.slots[slot.index()].areas);
    }

    /// Gives a slot's new chunk its gates, and links those and all that lead into it.
    pub(crate) fn open_gates(&mut self, slot: SlotId) {
        let chunk = self.chunk(slot).cloned();
        let regions = chunk.iter().flat_map(|chunk| &chunk.regions.list);
        self.slots[slot.index()].areas.extend(regions.map(|_| self.area_ids.take()));
        for nth in 0..self.slots[slot.index()].gates_in.len() {
            let id = self.slots[slot.index()].gates_in[nth];
            let landing = self.landing_at(self.exit_of(id).1.middle.to);
            self.slots[id.0.index()].gates[usize::from(id.1)].landing = landing;
        }
        let exits = chunk.as_ref().map_or(&[][..], |chunk| &chunk.regions.exits);
        self.slots[slot.index()].gates.reserve_exact(exits.len());
        for (number, exit) in (0..).zip(exits) {
            let gate = Gate { ends: exit.ends, landing: self.landing_at(exit.middle.to) };
            self.slots[slot.index()].gates.push(gate);
            if let Some(target) = self.slot_of(exit.middle.to) {
                let others = &mut self.slots[target.index()].gates_in;
                others
                    .insert(others.partition_point(|other| other.0 <= slot), GateId(slot, number));
            }
        }
    }

    pub(crate) fn landing_at(&self, cell: IVec3) -> Option<Landing> {
        let (slot, chunk, node) = self.locate(cell)?;
        let exits = chunk.regions.list[chunk.regions.of(node).index()].exits;
        let mut detours = [0; _];
        for (detour, (exit, distance)) in detours.iter_mut().zip(chunk.regions.exits_from(node)) {
            let open_ground = estimate(cell, exit.ends.nearest(cell));
            *detour = (distance + cost(exit.middle)).saturating_sub(open_ground).min(255) as u8;
        }
        Some(Landing { area: self.area_of(slot, chunk, node), slot, exits, detours })
    }

    #[inline]
    pub(crate) fn area_of(&self, slot: SlotId, chunk: &Chunk, node: Node) -> AreaId {
        self.slots[slot.index()].areas[chunk.regions.of(node).index()]
    }

    #[inline]
    pub(crate) fn gate(&self, GateId(slot, number): GateId) -> &Gate {
        &self.slots[slot.index()].gates[usize::from(number)]
    }

    /// The chunk that a gate leaves, and the exit that it stands for.
    #[inline]
    pub(crate) fn exit_of(&self, GateId(slot, number): GateId) -> (&Chunk, &Exit) {
        let chunk = self.chunk(slot).expect("gates close before their chunk goes");
        (chunk, &chunk.regions.exits[usize::from(number)])
    }
}
