//! Spreads light from many equal sources at once, 64 cells to a word.
//!
//! The work area is a cube of 64 cells, with a word for each row along x. A step grows the set of
//! reached cells by one in every direction. It visits only the *strips*, of eight rows side by side,
//! that lie next to the last step's gains and near enough to the target to matter.

use std::{array, hint::black_box};

use tomb_core::{IVec3, glam::ivec3};

use super::{
    Glow, Patch,
    glow::{RUN, Tint},
};
use crate::surroundings::Surroundings;

/// The edge of the work area.
pub(super) const AREA: usize = 64;
/// Where the target starts in the work area, on each axis.
pub(super) const MARGIN: i32 = 16;
const STRIP: usize = 8;
const STRIPS: usize = AREA / STRIP;

/// A bit for each cell, with a spare layer below and above. A step along z from a layer's last row
/// lands in the next layer, but both rows are too far from the target for that to show.
type Cells = [u64; (AREA + 2) * AREA];
/// A bit for each strip: bit y of word `z / 8`.
type Strips = [u64; STRIPS];
/// The four binary digits of the level of each cell in a strip.
type Digits = [[u64; STRIP]; 4];

pub(super) struct Wave {
    /// The target's size.
    size: IVec3,
    open: Box<Cells>,
    open_strips: Strips,
    /// Before and after a step. Empty between waves, as is all that follows.
    reached: [Box<Cells>; 2],
    /// By `z / 8` and y. Only the target's are filled in.
    levels: Box<[[Digits; AREA]; STRIPS]>,
    seeded: Strips,
}

/// Zeros, made on the heap.
fn zeroed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    vec![zero; N].try_into().ok().expect("the lengths agree")
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            size: IVec3::ZERO,
            open: zeroed(0),
            open_strips: [0; STRIPS],
            reached: [zeroed(0), zeroed(0)],
            levels: zeroed([[[0; STRIP]; 4]; AREA]),
            seeded: [0; STRIPS],
        }
    }
}

#[inline(always)]
fn row_at(y: usize, z: usize) -> usize {
    (y % AREA + 1) * AREA + z % AREA
}

