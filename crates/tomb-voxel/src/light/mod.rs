mod flood;
mod glow;
mod sky;

use std::{fmt, sync::Arc};

pub(crate) use flood::{Flood, PATCH, Patch};
pub(crate) use glow::Glow;
use hashbrown::{HashMap, HashSet};
pub(crate) use sky::{Sky, Survey};
use tomb_core::{CellBox, IVec3, glam::ivec3};

use self::flood::REACH;
use crate::{
    ChunkPos, World,
    chunk::row_of,
    space::{SIZE, local},
    surroundings::{Surroundings, slot},
    world::Token,
};

const CHUNK: CellBox = CellBox { min: IVec3::ZERO, max: IVec3::splat(SIZE) };

/// The light in one cell. Each channel runs from 0 to 15 and fades by one with each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightLevel {
    /// Red, green and blue from blocks that glow.
    pub colour: [u8; 3],
    /// Daylight. It is 15 in every cell with nothing opaque above it, however deep.
    pub sky: u8,
}

/// One chunk's light: a row of cells for each `y * 32 + z`, or a single row if all are the same.
#[derive(Clone)]
pub(crate) struct LitChunk(Vec<[Glow; SIZE as usize]>);

impl LitChunk {
    /// The middle of a patch that holds a chunk and a cell all round.
    pub(crate) fn from_patch(patch: &Patch) -> Self {
        let row =
            |start: IVec3| *patch.row(start + 1).first_chunk().expect("a patch spans a chunk");
        let mut rows = CHUNK.row_starts().map(row);
        let first = row(IVec3::ZERO);
        Self(if rows.all(|row| row == first) {
            vec![first]
        } else {
            CHUNK.row_starts().map(row).collect()
        })
    }

    /// The cells from `at` to the end of its row.
    fn row(&self, at: IVec3) -> &[Glow] {
        &self.0.get(row_of(at)).unwrap_or(&self.0[0])[at.x as usize..]
    }

    fn row_mut(&mut self, at: IVec3) -> &mut [Glow] {
        self.0.resize(crate::chunk::ROWS, self.0[0]);
        &mut self.0[row_of(at)][at.x as usize..]
    }
}

/// Where the light for one chunk's mesh comes from, ready to be sent to a worker.
pub(crate) enum LightSource {
    /// The chunk and its neighbours are lit already.
    Stored(Box<[Arc<LitChunk>; 27]>),
    /// It has to be worked out, from these skies.
    Flooded([Arc<Sky>; 9]),
}

impl LightSource {
    /// Fills `patch` with the light of the middle chunk and of a cell all round.
    pub(crate) fn fill(&self, around: &Surroundings, flood: &mut Flood, patch: &mut Patch) {
        let padded = CHUNK.grown([1; 3]);
        match self {
            Self::Flooded(skies) => flood.run(around, skies, padded, patch),
            Self::Stored(chunks) => {
                for start in padded.row_starts() {
                    let step = ChunkPos::holding(start).coordinates();
                    let at = local(start).with_x(0);
                    let [west, middle, east] =
                        [-1, 0, 1].map(|x| chunks[slot(step.with_x(x))].row(at));
                    let row = patch.row_mut(start + 1);
                    row[0] = west[SIZE as usize - 1];
                    row[1..=SIZE as usize].copy_from_slice(middle);
                    row[SIZE as usize + 1] = east[0];
                }
            }
        }
    }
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
    flood: Flood,
    patch: Patch,
}

impl Light {
    /// How far under a generator's [sky height](crate::Generator::sky_height) its blocks are looked
    /// at for shade, in cells.
    pub const SKY_DEPTH: i32 = 8192;

    /// No light yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lights, here and now, each chunk that a box meets. It is fastest if the world has loaded them
    /// and their neighbours.
    pub fn build(&mut self, world: &World, cells: CellBox) {
        self.follow(world);
        for position in world.chunks_in(cells) {
            if !self.chunks.contains_key(&position) {
                let source = LightSource::Flooded(self.survey_around(world, position));
                source.fill(&Surroundings::new(world, position), &mut self.flood, &mut self.patch);
                self.store(position, LitChunk::from_patch(&self.patch));
            }
        }
    }

    /// The light in a cell, or `None` if its chunk has not been lit.
    pub fn at(&self, world: &World, cell: impl Into<IVec3>) -> Option<LightLevel> {
        let cell = Some(cell.into()).filter(|&cell| CellBox::SPACE.contains(cell))?;
        let chunk = self.chunks.get(&world.chunk_of(cell)).filter(|_| self.epoch == world.epoch)?;
        let glow = chunk.row(local(cell - world.origin()))[0];
        let [red, green, blue, sky] = glow.lanes().0.to_le_bytes();
        Some(LightLevel { colour: [red, green, blue], sky })
    }

