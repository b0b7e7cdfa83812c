//! The visits of a search, and which to go on from next.

use tomb_core::IVec3;

use crate::gates::GateId;

/// Totals this near to each other are taken in any order.
pub(super) const BUCKET: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VisitId(u32);

const NONE: VisitId = VisitId(u32::MAX);

/// A way through a gate, or to the goal if there is no gate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) gate: Option<GateId>,
    /// About where it comes out.
    pub(super) cell: IVec3,
    pub(super) cost: u32,
    /// The cost, and the least that is still to come.
    pub(super) total: u32,
    pub(super) before: Option<VisitId>,
}

/// Totals never fall along a way, so the queue is a row of buckets that are emptied in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// Each with the next in its bucket.
    visits: Vec<(Visit, VisitId)>,
    buckets: Vec<VisitId>,
    current: usize,
    least_total: u32,
    /// The lowest total through each gate.
    best: Vec<u32>,
}

impl Frontier {
    pub(super) fn begin(&mut self, gates: usize, least_total: u32) {
        for gate in self.visits.drain(..).filter_map(|(visit, _)| visit.gate) {
            self.best[gate.index()] = u32::MAX;
        }
        self.best.resize(gates, u32::MAX);
        self.buckets.clear();
        (self.current, self.least_total) = (0, least_total);
    }

    pub(super) fn has_been_through(&self, gate: GateId) -> bool {
        self.best[gate.index()] != u32::MAX
    }

    /// Adds a visit, unless one as good has been through its gate.
    #[inline]
    pub(super) fn offer(&mut self, visit: Visit) {
        if let Some(gate) = visit.gate {
            let best = &mut self.best[gate.index()];
            if visit.total >= *best {
                return;
            }
            *best = visit.total;
        }
        let bucket = ((visit.total - self.least_total) / BUCKET) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 64, NONE);
        }
        let next = std::mem::replace(&mut self.buckets[bucket], VisitId(self.visits.len() as u32));
        self.visits.push((visit, next));
    }

    /// One of the most promising visits that no better one has replaced.
    #[inline]
    pub(super) fn take(&mut self) -> Option<(VisitId, Visit)> {
        loop {
            let id = *self.buckets.get(self.current)?;
            let Some(&(visit, next)) = self.visits.get(id.0 as usize) else {
                self.current += 1;
                continue;
            };
            self.buckets[self.current] = next;
            if visit.gate.is_none_or(|gate| self.best[gate.index()] == visit.total) {
                return Some((id, visit));
            }
        }
    }

    /// The visits that lead to one, last first.
    pub(super) fn way_back(&self, last: Option<VisitId>) -> impl Iterator<Item = Visit> {
        let visit = |id: VisitId| self.visits[id.0 as usize].0;
        std::iter::successors(last.map(visit), move |it| it.before.map(visit))
    }
}
