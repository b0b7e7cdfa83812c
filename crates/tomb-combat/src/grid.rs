//! The broad phase: a loose hash grid, in a few sizes of cell.
//!
//! An item is in the one cell that holds its centre, at the finest level whose cells are as large
//! as it is, and a search widens by the largest item of each level. Buckets are lists threaded
//! through the items, so moving never allocates.

use glam::{UVec3, Vec3};

/// The side of a cell at each level, in metres. The last holds the largest shape.
const CELL_SIZES: [f32; 4] = [4.0, 16.0, 64.0, 256.0];
/// Bits for each coordinate of a cell: enough for twice `MAX_COORDINATE`.
const BITS: u32 = 20;
/// Metres by which a search widens for rounding.
const MARGIN: f32 = 0.01;
/// The end of a list: an index that no item has.
const NONE: u32 = u32::MAX;

/// A level and a cell of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key(u64);

impl Key {
    #[inline]
    fn new(level: usize, cell: UVec3) -> Self {
        Self(cell.to_array().into_iter().fold(level as u64, |key, at| key << BITS | u64::from(at)))
    }

    #[inline]
    fn level(self) -> usize {
        (self.0 >> (3 * BITS)) as usize
    }
}

/// The cell that holds a point. Rounding may shift a border, but does so for items and searches
/// alike.
#[inline]
fn cell_at(level: usize, point: Vec3) -> UVec3 {
    (point * (1.0 / CELL_SIZES[level]) + (1 << (BITS - 1)) as f32).as_uvec3()
}

#[derive(Clone, Copy, Debug)]
struct Item {
    key: Key,
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Level {
    count: u32,
    /// At least half the size of each of its items.
    half_size: Vec3,
}

/// Items are numbered like those of a `Vec`, which the owner keeps in step with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    items: Vec<Item>,
    /// The first item of each bucket. Their number is a power of two.
    heads: Vec<u32>,
    levels: [Level; CELL_SIZES.len()],
}

impl Grid {
    pub(crate) fn push(&mut self, centre: Vec3, half_size: Vec3) {
        let key = self.admit(centre, half_size);
        self.items.push(Item { key, previous: NONE, next: NONE });
        let count = self.items.len();
        if 2 * count <= self.heads.len() {
            self.link(count - 1);
        } else {
            self.heads = vec![NONE; (2 * count).next_power_of_two()];
            self.levels.iter_mut().for_each(|level| level.count = 0);
            (0..count).for_each(|index| self.link(index));
        }
    }

    #[inline]
    pub(crate) fn set_centre(&mut self, index: usize, centre: Vec3) {
        let old = self.items[index].key;
        let key = Key::new(old.level(), cell_at(old.level(), centre));
        if key != old {
            self.relink(index, key);
        }
    }

    pub(crate) fn set_box(&mut self, index: usize, centre: Vec3, half_size: Vec3) {
        let key = self.admit(centre, half_size);
        self.relink(index, key);
    }

    pub(crate) fn swap_remove(&mut self, index: usize) {
        let last = self.items.len() - 1;
        self.unlink(index);
        if index != last {
            self.unlink(last);
            self.items[index].key = self.items[last].key;
            self.link(index);
        }
        self.items.pop();
    }

    /// Visits, once each and in no useful order, at least the items that meet the box from
    /// `origin + low` to `origin + high`. Far from zero, only offsets are precise.
    pub(crate) fn search(&self, origin: Vec3, low: Vec3, high: Vec3, mut visit: impl FnMut(usize)) {
        for (level, Level { half_size, .. }) in
            self.levels.iter().enumerate().filter(|(_, level)| level.count > 0)
        {
            let first = cell_at(level, origin + (low - *half_size - MARGIN));
            let last = cell_at(level, origin + (high + *half_size + MARGIN));
            let cells: u64 = (last - first + 1).to_array().map(u64::from).iter().product();
            if cells > self.items.len() as u64 {
                let all = 0..self.items.len();
                all.filter(|&index| self.items[index].key.level() == level).for_each(&mut visit);
                continue;
            }
            for x in first.x..last.x + 1 {
                for y in first.y..last.y + 1 {
                    for z in first.z..last.z + 1 {
                        self.visit_cell(Key::new(level, UVec3::new(x, y, z)), &mut visit);
                    }
                }
            }
        }
    }

    fn visit_cell(&self, key: Key, visit: &mut impl FnMut(usize)) {
        let mut index = self.heads[self.bucket(key)] as usize;
        while let Some(item) = self.items.get(index) {
            if item.key == key {
                visit(index);
            }
            index = item.next as usize;
        }
    }

    /// Widens the searches of the level that such an item belongs to, and returns its place there.
    fn admit(&mut self, centre: Vec3, half_size: Vec3) -> Key {
        let size = 2.0 * half_size.max_element();
        let level = CELL_SIZES[..CELL_SIZES.len() - 1].iter().filter(|&&cell| cell < size).count();
        self.levels[level].half_size = self.levels[level].half_size.max(half_size);
        Key::new(level, cell_at(level, centre))
    }

    #[inline]
    fn bucket(&self, key: Key) -> usize {
        // The top bits of a product depend on all bits of the key.
        let mixed = (key.0 ^ key.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (u64::BITS - self.heads.len().trailing_zeros())) as usize
    }

    fn relink(&mut self, index: usize, key: Key) {
        self.unlink(index);
        self.items[index].key = key;
        self.link(index);
    }

    fn link(&mut self, index: usize) {
        let key = self.items[index].key;
        let bucket = self.bucket(key);
        let next = core::mem::replace(&mut self.heads[bucket], index as u32);
        self.items[index] = Item { key, previous: NONE, next };
        if let Some(item) = self.items.get_mut(next as usize) {
            item.previous = index as u32;
        }
        self.levels[key.level()].count += 1;
    }

    fn unlink(&mut self, index: usize) {
        let Item { key, previous, next } = self.items[index];
        let bucket = self.bucket(key);
        match self.items.get_mut(previous as usize) {
            Some(item) => item.next = next,
            None => self.heads[bucket] = next,
        }
        if let Some(item) = self.items.get_mut(next as usize) {
            item.previous = previous;
        }
        self.levels[key.level()].count -= 1;
    }
}