#[inline(always)]
fn strip_at(cells: &Cells, row: usize) -> [u64; STRIP] {
    *cells[row..].first_chunk().expect("there are spare layers")
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
fn any<const N: usize>(words: [u64; N]) -> u64 {
    words.iter().fold(0, |any, word| any | word)
}

impl Wave {
    /// Gets ready for a target of this size, in a work area that starts at `corner`.
    #[inline(always)]
    pub(super) fn prepare(&mut self, around: &Surroundings, corner: IVec3, size: IVec3) {
        (self.size, self.open_strips) = (size, [0; STRIPS]);
        for (y, layer) in (0..).zip(self.open[AREA..][..AREA * AREA].chunks_exact_mut(AREA)) {
            around.opaque_rows(corner + IVec3::Y * y, layer);
            for (strips, rows) in self.open_strips.iter_mut().zip(layer.as_chunks_mut().0) {
                *rows = rows.map(|row| !row);
                *strips |= u64::from(any::<STRIP>(*rows) != 0) << y;
            }
        }
    }

    /// Adds some cells of a row to the sources.
    #[inline(always)]
    pub(super) fn seed(&mut self, y: usize, z: usize, cells: u64) {
        self.reached[0][row_at(y, z)] |= cells;
        self.seeded[z % AREA / STRIP] |= 1 << (y % AREA);
    }

    /// Adds some cells of each row of a layer to the sources.
    #[inline(always)]
    pub(super) fn seed_layer(&mut self, y: usize, rows: &[u64; AREA]) {
        self.reached[0][row_at(y, 0)..][..AREA].copy_from_slice(rows);
        self.seeded.iter_mut().for_each(|strips| *strips |= 1 << y);
    }

    /// Adds the light that the sources shed on other cells to the patch, and forgets them.
    #[inline(always)]
    pub(super) fn spread(&mut self, source: Glow, patch: &mut Patch) {
        let target = self.strips_within(0);
        let mut gained = std::mem::take(&mut self.seeded);
        let mut visited = gained;
        for level in (1..source.brightest()).rev() {
            let near = self.strips_within(i32::from(level) - 1);
            let due = array::from_fn(|z| {
                let beside = |z: usize| gained.get(z).copied().unwrap_or(0);
                let grown = gained[z] << 1 | gained[z] | gained[z] >> 1;
                (grown | beside(z.wrapping_sub(1)) | beside(z + 1)) & self.open_strips[z] & near[z]
            });
            gained = self.step(due, target, level);
            visited = array::from_fn(|z| visited[z] | gained[z]);
        }
        self.paint(array::from_fn(|z| visited[z] & target[z]), &source.tint(), patch);
        for (z, strips) in visited.into_iter().enumerate() {
            for row in bits(strips).map(|y| row_at(y, z * STRIP)) {
                self.reached.iter_mut().for_each(|cells| cells[row..][..STRIP].fill(0));
            }
        }
    }

    /// The strips that come within `gap` steps of the target.
    #[inline(always)]
    fn strips_within(&self, gap: i32) -> Strips {
        array::from_fn(|strip| {
            let first = (strip * STRIP) as i32 - MARGIN;
            let spare = gap - (1 - STRIP as i32 - first).max(first + 1 - self.size.z).max(0);
            if spare < 0 { 0 } else { ((1 << (self.size.y + 2 * spare)) - 1) << (MARGIN - spare) }
        })
    }

    /// Returns the strips that gained a cell. These are due again in the next step, which is how
    /// the older of the two sets catches up.
    #[inline(always)]
    fn step(&mut self, due: Strips, target: Strips, level: u8) -> Strips {
        let [before, after] = &mut self.reached;
        let mut gained = [0; STRIPS];
        // If the compiler sees that the rows overlap, it shuffles them, which is slower than loading.
        let along_z = black_box(1) % STRIP;
        for z in 0..STRIPS {
            for y in bits(due[z]) {
                let row = row_at(y, z * STRIP);
                let new = grow(before, after, &self.open, row, along_z);
                gained[z] |= u64::from(any(new) != 0) << y;
                if target[z] >> y & 1 == 1 {
                    for (place, digits) in self.levels[z][y].iter_mut().enumerate() {
                        if level >> place & 1 == 1 {
                            *digits = array::from_fn(|n| digits[n] | new[n]);
                        }
                    }
                }
            }
        }
        self.reached.swap(0, 1);
        gained
    }

    #[inline(always)]
    fn paint(&mut self, strips: Strips, tint: &Tint, patch: &mut Patch) {
        let width = (1 << self.size.x) - 1;
        for (strip, layers) in strips.into_iter().enumerate() {
            let first = (strip * STRIP) as i32 - MARGIN;
            for y in bits(layers) {
                let digits = &mut self.levels[strip][y];
                for (n, z) in (0..STRIP).zip(first..self.size.z) {
                    let digits = [0, 1, 2, 3].map(|place| digits[place][n] >> MARGIN & width);
                    let mut lit = any(digits);
                    while lit != 0 {
                        let x = lit.trailing_zeros();
                        lit &= u64::MAX << RUN << x;
                        let [a, b, c, d] =
                            digits.map(|row| &UNPACKED[usize::from((row >> x) as u8)]);
                        let levels = array::from_fn(|n| a[n] | b[n] << 1 | c[n] << 2 | d[n] << 3);
                        tint.brighten(patch.run_mut(ivec3(x as i32, y as i32 - MARGIN, z)), levels);
                    }
                }
                *digits = [[0; STRIP]; 4];
            }
        }
    }
}

/// Takes one step in the strip that starts at `row`, and returns the cells that it gained.
#[inline(always)]
fn grow(
    before: &Cells,
    after: &mut Cells,
    open: &Cells,
    row: usize,
    along_z: usize,
) -> [u64; STRIP] {
    let [here, north, south, below, above] =
        [row, row - along_z, row + along_z, row - AREA, row + AREA]
            .map(|row| strip_at(before, row));
    let open = strip_at(open, row);
    let new: [u64; STRIP] = array::from_fn(|n| {
        let beside = here[n] << 1 | here[n] >> 1 | north[n] | south[n] | below[n] | above[n];
        beside & open[n] & !here[n]
    });
    (0..STRIP).for_each(|n| after[row + n] = here[n] | new[n]);
    new
}

/// Each byte's bits, one to an item.
static UNPACKED: [[u16; RUN]; 256] = {
    let (mut table, mut n) = ([[0; RUN]; 256], 0);
    while n < 256 * RUN {
        table[n / RUN][n % RUN] = (n / RUN) as u16 >> (n % RUN) & 1;
        n += 1;
    }
    table
};
