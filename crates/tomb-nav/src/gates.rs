//! The upper level of the hierarchy, between chunks: each exit as a *gate* that lists the gates that
//! come next. This is all that a search reads.

use std::ops::Index;

use tomb_core::{IVec3, Move};

use crate::{
    NavGraph,
    chunk::{Chunk, Node, cost, estimate},
    graph::SlotId,
    regions::{Exit, Extent, RegionId},
};

/// A gate's place in the graph's list. It depends on the order of baking, so no result may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GateId(u32);

impl GateId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A region of the whole graph.
pub(crate) type Area = (SlotId, RegionId);

/// A gate that can be taken next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Onward {
    pub(crate) gate: GateId,
    /// How much more it costs to get through than it would on open ground.
    pub(crate) detour: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub(crate) ends: Extent,
    /// In the middle of a bake or a repair, an exit can lead to a cell that is no node.
    pub(crate) landing: Option<Area>,
    pub(crate) onward: Vec<Onward>,
    pub(crate) slot: SlotId,
    /// The exit's number in that slot's chunk.
    pub(crate) exit: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gates {
    list: Vec<Gate>,
    free: Vec<GateId>,
}

impl Gates {
    /// One more than the highest id.
    pub(crate) fn id_count(&self) -> usize {
        self.list.len()
    }

    fn add(&mut self, gate: Gate) -> GateId {
        let Some(id) = self.free.pop() else {
            self.list.push(gate);
            return GateId(self.list.len() as u32 - 1);
        };
        let onward = std::mem::take(&mut self.list[id.index()].onward);
        self.list[id.index()] = Gate { onward, ..gate };
        id
    }
}

impl Index<GateId> for Gates {
    type Output = Gate;

    #[inline]
    fn index(&self, id: GateId) -> &Gate {
        &self.list[id.index()]
    }
}

impl NavGraph {
    /// Takes away a slot's gates, before its chunk is replaced.
    pub(crate) fn close_gates(&mut self, slot: SlotId) {
        while let Some(id) = self.slots[slot.index()].gates.pop() {
            if let Some(target) = self.slot_of(self.middle_of(id).to) {
                self.slots[target.index()].gates_in.retain(|&other| other != id);
            }
            self.gates.free.push(id);
        }
    }

    /// Gives a slot's new chunk its gates, and links those and all that lead into it.
    pub(crate) fn open_gates(&mut self, slot: SlotId) {
        let chunk = self.chunk(slot).cloned();
        for (number, exit) in (0..).zip(chunk.iter().flat_map(|chunk| &chunk.regions.exits)) {
            let gate =
                Gate { ends: exit.ends, landing: None, onward: Vec::new(), slot, exit: number };
            let id = self.gates.add(gate);
            self.slots[slot.index()].gates.push(id);
            if let Some(target) = self.slot_of(exit.middle.to) {
                let others = &mut self.slots[target.index()].gates_in;
                others.insert(others.partition_point(|&other| self.gates[other].slot <= slot), id);
            }
        }
        for nth in 0..self.slots[slot.index()].gates.len() {
            self.link(self.slots[slot.index()].gates[nth]);
        }
        for nth in 0..self.slots[slot.index()].gates_in.len() {
            let id = self.slots[slot.index()].gates_in[nth];
            if self.gates[id].slot != slot {
                self.link(id);
            }
        }
    }

    fn link(&mut self, id: GateId) {
        let (entering, mut onward) =
            (self.middle_of(id), std::mem::take(&mut self.gates.list[id.index()].onward));
        onward.clear();
        let landing = self.locate(entering.to).map(|(slot, chunk, node)| {
            // Turning straight back leads nowhere new, and would have every gate tried both ways.
            onward.extend(self.onward_from(slot, chunk, node, Some(entering.from)));
            (slot, chunk.regions.of(node))
        });
        let gate = &mut self.gates.list[id.index()];
        (gate.landing, gate.onward) = (landing, onward);
    }

    /// The gates of a node's region, but for one whose middle move ends in `except`.
    pub(crate) fn onward_from(
        &self,
        slot: SlotId,
        chunk: &Chunk,
        node: Node,
        except: Option<IVec3>,
    ) -> impl Iterator<Item = Onward> {
        let (cell, gates) = (chunk.cell(node), &self.slots[slot.index()].gates);
        chunk.regions.exits_from(node).filter_map(move |(number, distance)| {
            let exit = &chunk.regions.exits[number];
            let open_ground = estimate(cell, exit.ends.nearest(cell));
            let detour = (distance + cost(exit.middle)).saturating_sub(open_ground);
            (Some(exit.middle.to) != except).then_some(Onward { gate: gates[number], detour })
        })
    }

    fn middle_of(&self, id: GateId) -> Move {
        self.exit_of(id).1.middle
    }

    /// The chunk that a gate leaves, and the exit that it stands for.
    #[inline]
    pub(crate) fn exit_of(&self, id: GateId) -> (&Chunk, &Exit) {
        let gate = &self.gates[id];
        let chunk = self.chunk(gate.slot).expect("gates close before their chunk goes");
        (chunk, &chunk.regions.exits[usize::from(gate.exit)])
    }
}
