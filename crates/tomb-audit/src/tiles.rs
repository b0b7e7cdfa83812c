//! Cells 64 at a time. A word holds a level tile of 8 by 8, with x running fastest.

use std::ops::Sub;

use tomb_core::{CellBox, Facing, IVec3, glam::ivec3};

/// Cells along each side of a tile.
const SIDE: i32 = 8;
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// Some cells of one tile.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) tile: usize,
    pub(crate) bits: u64,
}

impl Patch {
    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub(crate) fn only(self, bits: u64) -> Self {
        Self { bits: self.bits & bits, ..self }
    }

    /// The same columns, this many layers higher.
    pub(crate) fn raised(self, layers: isize) -> Self {
        Self { tile: self.tile.wrapping_add_signed(layers), ..self }
    }

    /// With all the cells of `level` that are joined by their sides to those that it has there.
    pub(crate) fn spread_over(self, level: u64) -> Self {
        let mut bits = self.bits & level;
        loop {
            let grown = bits | beside(bits) & level;
            if grown == bits {
                return Self { bits: bits | self.bits, ..self };
            }
            bits = grown;
        }
    }
}

/// Both must be of one tile.
impl Sub for Patch {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.only(!other.bits)
    }
}

/// The cells of a tile that have one of these on a side.
fn beside(bits: u64) -> u64 {
    bits >> 8 | (bits & !EAST_EDGE) << 1 | bits << 8 | (bits & !WEST_EDGE) >> 1
}

/// The cells one step along a way: those in the same tile, and those in the next.
#[inline(always)]
fn step(bits: u64, way: Facing) -> [u64; 2] {
    match way {
        Facing::North => [bits >> 8, bits << 56],
        Facing::East => [(bits & !EAST_EDGE) << 1, (bits & EAST_EDGE) >> 7],
        Facing::South => [bits << 8, bits >> 56],
        Facing::West => [(bits & !WEST_EDGE) >> 1, (bits & WEST_EDGE) << 7],
    }
}

/// Written out four times, so that each way's shifts are constants.
#[inline(always)]
pub(crate) fn each_way(mut go: impl FnMut(Facing)) {
    go(Facing::North);
    go(Facing::East);
    go(Facing::South);
    go(Facing::West);
}

/// Numbers the tiles of a box, upward first so that a fall reads on through memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grid {
    bounds: CellBox,
    /// From a tile to the next one east, and to the next one south.
    east: usize,
    south: usize,
    count: usize,
}

impl Grid {
    pub(crate) fn new(bounds: CellBox) -> Self {
        let east = bounds.size().y as usize;
        let south = east * tiles_along(bounds.size().x);
        Self { bounds, east, south, count: south * tiles_along(bounds.size().z) }
    }

    /// A grid that holds `cells`, and whose tiles line up with this one's.
    pub(crate) fn around(&self, cells: CellBox) -> Self {
        let spare = (cells.min - self.bounds.min).rem_euclid(ivec3(SIDE, 1, SIDE));
        Self::new(CellBox::new(cells.min - spare, cells.max))
    }

