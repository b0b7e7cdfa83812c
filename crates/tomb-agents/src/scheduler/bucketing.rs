//! Keeping each agent in the buckets that its placement calls for.

use glam::Vec3;

use super::{Record, Scheduler};
use crate::{
    AgentError, AgentId, AgentSettings, MAX_DISTANCE, Placement,
    grid::{Lanes, stays_in_cell},
    id::Slot,
    proximity::Proximity,
};

/// The grids that agents are bucketed by, in cells to the metre.
#[derive(Clone, Copy)]
pub(super) struct Borders {
    cells: f32,
    /// `None` while nothing is culled.
    chunks: Option<f32>,
}

impl Borders {
    pub(super) fn new(settings: &AgentSettings, proximity: &Proximity) -> Self {
        let chunks = settings.cull_with_chunks.then(|| settings.bucket_size.recip());
        Self { cells: proximity.finest_cell().recip(), chunks }
    }
}

impl<T: Copy> Scheduler<T> {
    /// Fills a vacant slot. The agent is in no bucket until it is [rebucketd](Self::rebucket).
    pub(super) fn enter(&mut self, record: Record<T>, placement: &Placement) {
        let index = record.id.index();
        (self.ids[index], self.half_extents[index]) = (Some(record.id), placement.half_extent);
        (self.records[index], self.hot_data[index].position) = (Some(record), placement.position);
    }

    pub(super) fn placement_of(&self, record: &Record<T>) -> Placement {
        Placement {
            position: self.position_of_present(record.id),
            half_extent: self.half_extents[record.id.index()],
            active_range: record.active_range,
        }
    }

    /// Of an agent that is known to be here.
    #[inline]
    pub(crate) fn position_of_present(&self, id: AgentId) -> Vec3 {
        self.hot_data[id.index()].position
    }

    /// Moves an agent that is known to be here. Most moves cross no border, and touch no bucket.
    #[inline]
    pub(crate) fn move_present(&mut self, id: AgentId, position: Vec3) -> Result<(), AgentError> {
        self.move_each(&[id], |_, _| Some(position))
    }

    /// Moves each of some agents that are known to be here to where `to` says. Returns the first
    /// error.
    #[inline]
    pub(crate) fn move_each(
        &mut self,
        ids: &[AgentId],
        mut to: impl FnMut(AgentId, Vec3) -> Option<Vec3>,
    ) -> Result<(), AgentError> {
        let (mut ids, mut outcome) = (ids.iter(), Ok(()));
        loop {
            // The inner loop calls nothing, so all that it needs stays in registers.
            let (borders, hot_data, half_extents) =
                (self.borders, &mut self.hot_data[..], &self.half_extents[..]);
            let at_border = ids.find_map(|&id| {
                let hot = &mut hot_data[id.index()];
                let position = to(id, hot.position)?;
                let (from, to) = (Lanes::from(hot.position), Lanes::from(position));
                let stays_in_chunks = |density| {
                    let reach = Lanes::from(half_extents[id.index()]);
                    stays_in_cell(from - reach, to - reach, density)
                        && stays_in_cell(from + reach, to + reach, density)
                };
                let is_valid = to.abs().cmple(Lanes::splat(MAX_DISTANCE)).all();
                if !is_valid || !borders.chunks.is_none_or(stays_in_chunks) {
                    return Some((id, Some(position)));
                }
                hot.position = position;
                (!stays_in_cell(from, to, borders.cells)).then_some((id, None))
            });
            match at_border {
                Some((id, Some(position))) => {
                    outcome = outcome.and(self.amend(id, move |old| Placement { position, ..old }));
                }
                Some((id, None)) => self.proximity.follow(id.slot(), &self.hot_data),
                None => return outcome,
            }
        }
    }

    /// Kept out of line, so that what is left of a move fits in the caller's loop.
    #[cold]
    #[inline(never)]
    pub(super) fn amend(
        &mut self,
        id: AgentId,
        change: impl FnOnce(Placement) -> Placement,
    ) -> Result<(), AgentError> {
        let placement =
            change(self.placement_of(self.record(id).ok_or(AgentError::NoSuchAgent(id))?));
        placement.validate()?;
        self.record_mut(id)?.active_range = placement.active_range;
        self.half_extents[id.index()] = placement.half_extent;
        self.hot_data[id.index()].position = placement.position;
        self.rebucket(id.slot());
        Ok(())
    }

    /// Brings all that follows from an agent's placement up to date.
    pub(super) fn rebucket(&mut self, slot: Slot) {
        let index = slot as usize;
        let (Some(record), hot) = (&mut self.records[index], &mut self.hot_data[index]) else {
            return;
        };
        let range = record.active_range.max(self.settings.near_range);
        hot.range_squared = range * range;
        if record.banked.is_none() {
            self.proximity.place(slot, hot.position, range);
        }
        record.is_hidden = self.settings.cull_with_chunks && {
            let body = Placement::at(hot.position).with_half_extent(self.half_extents[index]);
            self.culling.place(slot, &body, &self.settings);
            self.culling.occluded.hides(&body, &self.settings)
        };
        if record.is_hidden != record.was_hidden {
            self.unsettled.insert(slot);
        }
    }

    pub(super) fn rebucket_all(&mut self) {
        for slot in 0..self.records.len() as Slot {
            if !self.settings.cull_with_chunks {
                self.culling.buckets.remove(slot);
            }
            self.rebucket(slot);
        }
    }
}
