//! A flood over the regions that lead to the goal. It only asks whether there is a way at all, and
//! ends soon where the goal is shut in, however large the rest of the world is.

use hashbrown::HashSet;

use crate::{
    NavGraph,
    graph::{SlotId, transitions::AreaId},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Backward {
    found: HashSet<AreaId>,
    open: Vec<(SlotId, AreaId)>,
}

impl Backward {
    pub(super) fn begin(&mut self, slot: SlotId, goal: AreaId) {
        self.found.clear();
        self.found.insert(goal);
        self.open.clear();
        self.open.push((slot, goal));
    }

    /// Looks at what leads into one more region. Says whether there is a way, once that is known.
    pub(super) fn step(
        &mut self,
        graph: &NavGraph,
        is_reached: impl Fn(AreaId) -> bool,
    ) -> Option<bool> {
        let (slot, area) = self.open.pop()?;
        if is_reached(area) {
            return Some(true);
        }
        for &transition in &graph.slots[slot.index()].transitions_in {
            if graph.transition(transition).entry.is_some_and(|entry| entry.area == area) {
                let source = graph.slots[transition.0.index()].areas
                    [graph.exit_of(transition).1.region.index()];
                if self.found.insert(source) {
                    self.open.push((transition.0, source));
                }
            }
        }
        self.open.is_empty().then_some(false)
    }
}
