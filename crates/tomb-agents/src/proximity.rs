//! A spatial hash grid, which finds the agents that have a player in range without looking at the rest.
//!
//! Agents are sorted into tiers by range, each twice the last, and each tier has a grid with cells
//! half as wide as its range. So a search looks into about 80 cells a tier however long the ranges
//! are, and one far-sighted agent does not widen the search for the others.

use glam::{IVec3, Vec3};

use crate::{
    buckets::{Buckets, Key},
    grid::{NestedGrids, hash_of},
    hot_data::HotData,
    id::Slot,
    slot_set::SlotSet,
};

/// The least range of the first tier. Cells are then a metre wide, and their coordinates fit.
const LEAST_RANGE: f32 = 2.0;
/// Enough doublings to get from there to [`MAX_DISTANCE`](crate::MAX_DISTANCE).
const TIERS: usize = 30;

/// A tier, and a cell of its grid.
type Cell = (u8, IVec3);

impl Key for Cell {
    fn hash(self) -> u64 {
        hash_of(self.1, self.0)
    }
}

#[derive(Clone)]
pub(crate) struct Proximity {
    /// Of the first tier.
    range: f32,
    /// A level for each tier.
    pub(crate) grids: NestedGrids,
    /// Kept for its memory.
    arrivals: Vec<(Slot, Cell)>,
    pub(crate) buckets: Buckets<Cell>,
    population: [u32; TIERS],
    /// What the last search found, and the one before it.
    in_range: SlotSet,
    were_in_range: SlotSet,
}

impl Proximity {
    pub(crate) fn new(near_range: f32) -> Self {
        let range = near_range.max(LEAST_RANGE);
        Self {
            range,
            grids: NestedGrids::new(range / 2.0),
            arrivals: Vec::new(),
            buckets: Buckets::new(),
            population: [0; TIERS],
            in_range: SlotSet::default(),
            were_in_range: SlotSet::default(),
        }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        self.buckets.grow(slots);
        self.arrivals.reserve(slots);
        self.in_range.grow(slots);
        self.were_in_range.grow(slots);
    }

    /// It takes effect for each agent when that is next [placed](Self::place).
    pub(crate) fn set_near_range(&mut self, near_range: f32) {
        Self { range: self.range, grids: self.grids, .. } = Self::new(near_range);
    }

    pub(crate) fn place(&mut self, slot: Slot, centre: Vec3, radius: f32) {
        let mut tier = 0;
        while self.range_of(tier) < radius {
            tier += 1;
        }
        let key = (tier, self.grids.cell_of(centre, tier));
        if self.buckets.key(slot) != Some(key) {
            self.remove(slot);
            self.buckets.insert(slot, key);
            self.population[usize::from(tier)] += 1;
        }
    }

    /// Follows agents that have moved and kept their ranges. Short loops keep many loads in flight.
    pub(crate) fn follow(&mut self, moved: &[Slot], hot_data: &[HotData]) {
        self.arrivals.extend(moved.iter().filter_map(|&slot| {
            let (tier, old) = self.buckets.key(slot)?;
            let cell = self.grids.cell_of(hot_data[slot as usize].position, tier);
            (cell != old).then_some((slot, (tier, cell)))
        }));
        self.arrivals.iter().for_each(|&(slot, _)| self.buckets.remove(slot));
        self.arrivals.drain(..).for_each(|(slot, cell)| self.buckets.insert(slot, cell));
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        if let Some((tier, _)) = self.buckets.key(slot) {
            self.buckets.remove(slot);
            self.population[usize::from(tier)] -= 1;
        }
    }

    /// Finds the agents in range, and notes each slot for which the answer has changed.
    pub(crate) fn search(&mut self, players: &[Vec3], hot_data: &[HotData], changed: &mut SlotSet) {
        core::mem::swap(&mut self.in_range, &mut self.were_in_range);
        self.in_range.clear();
        for tier in 0..TIERS as u8 {
            if self.population[usize::from(tier)] > 0 {
                players.iter().for_each(|&player| self.search_around(player, tier, hot_data));
            }
        }
        let (now, before) = (&self.in_range, &self.were_in_range);
        for (these, those) in [(now, before), (before, now)] {
            let only_here = these.members().iter().filter(|&&member| !those.contains(member));
            only_here.for_each(|&member| changed.insert(member));
        }
    }

    pub(crate) fn is_in_range(&self, slot: Slot) -> bool {
        self.in_range.contains(slot)
    }

    fn search_around(&mut self, player: Vec3, tier: u8, hot_data: &[HotData]) {
        let cells =
            self.grids.cells_around(player, self.range_of(tier), tier).map(|cell| (tier, cell));
        let in_range = |slot: Slot| hot_data[slot as usize].is_in_range_of(player);
        self.in_range.extend_where(self.buckets.gather(cells), in_range);
    }

    fn range_of(&self, tier: u8) -> f32 {
        self.range * (1 << tier) as f32
    }
}
