mod cube;
mod flood;
mod glow;
mod incremental;
mod patch;
mod repair;
mod sky;
mod stored;
mod wave;

use std::{fmt, sync::Arc};

pub(crate) use flood::Flood;
pub(crate) use glow::Glow;
use hashbrown::{HashMap, HashSet};
use incremental::IncrementalRepair;
pub(crate) use patch::{PATCH, Patch};
pub(crate) use sky::{Sky, Survey, Surveyed};
pub(crate) use stored::{LightSource, LitChunk};
use tomb_core::{CellBox, IVec3};

use crate::{
    ChunkPos, World,
    chunk::row_of,
    space::{SIZE, local, middle_part},
    surroundings::Surroundings,
    world::Token,
};

/// The light in one cell. Each channel runs from 0 to 15 and fades by one with each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightLevel {
    /// Red, green and blue from blocks that glow.
    pub colour: [u8; 3],
    /// Daylight. It is 15 in every cell with nothing opaque above it, however deep.
    pub sky: u8,
}

/// Daylight and coloured light for the part of a world that has been lit.
///
/// Tell it of each edit with [`repair`](Self::repair). When the world's generators change it starts
/// afresh by itself.
#[derive(Default)]
pub struct Light {
    epoch: Token,
    chunks: HashMap<ChunkPos, Arc<LitChunk>>,
    /// By column. Each lit chunk has its own and the eight around it.
    skies: HashMap<ChunkPos, Arc<Sky>>,
    /// The world's count of writes at the last repair, unless a later write has shown in a flood
    /// since. A incremental must start from light that has no trace of its edit.
    in_step_at: Option<u64>,
    incremental: IncrementalRepair,
    /// Made on first use: a streamer's workers have their own.
    room: Option<(Flood, Patch)>,
}

impl Light {
    /// How far under a generator's [sky height](crate::Generator::sky_height) its blocks are looked
    /// at for shade, in cells.
    pub const SKY_DEPTH: i32 = 8192;

    /// No light yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most chunks that one [`build`](Self::build) lights.
    pub const MAX_BUILD: u64 = 1 << 15;

    /// Lights, here and now, each chunk that a box meets. It is fastest if the world has loaded them
    /// and their neighbours.
    ///
    /// A box that meets more than [`MAX_BUILD`](Self::MAX_BUILD) chunks is cut to the world's bounds
    /// and a chunk all round, and if that is still too many, to its middle. Returns what is left.
    pub fn build(&mut self, world: &World, cells: CellBox) -> CellBox {
        self.follow(world);
        let cells = buildable(world, cells);
        for position in world.chunks_in(cells) {
            if !self.chunks.contains_key(&position) {
                let source = LightSource::Flooded(self.survey_around(world, position));
                let (flood, patch) = self.room.get_or_insert_default();
                source.fill(&Surroundings::new(world, position), flood, patch);
                let lit = Arc::new(LitChunk::from_patch(patch));
                self.store(world, position, lit);
            }
        }
        cells
    }

    /// The light in a cell, or `None` if its chunk has not been lit.
    pub fn at(&self, world: &World, cell: impl Into<IVec3>) -> Option<LightLevel> {
        let cell = Some(cell.into()).filter(|&cell| CellBox::SPACE.contains(cell))?;
        let chunk = self.chunks.get(&world.chunk_of(cell)).filter(|_| self.epoch == world.epoch)?;
        let at = local(cell - world.origin());
        let glow = chunk.row(row_of(at))[at.x as usize];
        let [red, green, blue, sky] = glow.lanes().0.to_le_bytes();
        Some(LightLevel { colour: [red, green, blue], sky })
    }

    /// The bytes that the lit chunks take.
    pub fn memory(&self) -> usize {
        self.chunks.values().map(|chunk| chunk.memory()).sum()
    }

    /// Forgets the light of each chunk for whose cells `keep` says no.
    pub fn retain(&mut self, world: &World, mut keep: impl FnMut(CellBox) -> bool) {
        let lit = self.chunks.keys().copied();
        self.keep_only(&lit.filter(|&position| keep(world.cells_of(position))).collect());
    }

    /// Forgets all other chunks, and the skies that none of these needs, lit or not.
    pub(crate) fn keep_only(&mut self, wanted: &HashSet<ChunkPos>) {
        self.chunks.retain(|position, _| wanted.contains(position));
        let columns: HashSet<_> = wanted.iter().map(|position| position.column()).collect();
        self.skies.retain(|column, _| column.columns_around().iter().any(|c| columns.contains(c)));
    }

    pub(crate) fn follow(&mut self, world: &World) {
        if self.epoch != world.epoch {
            self.epoch = world.epoch.clone();
            self.chunks.clear();
            self.skies.clear();
            self.in_step_at = Some(world.writes);
        }
    }

    pub(crate) fn has_sky(&self, column: ChunkPos) -> bool {
        self.skies.contains_key(&column)
    }

    pub(crate) fn store_sky(&mut self, world: &World, column: ChunkPos, sky: Arc<Sky>) {
        self.in_step_at.take_if(|writes| *writes != world.writes);
        self.skies.entry(column).or_insert(sky);
    }

    /// Keeps a chunk's light, unless it has some: that has been kept up to date by repairs.
    pub(crate) fn store(&mut self, world: &World, position: ChunkPos, lit: Arc<LitChunk>) {
        self.in_step_at.take_if(|writes| *writes != world.writes);
        self.chunks.entry(position).or_insert(lit);
    }

    pub(crate) fn source(&self, world: &World, position: ChunkPos) -> LightSource {
        let current = self.epoch == world.epoch;
        let around = position.neighbourhood();
        if current && around.iter().all(|at| self.chunks.contains_key(at)) {
            return LightSource::Stored(Box::new(around.map(|at| self.chunks[&at].clone())));
        }
        LightSource::Flooded(position.columns_around().map(|column| {
            let known = self.skies.get(&column).filter(|_| current).cloned();
            known.unwrap_or_else(|| Survey::new(world, column).run().sky)
        }))
    }

    fn survey_around(&mut self, world: &World, position: ChunkPos) -> [Arc<Sky>; 9] {
        position.columns_around().map(|column| {
            let survey = || Survey::new(world, column).run().sky;
            self.skies.entry(column).or_insert_with(survey).clone()
        })
    }
}

/// The part of a box that [`Light::build`] takes on.
fn buildable(world: &World, cells: CellBox) -> CellBox {
    let fits = |cells| world.count_chunks(cells) <= Light::MAX_BUILD;
    let mut cells = cells.intersection(CellBox::SPACE);
    if !fits(cells) {
        cells = cells.intersection(world.bounds().grown([SIZE; 3]));
    }
    middle_part(cells, fits)
}

impl fmt::Debug for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Light").field("lit_chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use tomb_core::MaterialId;

    use super::*;

    #[test]
    fn a_build_is_bounded_even_in_a_world_that_fills_space() {
        let mut world = World::new(IVec3::ZERO);
        for corner in [CellBox::SPACE.min, CellBox::SPACE.max - 1] {
            world.place(corner, MaterialId::AIR).unwrap();
        }
        let cells = buildable(&world, CellBox::SPACE);
        assert!(cells.contains(IVec3::ZERO));
        assert!(ChunkPos::range(cells).volume() <= Light::MAX_BUILD);
    }
}