    pub(crate) fn bounds(&self) -> CellBox {
        self.bounds
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn patch_of(&self, cell: IVec3) -> Option<Patch> {
        self.bounds.contains(cell).then(|| {
            let [x, y, z] = (cell - self.bounds.min).to_array().map(|axis| axis as usize);
            Patch {
                tile: z / 8 * self.south + x / 8 * self.east + y,
                bits: 1 << (z % 8 * 8 + x % 8),
            }
        })
    }

    /// The patches that make up the lowest layer of a box, which must lie within the bounds.
    #[inline]
    pub(crate) fn for_each_foot(&self, cells: CellBox, mut found: impl FnMut(Patch)) {
        if cells.is_empty() {
            return;
        }
        let [min, last] = [cells.min, cells.max - 1]
            .map(|corner| (corner - self.bounds.min).to_array().map(|axis| axis as usize));
        let within = |axis: usize, tile: usize| {
            (min[axis].saturating_sub(8 * tile), (8 * tile + 7).saturating_sub(last[axis]))
        };
        for z in min[2] / 8..last[2] / 8 + 1 {
            let (north, south) = within(2, z);
            let rows = u64::MAX << (8 * north) & u64::MAX >> (8 * south);
            for x in min[0] / 8..last[0] / 8 + 1 {
                let (west, east) = within(0, x);
                let row = u64::from(u8::MAX << west & u8::MAX >> east);
                let tile = z * self.south + x * self.east + min[1];
                found(Patch { tile, bits: (row * WEST_EDGE) & rows });
            }
        }
    }

    /// Whether any of some cells is in a box.
    pub(crate) fn meets(&self, patch: Patch, cells: CellBox) -> bool {
        let layer = self.bounds.min.y + (patch.tile % self.east) as i32;
        (cells.min.y..cells.max.y).contains(&layer)
            && self.cells_of(patch).any(|cell| cells.contains(cell))
    }

    pub(crate) fn cells_of(&self, patch: Patch) -> impl Iterator<Item = IVec3> + use<> {
        let Patch { tile, mut bits } = patch;
        let place = [tile % self.south / self.east, tile % self.east, tile / self.south];
        let corner =
            self.bounds.min + IVec3::from(place.map(|axis| axis as i32)) * ivec3(SIDE, 1, SIDE);
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as i32)?;
            bits &= bits - 1;
            Some(corner + ivec3(bit % SIDE, 0, bit / SIDE))
        })
    }

    /// The cells one step away, in the same tile and in the next. They must be within the bounds.
    #[inline(always)]
    pub(crate) fn toward(&self, patch: Patch, way: Facing, mut found: impl FnMut(Patch)) {
        for patch in [Patch { bits: step(patch.bits, way)[0], ..patch }, self.over_edge(patch, way)]
        {
            if !patch.is_empty() {
                found(patch);
            }
        }
    }

    /// The cells that up to 8 steps along a way lead to, in the same tile and in the next. A step goes on
    /// only from those that `passing` picks, which must pick none at the bounds.
    #[inline(always)]
    pub(crate) fn along(
        &self,
        patch: Patch,
        way: Facing,
        steps: i32,
        passing: impl Fn(Patch) -> Patch,
    ) -> [Patch; 2] {
        // No step leaves the grid, so any tile can stand in for one beyond it.
        let next = Some(self.over_edge(patch, way).tile).filter(|&tile| tile < self.count);
        let tiles = [patch.tile, next.unwrap_or(patch.tile)];
        let whole = |tile| Patch { tile, bits: u64::MAX };
        let passing = [passing(whole(tiles[0])).bits, passing(whole(tiles[1])).bits];
        let (mut front, mut all) = ([patch.bits, 0], [0; 2]);
        for _ in 0..steps {
            let [stayed, crossed] = step(front[0], way);
            let ahead = [stayed, crossed | step(front[1], way)[0]];
            all = [all[0] | ahead[0], all[1] | ahead[1]];
            front = [ahead[0] & passing[0], ahead[1] & passing[1]];
        }
        [whole(tiles[0]).only(all[0]), whole(tiles[1]).only(all[1])]
    }

    /// The cells one step away in any of the four ways.
    #[inline]
    pub(crate) fn beside(&self, patch: Patch, mut found: impl FnMut(Patch)) {
        if patch.is_empty() {
            return;
        }
        let [north, east, south, west] = Facing::ALL.map(|way| self.over_edge(patch, way));
        for patch in [Patch { bits: beside(patch.bits), ..patch }, north, east, south, west] {
            if !patch.is_empty() {
                found(patch);
            }
        }
    }

    #[inline]
    fn over_edge(&self, Patch { tile, bits }: Patch, way: Facing) -> Patch {
        let tile = match way {
            Facing::North => tile.wrapping_sub(self.south),
            Facing::East => tile + self.east,
            Facing::South => tile + self.south,
            Facing::West => tile.wrapping_sub(self.east),
        };
        Patch { tile, bits: step(bits, way)[1] }
    }
}

fn tiles_along(cells: i32) -> usize {
    (cells as usize).div_ceil(SIDE as usize)
}
