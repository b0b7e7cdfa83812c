//! Finds the agents that have a player in range, without looking at the rest.
//!
//! Agents are sorted into tiers by range, each twice the last, and each tier has a grid with cells
//! half as wide as its range. So a search looks into about 5³ cells a tier however long the ranges
//! are, and one far-sighted agent does not widen the search for the others.

use glam::{IVec3, Vec3};

use crate::{
    Placement,
    buckets::{Buckets, cell_of, cells},
    id::Slot,
};

/// The least range of the first tier. Cells are then a metre wide, and their coordinates fit.
const LEAST_RANGE: f32 = 2.0;
/// Enough doublings to get from there to [`MAX_DISTANCE`](crate::MAX_DISTANCE).
const TIERS: usize = 30;
/// Rounding can put an agent in range that is a hair beyond it.
const MARGIN: f32 = 1.0001;

#[derive(Clone, Copy, Default)]
struct Sphere {
    centre: Vec3,
    radius_squared: f32,
}

#[derive(Clone)]
pub(crate) struct Proximity {
    /// A change takes effect for each agent when it is next [placed](Self::place).
    pub(crate) near_range: f32,
    /// By tier and cell.
    pub(crate) buckets: Buckets<(u8, IVec3)>,
    spheres: Vec<Sphere>,
    population: [u32; TIERS],
}

impl Proximity {
    pub(crate) fn new(near_range: f32) -> Self {
        Self { near_range, buckets: Buckets::new(), spheres: Vec::new(), population: [0; TIERS] }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        self.buckets.grow(slots);
        self.spheres.resize(slots, Sphere::default());
    }

    #[inline]
    pub(crate) fn place(&mut self, slot: Slot, placement: &Placement) {
        let (centre, radius) = (placement.position, placement.active_range.max(self.near_range));
        self.spheres[slot as usize] = Sphere { centre, radius_squared: radius * radius };
        let mut tier = 0;
        while self.range_of(tier) < radius {
            tier += 1;
        }
        let key = (tier, cell_of(centre, self.range_of(tier) / 2.0));
        if self.buckets.key(slot) != Some(key) {
            self.remove(slot);
            self.buckets.insert(slot, key);
            self.population[usize::from(tier)] += 1;
        }
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        if let Some((tier, _)) = self.buckets.key(slot) {
            self.buckets.remove(slot);
            self.population[usize::from(tier)] -= 1;
        }
    }

    /// Reports each agent that has this point in range, in an order that nothing may depend on.
    pub(crate) fn search(&mut self, player: Vec3, mut found: impl FnMut(Slot)) {
        for tier in (0..TIERS as u8).filter(|&tier| self.population[usize::from(tier)] > 0) {
            let range = self.range_of(tier);
            let [min, max] = [-range, range].map(|it| cell_of(player + it * MARGIN, range / 2.0));
            for &slot in self.buckets.gather(cells(min, max).map(|cell| (tier, cell))) {
                let Sphere { centre, radius_squared } = self.spheres[slot as usize];
                if centre.distance_squared(player) <= radius_squared {
                    found(slot);
                }
            }
        }
    }

    #[inline]
    fn range_of(&self, tier: u8) -> f32 {
        self.near_range.max(LEAST_RANGE) * (1 << tier) as f32
    }
}
