//! Keeping each agent in the buckets that its placement calls for.

use glam::Vec3;

use super::{Record, Scheduler};
use crate::{
    AgentError, AgentId, AgentSettings, MAX_DISTANCE, Placement,
    grid::{Lanes, NestedGrids, stays_in_cell},
    hot_data::HotData,
    id::Slot,
    placement::check_point,
    proximity::Proximity,
    slot_set::SlotSet,
};

/// The grids that agents are bucketed by.
#[derive(Clone, Copy)]
pub(super) struct Borders {
    cells: NestedGrids,
    /// Chunks to the metre. `None` while nothing is culled.
    chunks: Option<f32>,
}

impl Borders {
    pub(super) fn new(settings: &AgentSettings, proximity: &Proximity) -> Self {
        let chunks = settings.cull_with_chunks.then(|| settings.bucket_size.recip());
        Self { cells: proximity.grids, chunks }
    }

    /// Whether a move is sure to leave an agent in its buckets, as most do.
    #[inline(always)]
    fn are_clear_of(self, from: Lanes, to: Lanes, reach: impl FnOnce() -> Vec3) -> bool {
        let stays_in_chunks = |density| {
            let reach = Lanes::from(reach());
            stays_in_cell(from - reach, to - reach, density)
                && stays_in_cell(from + reach, to + reach, density)
        };
        self.cells.share_a_cell(from, to) && self.chunks.is_none_or(stays_in_chunks)
    }
}

/// All that a move reads and writes. A valid one calls nothing, so that a loop of them keeps its values
/// in registers.
struct Mover<'a> {
    borders: Borders,
    hot_data: &'a mut [HotData],
    half_extents: &'a [Vec3],
    moved: &'a mut SlotSet,
}

impl Mover<'_> {
    #[inline(always)]
    fn move_to(&mut self, id: AgentId, position: Vec3) -> Result<(), AgentError> {
        let (hot, to) = (&mut self.hot_data[id.index()], Lanes::from(position));
        if !to.abs().cmple(Lanes::splat(MAX_DISTANCE)).all() {
            return Err(refusal(position));
        }
        let from = Lanes::from(core::mem::replace(&mut hot.position, position));
        if !self.borders.are_clear_of(from, to, || self.half_extents[id.index()]) {
            core::hint::cold_path();
            self.moved.insert(id.slot());
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn refusal(position: Vec3) -> AgentError {
    check_point("position", position).expect_err("it is out of range")
}

impl<T: Copy> Scheduler<T> {
    /// Fills a vacant slot. The agent is in no bucket until it is [rebucketed](Self::rebucket).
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

    /// Moves an agent that is known to be here.
    #[inline(always)]
    pub(crate) fn move_present(&mut self, id: AgentId, position: Vec3) -> Result<(), AgentError> {
        let Self { borders, hot_data, half_extents, moved, .. } = self;
        Mover { borders: *borders, hot_data, half_extents, moved }.move_to(id, position)
    }

    /// Gives turns to more of the run that is being served, and moves each agent to where `to` says.
    /// An error ends it early.
    #[inline(never)] // Alone, it has registers enough.
    pub(crate) fn move_run(
        &mut self,
        is_near: bool,
        mut to: impl FnMut(AgentId, Vec3) -> Option<Vec3>,
    ) -> Result<(), AgentError> {
        let Self { borders, hot_data, half_extents, moved, near, far, .. } = self;
        let mut mover = Mover { borders: *borders, hot_data, half_extents, moved };
        if is_near { near } else { far }.try_serve(|id| {
            let position = to(id, mover.hot_data[id.index()].position);
            position.map_or(Ok(()), |position| mover.move_to(id, position))
        })
    }

    /// Brings the buckets up to date with the moves. Done together, their cache misses overlap.
    pub(super) fn follow_moves(&mut self) {
        self.proximity.follow(self.moved.members(), &self.hot_data);
        if self.settings.cull_with_chunks {
            (0..self.moved.members().len()).for_each(|nth| self.cull(self.moved.members()[nth]));
        }
        self.moved.clear();
    }

    /// Also where the buckets have not followed its last move.
    pub(super) fn is_hidden(&self, record: &Record<T>) -> bool {
        self.settings.cull_with_chunks
            && self.culling.occluded.hides(&self.placement_of(record), &self.settings)
    }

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
        let (Some(record), hot) = (&self.records[index], &mut self.hot_data[index]) else {
            return;
        };
        let range = record.active_range.max(self.settings.near_range);
        hot.range_squared = range * range;
        if record.banked.is_none() {
            self.proximity.place(slot, hot.position, range);
        }
        self.cull(slot);
    }

    fn cull(&mut self, slot: Slot) {
        let Some(record) = &self.records[slot as usize] else { return };
        if self.settings.cull_with_chunks {
            self.culling.place(slot, &self.placement_of(record), &self.settings);
        }
        if self.is_hidden(record) != record.was_hidden {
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
