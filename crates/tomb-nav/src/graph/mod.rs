pub(crate) mod bake;
pub(crate) mod reverse;
pub(crate) mod transitions;

use std::{collections::VecDeque, fmt, sync::Arc};

use reverse::{NodeId, ReverseGraph};
use slotmap::SlotMap;
use smallvec::SmallVec;
use tomb_core::{Body, BodyError, CellBox, IVec3, Move, Vec3};
use transitions::{AreaId, Transition, TransitionId};

use crate::{
    build::Builder,
    chunk::{Chunk, Node, SIZE, index_of},
};

/// Why a [`NavGraph`] could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NavError {
    /// The body is not valid.
    #[error(transparent)]
    Body(#[from] BodyError),
    /// The bounds or the origin lie outside [`CellBox::SPACE`].
    #[error("{0:?} reaches more than {limit} cells from zero", limit = CellBox::SPACE.max.x)]
    OutOfSpace(CellBox),
    /// The bounds meet more than [`NavGraph::MAX_CHUNKS`] chunks.
    #[error("the bounds meet {0} chunks of 16 cells a side; the limit is {limit}", limit = NavGraph::MAX_CHUNKS)]
    TooLarge(u64),
}

/// A chunk's place in the graph's list of slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SlotId(pub(crate) u32);

impl SlotId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    /// `None` where there is no footing, or nothing has been baked.
    pub(crate) chunk: Option<Arc<Chunk>>,
    pub(crate) is_queued: bool,
    pub(crate) first_node: NodeId,
    /// The hops that end here, by the [`index_of`] their ends.
    pub(crate) hops_in: Vec<Move>,
    /// One for each of the chunk's regions.
    pub(crate) areas: SmallVec<[AreaId; 2]>,
    /// One for each of its exits.
    pub(crate) transitions: Vec<Transition>,
    /// The transitions that lead here, by their slots, so that the order of baking does not show.
    pub(crate) transitions_in: SmallVec<[TransitionId; 2]>,
}

impl Slot {
    /// All but the transitions and the numbers, which follow from the chunks.
    fn contents(&self) -> impl PartialEq {
        (&self.chunk, self.is_queued, &self.hops_in)
    }
}

/// Where one kind of body can be, and the safe moves between those cells.
///
/// Cells are in world space, and points are relative to the origin. The graph is built in chunks by
/// [`bake`](Self::bake). It can be used meanwhile: a chunk answers from its old data until its new
/// data replaces that whole. Clones share their chunks, and copy the links between them.
#[derive(Clone)]
pub struct NavGraph {
    pub(crate) body: Body,
    half_footprint: Vec3,
    pub(crate) origin: IVec3,
    pub(crate) bounds: CellBox,
    pub(crate) has_paths: bool,
    /// The chunks, counted from the bounds' lowest corner.
    pub(crate) grid: CellBox,
    pub(crate) slots: Vec<Slot>,
    pub(crate) queue: VecDeque<SlotId>,
    /// Chunks baked since the queue was last empty.
    pub(crate) baked: u32,
    pub(crate) areas: SlotMap<AreaId, ()>,
    pub(crate) reverse: ReverseGraph,
    pub(crate) builder: Builder,
}

impl NavGraph {
    /// The most chunks that a graph's bounds may meet: enough for 2,048 cells each way.
    pub const MAX_CHUNKS: u64 = 1 << 21;

    /// A graph of the cells in `bounds`, with nothing baked yet.
    pub fn new(body: Body, origin: impl Into<IVec3>, bounds: CellBox) -> Result<Self, NavError> {
        body.validate()?;
        let origin = origin.into();
        if !CellBox::SPACE.contains(origin) || !CellBox::SPACE.encloses(bounds) {
            return Err(NavError::OutOfSpace(bounds.union(CellBox::cell(origin))));
        }
        let grid = CellBox::new(IVec3::ZERO, (bounds.size() + SIZE - 1) / SIZE);
        if grid.volume() > Self::MAX_CHUNKS {
            return Err(NavError::TooLarge(grid.volume()));
        }
        Ok(Self {
            body,
            half_footprint: body.cells().with_y(0).as_vec3() / 2.0,
            origin,
            bounds,
            has_paths: true,
            grid,
            slots: vec![Slot { is_queued: true, ..Slot::default() }; grid.volume() as usize],
            queue: (0..grid.volume() as u32).map(SlotId).collect(),
            baked: 0,
            areas: SlotMap::default(),
            reverse: ReverseGraph::default(),
            builder: Builder::new(body),
        })
    }

    /// Like [`new`](Self::new), without the tables that paths need, which take half of a bake.
    /// Every search ends as [`Partial`](crate::PathOutcome::Partial), with no moves. All else works.
    pub fn without_paths(
        body: Body,
        origin: impl Into<IVec3>,
        bounds: CellBox,
    ) -> Result<Self, NavError> {
        Ok(Self { has_paths: false, ..Self::new(body, origin, bounds)? })
    }

