//! A chunk's blocks, stored as bit planes.
//!
//! Each cell has a short code: whether it is opaque, whether it is filled, and its material's place
//! in the chunk's palette. Each bit of the code has a plane of its own, with a `u32` for each row of
//! cells along x. So the carver writes a run, and the mesher compares 32 cells, in a few operations.

pub(crate) mod builder;

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};
use tomb_core::{IVec3, Material, MaterialId, glam::ivec3};

use crate::{light::Glow, space::SIZE};

/// One bit for each cell of a chunk: bit x of row `y * 32 + z`.
pub(crate) type Rows = [u32; ROWS];
pub(crate) const ROWS: usize = (SIZE * SIZE) as usize;
/// The rows of one y, by z.
pub(crate) type Layer = [u32; EDGE];
pub(crate) const EDGE: usize = SIZE as usize;
pub(crate) static NO_CELLS: Rows = [0; ROWS];
static ALL_CELLS: Rows = [u32::MAX; ROWS];

const OPAQUE: usize = 0;
const FILLED: usize = 1;
const FLAGS: usize = 2;

#[inline]
pub(crate) fn row_of(local: IVec3) -> usize {
    (local.y * SIZE + local.z) as usize % ROWS
}

#[inline(always)]
pub(crate) fn layers(rows: &Rows) -> &[Layer] {
    rows.as_chunks().0
}

#[inline(always)]
pub(crate) fn layers_mut(rows: &mut Rows) -> &mut [Layer] {
    rows.as_chunks_mut().0
}

/// Combines two layers row by row.
#[inline(always)]
pub(crate) fn zip_rows(first: &Layer, second: &Layer, join: impl Fn(u32, u32) -> u32) -> Layer {
    let mut joined = [0; EDGE];
    for z in 0..EDGE {
        joined[z] = join(first[z], second[z]);
    }
    joined
}

/// How many planes a chunk has whose palette is this long.
pub(crate) fn planes_for(blocks: usize) -> usize {
    if blocks == 1 { 0 } else { FLAGS + blocks.next_power_of_two().ilog2() as usize }
}

/// The edge of a brick, the unit in which rays skip empty space.
pub(crate) const BRICK: i32 = SIZE / 4;

/// The bit of [`Chunk::bricks`] for a local cell.
#[inline]
pub(crate) fn brick_of(local: IVec3) -> i32 {
    (local >> BRICK.ilog2()).dot(ivec3(1, 16, 4))
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mut word: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The local cells whose bits are set.
pub(crate) fn cells_in(rows: &Rows) -> impl Iterator<Item = IVec3> {
    let occupied = (0..).zip(rows).filter(|&(_, &word)| word != 0);
    occupied.flat_map(|(row, &word)| bits(word).map(move |x| ivec3(x, row / SIZE, row % SIZE)))
}

/// A material, with what a chunk needs to know of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) id: MaterialId,
    flags: u8,
    glow: Glow,
}

impl Block {
    pub(crate) fn new(id: MaterialId, material: &Material) -> Self {
        let flags = u8::from(material.is_opaque()) << OPAQUE
            | u8::from(!material.kind.is_empty()) << FILLED;
        Self { id, flags, glow: Glow::coloured(material.emission) }
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.flags >> OPAQUE & 1 == 1
    }

    /// Its bit in each plane, when it is at this place in the palette.
    #[inline]
    pub(crate) fn code(self, index: usize) -> usize {
        index << FLAGS | usize::from(self.flags)
    }
}

/// Most chunks are all air or all rock, and theirs needs no heap.
type Palette = SmallVec<[Block; 2]>;

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    palette: Palette,
    /// The flags' planes, then the palette index's. None when all cells are the first block.
    planes: Vec<Rows>,
    emitters: OnceLock<Vec<(IVec3, Glow)>>,
    bricks: OnceLock<u64>,
}

impl Chunk {
    pub(crate) fn uniform(block: Block) -> Self {
        let (planes, emitters, bricks) = Default::default();
        Self { palette: smallvec![block], planes, emitters, bricks }
    }

    /// Drops the planes if the cells are all the same.
    pub(crate) fn from_planes(palette: Palette, planes: Vec<Rows>) -> Self {
        let index_planes = planes.get(FLAGS..).unwrap_or_default();
        if index_planes.iter().all(|plane| *plane == NO_CELLS || *plane == ALL_CELLS) {
            let planes = index_planes.iter().rev();
            let index = planes.fold(0, |index, plane| index << 1 | plane[0] & 1);
            return Self::uniform(palette[index as usize]);
        }
        let plain = Self::uniform(palette[0]);
        Self { palette, planes, ..plain }
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.planes.is_empty()
    }

    /// The blocks that the chunk may hold. Some may have been painted over.
    pub(crate) fn palette(&self) -> &[Block] {
        &self.palette
    }