    /// Brings the light up to date after the blocks in `changed` were edited. Returns a box around
    /// the cells whose light changed, or would have if they were lit.
    pub fn repair(&mut self, world: &World, changed: CellBox) -> CellBox {
        self.follow(world);
        let changed = world.relative(changed);
        let reach = changed.union(self.resurvey(world, changed)).grown([REACH; 3]);
        let lit: Vec<_> =
            self.chunks.keys().copied().filter(|at| at.cells().meets(reach)).collect();
        let mut relit = CellBox::EMPTY;
        if reach.size().max_element() <= PATCH && !lit.is_empty() {
            relit = self.reflood(world, reach);
        } else {
            for position in &lit {
                relit = relit.union(self.reflood(world, reach.intersection(position.cells())));
            }
        }
        let all_lit = lit.len() as u64 == ChunkPos::range(reach).volume();
        if all_lit { relit } else { reach }.moved(world.origin())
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
        }
    }

    pub(crate) fn has_sky(&self, column: ChunkPos) -> bool {
        self.skies.contains_key(&column)
    }

    pub(crate) fn store_sky(&mut self, column: ChunkPos, sky: Arc<Sky>) {
        self.skies.entry(column).or_insert(sky);
    }

    /// Keeps a chunk's light, unless it has some: that has been kept up to date by repairs.
    pub(crate) fn store(&mut self, position: ChunkPos, lit: LitChunk) {
        self.chunks.entry(position).or_insert_with(|| Arc::new(lit));
    }

    pub(crate) fn source(&self, world: &World, position: ChunkPos) -> LightSource {
        let current = self.epoch == world.epoch;
        let around = position.neighbourhood();
        if current && around.iter().all(|at| self.chunks.contains_key(at)) {
            return LightSource::Stored(Box::new(around.map(|at| self.chunks[&at].clone())));
        }
        LightSource::Flooded(position.columns_around().map(|column| {
            let known = self.skies.get(&column).filter(|_| current).cloned();
            known.unwrap_or_else(|| Arc::new(Survey::new(world, column).run()))
        }))
    }

    fn survey_around(&mut self, world: &World, position: ChunkPos) -> [Arc<Sky>; 9] {
        position.columns_around().map(|column| {
            let survey = || Arc::new(Survey::new(world, column).run());
            self.skies.entry(column).or_insert_with(survey).clone()
        })
    }

    /// Updates the skies over an edit. Returns the relative box that gained or lost direct daylight.
    fn resurvey(&mut self, world: &World, changed: CellBox) -> CellBox {
        let mut shifted = CellBox::EMPTY;
        for (column, sky) in &mut self.skies {
            let under = changed.layers(0, 1).intersection(column.cells());
            // An edit that is wholly under the highest opaque blocks cannot change them.
            let height = |at: IVec3| sky.heights[(local(at).z * SIZE + local(at).x) as usize];
            if changed.is_empty() || under.cells().all(|at| changed.max.y < height(at)) {
                continue;
            }
            let new = Arc::new(Survey::new(world, *column).run());
            for (index, (&was, &is)) in (0..).zip(sky.heights.iter().zip(&new.heights)) {
                let at = column.offset() + ivec3(index % SIZE, 0, index / SIZE);
                shifted = shifted.union(CellBox::cell(at).layers(was.min(is), was.max(is)));
            }
            *sky = new;
        }
        shifted
    }

    /// Floods a relative box that fits a patch, and stores what falls in lit chunks. Returns the box
    /// around the cells that changed.
    fn reflood(&mut self, world: &World, target: CellBox) -> CellBox {
        let middle = ChunkPos::holding(target.min + REACH + 3);
        let skies = self.survey_around(world, middle);
        let around = Surroundings::new(world, middle);
        self.flood.run(&around, &skies, target.moved(-middle.offset()), &mut self.patch);

        let mut relit = CellBox::EMPTY;
        for position in ChunkPos::meeting(target) {
            let Some(chunk) = self.chunks.get_mut(&position) else { continue };
            let part = target.intersection(position.cells());
            let length = part.size().x as usize;
            for start in part.row_starts() {
                let new = &self.patch.row(start - target.min)[..length];
                let old = &chunk.row(local(start))[..length];
                if old != new {
                    let differing = (0..length).filter(|&x| old[x] != new[x]);
                    let cells = differing.map(|x| CellBox::cell(start + IVec3::X * x as i32));
                    relit = cells.fold(relit, CellBox::union);
                    Arc::make_mut(chunk).row_mut(local(start))[..length].copy_from_slice(new);
                }
            }
        }
        relit
    }
}

impl fmt::Debug for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Light").field("lit_chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}