    /// The body that it is for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The cells that it covers.
    pub fn bounds(&self) -> CellBox {
        self.bounds
    }

    /// Whether the body has a footing with its feet in this cell.
    #[inline]
    pub fn is_walkable(&self, cell: impl Into<IVec3>) -> bool {
        self.locate(cell.into()).is_some()
    }

    /// Every cell in which the body has a footing.
    pub fn walkable_cells(&self) -> impl Iterator<Item = IVec3> {
        let chunks = self.slots.iter().filter_map(|slot| slot.chunk.as_deref());
        chunks.flat_map(|chunk| chunk.nodes().map(|node| chunk.cell(node)))
    }

    /// The safe moves that start in a cell.
    #[inline]
    pub fn moves_from(&self, cell: impl Into<IVec3>) -> impl Iterator<Item = Move> {
        self.locate(cell.into()).into_iter().flat_map(|(_, chunk, node)| chunk.moves_from(node))
    }

    /// The safe moves that end in a cell.
    #[inline]
    pub fn moves_into(&self, cell: impl Into<IVec3>) -> impl Iterator<Item = Move> {
        let to = cell.into();
        self.locate(to).into_iter().flat_map(move |(_, chunk, node)| {
            let sides = chunk.neighbours(node).map(move |(side, from)| side.between(from, to));
            sides.chain(self.hops_into(to))
        })
    }

    /// The middle of the body's soles when its feet are in this cell.
    #[inline]
    pub fn point_of(&self, cell: impl Into<IVec3>) -> Vec3 {
        cell.into().saturating_sub(self.origin).as_vec3() + self.half_footprint
    }

    /// The cell of the feet of a body that has the middle of its soles at this point. Far points
    /// saturate, and NaN counts as the origin.
    pub fn cell_at(&self, feet: impl Into<Vec3>) -> IVec3 {
        // A hair higher, so that feet that rounding has sunk into the floor are still on it.
        let corner = feet.into() - self.half_footprint + Vec3::new(0.5, 0.01, 0.5);
        corner.floor().as_ivec3().saturating_add(self.origin)
    }

    /// The place in the grid of the chunk that holds a cell of the bounds.
    #[inline]
    pub(crate) fn chunk_of(&self, cell: IVec3) -> IVec3 {
        (cell - self.bounds.min) >> SIZE.ilog2()
    }

    #[inline]
    pub(crate) fn slot_of(&self, cell: IVec3) -> Option<SlotId> {
        self.bounds.contains(cell).then(|| {
            let (at, size) = (self.chunk_of(cell), self.grid.max);
            SlotId(((at.y * size.z + at.z) * size.x + at.x) as u32)
        })
    }

    /// The slots of the chunks that a box meets.
    pub(crate) fn slots_in(&self, cells: CellBox) -> impl Iterator<Item = SlotId> + use<> {
        let (cells, grid) = (cells.intersection(self.bounds), self.grid);
        let range = (!cells.is_empty())
            .then(|| CellBox::new(self.chunk_of(cells.min), self.chunk_of(cells.max - 1) + 1));
        let chunks = range.unwrap_or_default().cells();
        chunks.filter_map(move |at| Some(SlotId(grid.index_of(at)? as u32)))
    }

    pub(crate) fn cells_of(&self, SlotId(index): SlotId) -> CellBox {
        let (index, size) = (index as i32, self.grid.max);
        let place = IVec3::new(index % size.x, index / size.x / size.z, index / size.x % size.z);
        CellBox::sized(self.bounds.min + place * SIZE, [SIZE; 3]).intersection(self.bounds)
    }

    #[inline]
    pub(crate) fn chunk(&self, slot: SlotId) -> Option<&Arc<Chunk>> {
        self.slots[slot.index()].chunk.as_ref()
    }

    #[inline]
    pub(crate) fn locate(&self, cell: IVec3) -> Option<(SlotId, &Arc<Chunk>, Node)> {
        let slot = self.slot_of(cell)?;
        let chunk = self.chunk(slot)?;
        Some((slot, chunk, chunk.node_within((cell - self.bounds.min) & (SIZE - 1))?))
    }

    #[inline]
    pub(crate) fn hops_into(&self, cell: IVec3) -> impl Iterator<Item = Move> {
        let hops = self.slot_of(cell).map_or(&[][..], |slot| &self.slots[slot.index()].hops_in);
        let first = hops.partition_point(|hop| index_of(hop.to) < index_of(cell));
        hops[first..].iter().copied().take_while(move |hop| hop.to == cell)
    }
}

/// Graphs are equal when all that they hold is, however they came by it.
impl PartialEq for NavGraph {
    fn eq(&self, other: &Self) -> bool {
        (self.body, self.origin, self.bounds, self.has_paths)
            == (other.body, other.origin, other.bounds, other.has_paths)
            && self.slots.iter().map(Slot::contents).eq(other.slots.iter().map(Slot::contents))
    }
}

impl fmt::Debug for NavGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NavGraph")
            .field("body", &self.body)
            .field("bounds", &self.bounds)
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