    #[inline]
    pub(crate) fn opaque(&self) -> &Rows {
        self.flag_plane(OPAQUE)
    }

    /// The cells that hold anything at all.
    #[inline]
    pub(crate) fn filled(&self) -> &Rows {
        self.flag_plane(FILLED)
    }

    #[inline]
    fn flag_plane(&self, flag: usize) -> &Rows {
        let everywhere = self.palette[0].flags >> flag & 1 == 1;
        self.planes.get(flag).unwrap_or(if everywhere { &ALL_CELLS } else { &NO_CELLS })
    }

    /// Two cells hold the same material exactly when they agree in all of these planes.
    pub(crate) fn index_planes(&self) -> &[Rows] {
        self.planes.get(FLAGS..).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn get(&self, local: IVec3) -> MaterialId {
        let row = row_of(local);
        let planes = self.index_planes().iter().rev();
        let index = planes.fold(0, |index, plane| index << 1 | (plane[row] >> local.x & 1));
        self.palette[index as usize].id
    }

    /// Fills `out` from the cells along x that begin at `start`, a run at a time.
    #[inline]
    pub(crate) fn read_row<T: Copy>(
        &self,
        start: IVec3,
        out: &mut [T],
        convert: impl Fn(MaterialId) -> T,
    ) {
        let rows = self.index_planes().iter().map(|plane| plane[row_of(start)]);
        let mut run_ends = bits(rows.fold(0, |ends, row| ends | row ^ row >> 1) >> start.x);
        let mut done = 0;
        while done < out.len() {
            let end = run_ends.next().map_or(out.len(), |last| out.len().min(last as usize + 1));
            out[done..end].fill(convert(self.get(start + IVec3::X * done as i32)));
            done = end;
        }
    }

    /// The cells that hold this material.
    pub(crate) fn cells_of(&self, id: MaterialId) -> Rows {
        let mut cells = NO_CELLS;
        if let Some(index) = self.index_of(id) {
            (0..EDGE).for_each(|y| layers_mut(&mut cells)[y] = self.layer_of(index, y));
        }
        cells
    }

    /// A material's place in the palette.
    pub(crate) fn index_of(&self, id: MaterialId) -> Option<usize> {
        self.palette.iter().position(|block| block.id == id)
    }

    /// The cells of one layer that hold the block at this place in the palette.
    #[inline(always)]
    pub(crate) fn layer_of(&self, index: usize, y: usize) -> Layer {
        let mut cells = [u32::MAX; EDGE];
        for (bit, plane) in self.index_planes().iter().enumerate() {
            let flip = if index >> bit & 1 == 1 { 0 } else { u32::MAX };
            cells = zip_rows(&cells, &layers(plane)[y], |cells, row| cells & (row ^ flip));
        }
        cells
    }

    /// A bit for each brick that holds anything at all.
    #[inline]
    pub(crate) fn bricks(&self) -> u64 {
        *self.bricks.get_or_init(|| {
            let mut bricks = 0;
            for (n, rows) in (0..).zip(self.filled().chunks(BRICK as usize)) {
                let any = rows.iter().fold(0, |any, row| any | row);
                for (x, cells) in (0..).zip(any.to_le_bytes()) {
                    bricks |= u64::from(cells != 0) << (n / SIZE * 16 + n % 4 * 4 + x);
                }
            }
            bricks
        })
    }

    /// The local cells that give light.
    pub(crate) fn emitters(&self) -> &[(IVec3, Glow)] {
        self.emitters.get_or_init(|| {
            let mut emitters = Vec::new();
            for block in self.palette.iter().filter(|block| block.glow != Glow::DARK) {
                emitters.extend(cells_in(&self.cells_of(block.id)).map(|at| (at, block.glow)));
            }
            emitters
        })
    }

    /// Replaces one local cell's block.
    pub(crate) fn set(&mut self, local: IVec3, block: Block) {
        self.emitters.take();
        self.bricks.take();
        let code = self.code_of(block);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let row = &mut plane[row_of(local)];
            *row = *row & !(1 << local.x) | (code as u32 >> bit & 1) << local.x;
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + usize::from(self.palette.spilled()) * self.palette.capacity() * size_of::<Block>()
            + self.planes.capacity() * size_of::<Rows>()
    }

    /// The block's code, with the palette and the planes grown to hold it.
    fn code_of(&mut self, block: Block) -> usize {
        let index = self.index_of(block.id).unwrap_or_else(|| {
            if self.is_uniform() {
                let flags = [OPAQUE, FILLED].map(|flag| self.flag_plane(flag)[0]);
                self.planes.extend(flags.iter().map(|&word| [word; ROWS]));
            }
            self.palette.push(block);
            self.planes.resize(planes_for(self.palette.len()), NO_CELLS);
            self.palette.len() - 1
        });
        block.code(index)
    }
}
