//! The state of each cell. Our blocks have none, so their neighbours and the markers decide.

use std::{borrow::Cow, collections::HashMap};

use tomb_core::{Facing, IVec3, MarkerKind};
use tomb_plan::Plan;

use super::{
    blocks::{AIR, Block, CARPET, blocks_of},
    neighbours::{Around, State},
    vines,
};
use crate::export::{PlanArt, slab::Slab};

pub(super) struct Placer<'a> {
    art: &'a PlanArt,
    /// By material id and variant.
    blocks: Vec<Vec<Block<'a>>>,
    /// The first layer above the host's ground. On hills, nothing may count on it.
    ground: i32,
    /// The ways that torches and arrow slits face. In a corner, only the plan knows.
    facings: HashMap<IVec3, Facing>,
    /// By column, the states still to come of a vine whose foot has been placed, from its top down.
    vines: HashMap<[i32; 2], Vec<State>>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(plan: &Plan, art: &'a PlanArt) -> Self {
        let facings = plan.markers().iter().filter_map(|marker| match marker.kind {
            MarkerKind::Torch => Some((marker.at, marker.facing)),
            MarkerKind::Trap => Some((marker.at.wrapping_sub(marker.facing.step()), marker.facing)),
            _ => None,
        });
        Self {
            art,
            blocks: blocks_of(&art.atlas),
            ground: plan.ground_level().unwrap_or(i32::MIN),
            facings: facings.collect(),
            vines: HashMap::new(),
        }
    }

    /// Hands `put` the slab's states in order, each with how many cells in a row have it. Slabs have
    /// to come from the bottom up.
    pub(super) fn place(&mut self, slab: &Slab, mut put: impl FnMut(&str, usize)) {
        for (first, length, id, variant) in slab.variant_runs(self.art) {
            match self.blocks[usize::from(id.index())][variant] {
                Block::Fixed(state) => put(state, length as usize),
                _ => (0..length).for_each(|n| put(&self.state(slab, first + IVec3::X * n), 1)),
            }
        }
    }

    fn state(&mut self, slab: &Slab, cell: IVec3) -> Cow<'a, str> {
        let around = Around { slab, art: self.art, blocks: &self.blocks, ground: self.ground };
        let (below, marked) = (cell - IVec3::Y, || self.facings.get(&cell).copied());
        let id = slab.block_at(cell);
        match self.blocks[usize::from(id.index())][self.art.variant_at(id, cell)] {
            Block::Fixed(state) => state.into(),
            Block::Standing(state, _) if around.holds(below) => state.into(),
            Block::Standing(_, otherwise) => otherwise.into(),
            Block::Hanging(state) if around.holds(cell + IVec3::Y) => state.into(),
            Block::Hanging(_) => AIR.into(),
            Block::Rooted(plant, soils) => match around.block(below) {
                Block::Fixed(block) if soils.contains(&block) => plant.into(),
                Block::Standing(block, _)
                    if soils.contains(&block) && around.holds(below - IVec3::Y) =>
                {
                    plant.into()
                }
                _ => AIR.into(),
            },
            Block::Turned(block) => {
                format!("{block}[facing={}]", around.facing(cell, marked()).name()).into()
            }
            Block::Dyed(_, CARPET) if !around.holds(below) => AIR.into(),
            Block::Dyed(dye, block) => format!("{dye}_{block}").into(),
            Block::Torch(sort) => around.torch(sort, cell, marked()),
            Block::Cascade => around.cascade(cell).into(),
            Block::Vine => {
                let states = self.vines.entry([cell.x, cell.z]).or_default();
                if states.is_empty() {
                    *states = vines::states(around, cell);
                }
                states.pop().unwrap_or(AIR.into())
            }
        }
    }
}
