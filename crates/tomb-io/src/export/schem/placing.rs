//! The state of each cell. Our blocks have none, so their neighbours and the markers decide.

use std::{borrow::Cow, collections::HashMap};

use tomb_core::{Facing, IVec3, Look, MarkerKind, MaterialId};
use tomb_plan::Plan;

use super::{
    blocks::{AIR, Block, CARPET, blocks_of},
    vines,
};
use crate::export::slab::Slab;

pub(super) type State = Cow<'static, str>;

pub(super) struct Placer {
    /// By material id.
    blocks: Vec<Block>,
    /// The first layer above the host's ground. On hills, nothing may count on it.
    ground: i32,
    /// The ways that torches and arrow slits face. In a corner, only the plan knows.
    facings: HashMap<IVec3, Facing>,
    /// By column, the states still to come of a vine whose foot has been placed, from its top down.
    vines: HashMap<[i32; 2], Vec<State>>,
}

/// What a rule can see.
#[derive(Clone, Copy)]
pub(super) struct Around<'a> {
    slab: &'a Slab<'a>,
    blocks: &'a [Block],
    ground: i32,
}

impl Around<'_> {
    pub(super) fn block(self, cell: IVec3) -> Block {
        self.blocks[usize::from(self.slab.block_at(cell).index())]
    }

    /// Whether the cell is a whole block, to which others can be attached.
    pub(super) fn holds(self, cell: IVec3) -> bool {
        let id = self.slab.block_at(cell);
        let material = &self.slab.blueprint.materials()[id];
        material.kind.blocks_bodies() && !matches!(material.look, Look::Model(_))
            || id == MaterialId::UNTOUCHED && cell.y < self.ground
    }

    /// Away from a wall and toward the open, as far as the cell allows.
    fn facing(self, cell: IVec3, marked: Option<Facing>) -> Facing {
        let misfit = |way: &Facing| {
            (self.holds(cell + way.step()), !self.holds(cell - way.step()), Some(*way) != marked)
        };
        Facing::ALL.into_iter().min_by_key(misfit).unwrap_or(Facing::South)
    }

    fn torch(self, cell: IVec3, marked: Option<Facing>) -> State {
        let mut ways = marked.into_iter().chain([self.facing(cell, None)]).chain(Facing::ALL);
        match ways.find(|way| self.holds(cell - way.step())) {
            Some(way) => format!("wall_torch[facing={}]", way.name()).into(),
            None if self.holds(cell - IVec3::Y) => "torch".into(),
            None if self.holds(cell + IVec3::Y) => "lantern[hanging=true]".into(),
            None => "end_rod[facing=up]".into(),
        }
    }

    /// Minecraft's water flows. A source on the spout, a stream over the lip and falling water under
    /// it keep their shape.
    fn cascade(self, cell: IVec3) -> &'static str {
        match self.block(cell + IVec3::Y) {
            Block::Cascade => "water[level=8]",
            _ if self.holds(cell - IVec3::Y) => "water[level=0]",
            _ => "water[level=1]",
        }
    }
}

impl Placer {
    pub(super) fn new(plan: &Plan) -> Self {
        let facings = plan.markers().iter().filter_map(|marker| match marker.kind {
            MarkerKind::Torch => Some((marker.at, marker.facing)),
            MarkerKind::Trap => Some((marker.at.wrapping_sub(marker.facing.step()), marker.facing)),
            _ => None,
        });
        Self {
            blocks: blocks_of(plan.blueprint().materials()),
            ground: plan.ground_level().unwrap_or(i32::MIN),
            facings: facings.collect(),
            vines: HashMap::new(),
        }
    }

    /// Hands `put` the slab's states in order, each with how many cells in a row have it. Slabs have
    /// to come from the bottom up.
    pub(super) fn place(&mut self, slab: &Slab, mut put: impl FnMut(&str, usize)) {
        for (first, length, id) in slab.runs() {
            match self.blocks[usize::from(id.index())] {
                Block::Fixed(state) => put(state, length as usize),
                _ => (0..length).for_each(|n| put(&self.state(slab, first + IVec3::X * n), 1)),
            }
        }
    }

    fn state(&mut self, slab: &Slab, cell: IVec3) -> State {
        let around = Around { slab, blocks: &self.blocks, ground: self.ground };
        let (below, marked) = (cell - IVec3::Y, || self.facings.get(&cell).copied());
        match around.block(cell) {
            Block::Fixed(state) => state.into(),
            Block::Standing(state, _) if around.holds(below) => state.into(),
            Block::Standing(_, otherwise) => otherwise.into(),
            Block::Hanging(state) if around.holds(cell + IVec3::Y) => state.into(),
            Block::Hanging(_) => AIR.into(),
            Block::Rooted(plant, soil) => match around.block(below) {
                Block::Fixed(block) if block == soil => plant.into(),
                Block::Standing(block, _) if block == soil && around.holds(below - IVec3::Y) => {
                    plant.into()
                }
                _ => AIR.into(),
            },
            Block::Turned(block) => {
                format!("{block}[facing={}]", around.facing(cell, marked()).name()).into()
            }
            Block::Dyed(_, CARPET) if !around.holds(below) => AIR.into(),
            Block::Dyed(dye, block) => format!("{dye}_{block}").into(),
            Block::Torch => around.torch(cell, marked()),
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
