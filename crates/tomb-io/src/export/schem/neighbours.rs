use std::borrow::Cow;

use tomb_core::{Facing, IVec3, Look, MaterialId};

use super::blocks::Block;
use crate::export::{PlanArt, slab::Slab};

/// What a rule can see.
#[derive(Clone, Copy)]
pub(super) struct Around<'a> {
    pub(super) slab: &'a Slab<'a>,
    pub(super) art: &'a PlanArt,
    pub(super) blocks: &'a [Vec<Block<'a>>],
    pub(super) ground: i32,
}

impl<'a> Around<'a> {
    pub(super) fn block(self, cell: IVec3) -> Block<'a> {
        let id = self.slab.block_at(cell);
        self.blocks[usize::from(id.index())][self.art.variant_at(id, cell)]
    }

    /// Whether the cell is a whole block, to which others can be attached.
    pub(super) fn holds(self, cell: IVec3) -> bool {
        let id = self.slab.block_at(cell);
        let material = &self.slab.blueprint.materials()[id];
        material.kind.blocks_bodies() && !matches!(material.look, Look::Model(_))
            || id == MaterialId::UNTOUCHED && cell.y < self.ground
    }

    /// Away from a wall and toward the open, as far as the cell allows.
    pub(super) fn facing(self, cell: IVec3, marked: Option<Facing>) -> Facing {
        let misfit = |way: &Facing| {
            (self.holds(cell + way.step()), !self.holds(cell - way.step()), Some(*way) != marked)
        };
        Facing::ALL.into_iter().min_by_key(misfit).unwrap_or(Facing::South)
    }

    pub(super) fn torch(self, sort: &str, cell: IVec3, marked: Option<Facing>) -> State {
        let mut ways = marked.into_iter().chain([self.facing(cell, None)]).chain(Facing::ALL);
        match ways.find(|way| self.holds(cell - way.step())) {
            Some(way) => format!("{sort}wall_torch[facing={}]", way.name()).into(),
            None if self.holds(cell - IVec3::Y) => format!("{sort}torch").into(),
            None if self.holds(cell + IVec3::Y) => "lantern[hanging=true]".into(),
            None => "end_rod[facing=up]".into(),
        }
    }

    /// Minecraft's water flows. A source on the spout, a stream over the lip and falling water under
    /// it keep their shape.
    pub(super) fn cascade(self, cell: IVec3) -> &'static str {
        match self.block(cell + IVec3::Y) {
            Block::Cascade => "water[level=8]",
            _ if self.holds(cell - IVec3::Y) => "water[level=0]",
            _ => "water[level=1]",
        }
    }
}

pub(super) type State = Cow<'static, str>;
