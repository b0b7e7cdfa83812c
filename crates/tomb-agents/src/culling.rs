//! Which chunks are occluded, and which agents touch a chunk.

use glam::{BVec3, IVec3};
use hashbrown::HashSet;

use crate::{
    AgentSettings, Placement,
    buckets::{Buckets, Key},
    grid::{cell_of, cells, hash_of},
    id::Slot,
};

/// The chunks that a body touches. Bucketing by this keeps a body that straddles a border in one
/// bucket, and lets a notice find it from either side without walking the neighbours' agents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    /// One chunk, and the next one up along some axes.
    Small { min: IVec3, straddles: BVec3 },
    /// More than two along an axis. Every notice looks at these few.
    Giant,
}

impl Key for Span {
    fn hash(self) -> u64 {
        match self {
            Self::Small { min, straddles } => hash_of(min, straddles.bitmask() as u8),
            Self::Giant => 0,
        }
    }
}

impl Span {
    /// Every span that can hold this chunk.
    fn holding(chunk: IVec3) -> impl Iterator<Item = Self> {
        // Along each axis a body reaches down from the chunk, stays in it, or reaches up.
        let small = cells(IVec3::NEG_ONE, IVec3::ONE).map(move |reach| Self::Small {
            min: chunk.wrapping_add(reach.min(IVec3::ZERO)),
            straddles: reach.cmpne(IVec3::ZERO),
        });
        small.chain([Self::Giant])
    }
}

#[derive(Clone)]
pub(crate) struct Culling {
    pub(crate) buckets: Buckets<Span>,
    pub(crate) occluded: Occluded,
    pub(crate) rebucketed: u64,
}

impl Culling {
    pub(crate) fn new() -> Self {
        Self { buckets: Buckets::new(), occluded: Occluded::default(), rebucketed: 0 }
    }

    pub(crate) fn place(&mut self, slot: Slot, placement: &Placement, settings: &AgentSettings) {
        let (min, max) = touched_chunks(placement, settings);
        let span = if max.cmple(min + 1).all() {
            Span::Small { min, straddles: max.cmpgt(min) }
        } else {
            Span::Giant
        };
        if self.buckets.key(slot) != Some(span) {
            self.buckets.insert(slot, span);
            self.rebucketed += 1;
        }
    }

    /// Takes a notice, and reports each agent that it may concern.
    pub(crate) fn set_occluded(
        &mut self,
        chunk: IVec3,
        is_occluded: bool,
        concerns: impl FnMut(Slot),
    ) {
        let chunks = &mut self.occluded.0;
        let is_news = if is_occluded { chunks.insert(chunk) } else { chunks.remove(&chunk) };
        if is_news {
            self.buckets.gather(Span::holding(chunk)).iter().copied().for_each(concerns);
        }
    }
}

/// The chunks that the camera cannot see.
#[derive(Clone, Default)]
pub(crate) struct Occluded(HashSet<IVec3>);

impl Occluded {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = IVec3> {
        self.0.iter().copied()
    }

    /// This stops at the first visible chunk, so even a vast body costs no more than the set's size.
    pub(crate) fn hides(&self, placement: &Placement, settings: &AgentSettings) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let (min, max) = touched_chunks(placement, settings);
        cells(min, max).all(|chunk| self.0.contains(&chunk))
    }
}

fn touched_chunks(placement: &Placement, settings: &AgentSettings) -> (IVec3, IVec3) {
    let (Placement { position, half_extent, .. }, size) = (*placement, settings.bucket_size);
    (cell_of(position - half_extent, size), cell_of(position + half_extent, size))
}
