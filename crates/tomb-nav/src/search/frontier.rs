//! The visits of a search, and which to go on from next.

use tomb_core::IVec3;

use crate::graph::transitions::{AreaId, TransitionId};

/// Totals this near to each other are taken in any order.
const BUCKET: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VisitId(u32);

impl VisitId {
    /// What comes before the first visit of a way, and after the last of a bucket.
    pub(super) const NONE: Self = Self(u32::MAX);
}

/// A way through a transition.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) transition: TransitionId,
    /// The region that it leads into, and about where.
    pub(super) area: AreaId,
    pub(super) cell: IVec3,
    pub(super) cost: u32,
    /// The cost, and the least that is still to come.
    pub(super) total: u32,
    pub(super) before: VisitId,
}

/// Totals never fall along a way, so the queue is a row of buckets that are emptied in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// Each with the next in its bucket.
    visits: Vec<(Visit, VisitId)>,
    buckets: Vec<VisitId>,
    current: usize,
    least_total: u32,
    /// The lowest cost plus total into each region. The total alone would count on the way going
    /// straight on to the goal, which in a maze it seldom does.
    best: Vec<u32>,
}

impl Frontier {
    pub(super) fn begin(&mut self, areas: usize, least_total: u32) {
        self.visits.drain(..).for_each(|(visit, _)| self.best[visit.area.index()] = u32::MAX);
        self.best.resize(areas, u32::MAX);
        self.buckets.clear();
        (self.current, self.least_total) = (0, least_total);
    }

    /// [`u32::MAX`] if no visit has led there.
    #[inline]
    pub(super) fn best_into(&self, area: AreaId) -> u32 {
        self.best[area.index()]
    }

    /// No visit that is still waiting has a lower total.
    #[inline]
    pub(super) fn floor(&self) -> u32 {
        self.least_total + self.current as u32 * BUCKET
    }

    /// Adds a visit, unless one as good leads into its region.
    #[inline(always)]
    pub(super) fn offer(&mut self, visit: Visit) {
        let best = &mut self.best[visit.area.index()];
        if visit.cost + visit.total < *best {
            *best = visit.cost + visit.total;
            let bucket = ((visit.total - self.least_total) / BUCKET) as usize;
            if bucket >= self.buckets.len() {
                self.buckets.resize(bucket + 64, VisitId::NONE);
            }
            let id = VisitId(self.visits.len() as u32);
            self.visits.push((visit, std::mem::replace(&mut self.buckets[bucket], id)));
        }
    }

    #[inline]
    pub(super) fn visit(&self, id: VisitId) -> &Visit {
        &self.visits[id.0 as usize].0
    }

    /// One of the most promising visits that no better one has replaced.
    #[inline]
    pub(super) fn take(&mut self) -> Option<VisitId> {
        loop {
            let id = *self.buckets.get(self.current)?;
            let Some((visit, next)) = self.visits.get(id.0 as usize) else {
                self.current += 1;
                continue;
            };
            self.buckets[self.current] = *next;
            if self.best[visit.area.index()] == visit.cost + visit.total {
                return Some(id);
            }
        }
    }

    /// The transitions that lead to a visit, last first.
    pub(super) fn way_back(&self, last: VisitId) -> impl Iterator<Item = TransitionId> {
        let visit = |id: VisitId| self.visits.get(id.0 as usize).map(|(visit, _)| visit);
        std::iter::successors(visit(last), move |later| visit(later.before))
            .map(|visit| visit.transition)
    }
}
