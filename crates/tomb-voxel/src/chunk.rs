//! A chunk's blocks, stored as bit planes.
//!
//! Each cell has a short code: whether it is opaque, whether it is filled, and its material's place
//! in the chunk's palette. Each bit of the code has a plane of its own, with a `u32` for each row of
//! cells along x. So the carver writes a run, and the mesher compares 32 cells, in a few operations.

use std::sync::OnceLock;

use tomb_core::{CellBox, IVec3, Material, MaterialId, glam::ivec3};

use crate::{light::Glow, space::SIZE};

/// One bit for each cell of a chunk: bit x of row `y * 32 + z`.
pub(crate) type Rows = [u32; ROWS];
pub(crate) const ROWS: usize = (SIZE * SIZE) as usize;
pub(crate) static NO_CELLS: Rows = [0; ROWS];
static ALL_CELLS: Rows = [u32::MAX; ROWS];

const OPAQUE: usize = 0;
const FILLED: usize = 1;
const FLAGS: usize = 2;

#[inline]
pub(crate) fn row_of(local: IVec3) -> usize {
    (local.y * SIZE + local.z) as usize % ROWS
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
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    palette: Vec<Block>,
    /// The flags' planes, then the palette index's. None when all cells are the first block.
    planes: Vec<Rows>,
    emitters: OnceLock<Vec<(IVec3, Glow)>>,
}

impl Chunk {
    pub(crate) fn uniform(block: Block) -> Self {
        Self { palette: vec![block], planes: Vec::new(), emitters: OnceLock::new() }
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.planes.is_empty()
    }

    /// The blocks that the chunk may hold. Some may have been painted over.
    pub(crate) fn palette(&self) -> &[Block] {
        &self.palette
    }

    pub(crate) fn opaque(&self) -> &Rows {
        self.flag_plane(OPAQUE)
    }

    /// The cells that hold anything at all.
    pub(crate) fn filled(&self) -> &Rows {
        self.flag_plane(FILLED)
    }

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
        let Some(index) = self.palette.iter().position(|block| block.id == id) else {
            return NO_CELLS;
        };
        let mut cells = ALL_CELLS;
        for (bit, plane) in self.index_planes().iter().enumerate() {
            let flip = if index >> bit & 1 == 1 { 0 } else { u32::MAX };
            cells.iter_mut().zip(plane).for_each(|(cells, row)| *cells &= row ^ flip);
        }
        cells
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

    /// Paints a box of local cells, which must not be empty.
    pub(crate) fn fill(&mut self, cells: CellBox, block: Block) {
        self.emitters.take();
        if cells.max - cells.min == IVec3::splat(SIZE) {
            self.make_uniform(block);
            return;
        }
        if self.is_uniform() && self.palette[0] == block {
            return;
        }
        let code = self.code_of(block);
        let run = u32::MAX >> (SIZE - (cells.max.x - cells.min.x)) << cells.min.x;
        let (first, depth) = (row_of(cells.min), (cells.max.z - cells.min.z) as usize);
        let height = (cells.max.y - cells.min.y) as usize;
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let painted = if code >> bit & 1 == 1 { run } else { 0 };
            for layer in plane[first..].chunks_mut(SIZE as usize).take(height) {
                layer[..depth].iter_mut().for_each(|row| *row = *row & !run | painted);
            }
        }
    }

    /// Frees the planes if the cells have all ended up the same, and any spare room otherwise.
    pub(crate) fn compact(&mut self) {
        if self.index_planes().iter().all(|plane| *plane == NO_CELLS || *plane == ALL_CELLS) {
            let id = self.get(IVec3::ZERO);
            self.palette.retain(|block| block.id == id);
            self.planes.clear();
        }
        self.planes.shrink_to_fit();
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + self.palette.capacity() * size_of::<Block>()
            + self.planes.capacity() * size_of::<Rows>()
    }

    fn make_uniform(&mut self, block: Block) {
        self.palette.clear();
        self.palette.push(block);
        self.planes.clear();
    }

    /// The block's code, with the palette and the planes grown to hold it.
    fn code_of(&mut self, block: Block) -> usize {
        let known = self.palette.iter().position(|known| known.id == block.id);
        let index = known.unwrap_or_else(|| {
            if self.is_uniform() {
                let flags = [OPAQUE, FILLED].map(|flag| self.flag_plane(flag)[0]);
                // Room for 32 materials, which saves moving the planes as a tomb's chunk fills up.
                self.planes.reserve(FLAGS + 5);
                self.planes.extend(flags.iter().map(|&word| [word; ROWS]));
            }
            if self.palette.len().is_power_of_two() {
                self.planes.push(NO_CELLS);
            }
            self.palette.push(block);
            self.palette.len() - 1
        });
        index << FLAGS | usize::from(block.flags)
    }
}
