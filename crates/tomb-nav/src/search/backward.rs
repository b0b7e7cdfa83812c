//! A flood over the regions that lead to the goal. It only asks whether there is a way at all, and
//! ends soon where the goal is shut in, however large the rest of the world is.

use hashbrown::HashSet;

use super::frontier::Frontier;
use crate::{NavGraph, gates::Area};

#[derive(Clone, Debug, Default)]
pub(super) struct Backward {
    found: HashSet<Area>,
    open: Vec<Area>,
}

impl Backward {
    pub(super) fn begin(&mut self, goal: Area) {
        self.found.clear();
        self.found.insert(goal);
        self.open.clear();
        self.open.push(goal);
    }

    /// Looks at what leads into one more region. Says whether there is a way, once that is known.
    pub(super) fn step(
        &mut self,
        graph: &NavGraph,
        start: Area,
        forward: &Frontier,
    ) -> Option<bool> {
        let area = self.open.pop()?;
        if area == start {
            return Some(true);
        }
        for &gate in &graph.slots[area.0.index()].gates_in {
            if graph.gates[gate].landing == Some(area) {
                if forward.has_been_through(gate) {
                    return Some(true);
                }
                let source = (graph.gates[gate].slot, graph.exit_of(gate).1.region);
                if self.found.insert(source) {
                    self.open.push(source);
                }
            }
        }
        self.open.is_empty().then_some(false)
    }
}
