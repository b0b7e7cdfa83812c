//! The moves that a window allows. This is [`Body::safe_moves`](tomb_core::Body::safe_moves) made
//! fast, and is tested against it.
//!
//! Nearly all moves are sides, and those are found for a row of cells at once. The few cells that
//! may have any other move are then looked at one by one.

use tomb_core::{Facing, Footing, IVec3, MoveKind};

use super::{Window, window::Holds};

/// For each cell of a row, the bit that is `distance` away toward each of [`Facing::ALL`].
#[inline]
fn around(row: usize, distance: usize, bits: impl Fn(usize) -> u64) -> [u64; 4] {
    [bits(row - distance), bits(row) >> distance, bits(row + distance), bits(row) << distance]
}

/// How a fall goes within a window.
pub(super) enum Fall {
    Lands(IVec3, Footing),
    /// On lava or a cracked slab, say, with the feet in this layer.
    Fails(i32),
    /// It is still falling in the lowest layer that the window can judge.
    Leaves(IVec3),
}

impl Window {
    /// Hands `found` the sides of a row's cells that are no plain walk: the cells, the way that they
    /// go and their cost. Returns the cells that may have hops.
    #[inline]
    pub(super) fn special_sides(&self, row: usize, mut found: impl FnMut(u64, IVec3, u32)) -> u64 {
        let (here, depth) = (self.footing[row], self.depth);
        if here & self.held(row) != 0 {
            self.held_sides(row, &mut found);
        }
        let fits = around(row, 1, |row| self.fits[row]);
        let level = around(row, 1, |row| self.footing[row]);
        let (mut edges, mut ledges) = (0, 0);
        let may_rise = here & self.fits[row + depth];
        for rise in 1..usize::from(self.body.step) + 1 {
            let tops = around(row + rise * depth, 1, |row| self.ground[row]);
            (0..4).for_each(|way| ledges |= may_rise & !fits[way] & tops[way]);
        }
        (0..4).for_each(|way| edges |= here & fits[way] & !level[way]);
        if edges | ledges == 0 {
            return 0;
        }

        let tops = around(row + depth, 1, |row| self.ground[row]);
        let bottoms = around(row - depth, 1, |row| self.low_ends(row));
        // A ledge is a side if it is one high, and nothing holds the body on the way back down.
        let mut hops = if self.body.step == 1 { ledges & !self.low_ends(row) } else { ledges };
        for (way, step) in Facing::ALL.into_iter().map(Facing::step).enumerate() {
            let down = bottoms[way] & self.ground[row];
            found(tops[way] & self.low_ends(row), step + IVec3::Y, 3);
            found(down, step - IVec3::Y, 3);
            hops |= here & fits[way] & !level[way] & !down;
        }
        for distance in 2..usize::from(self.body.leap) + 2 {
            let entrys = around(row, distance, |row| self.footing[row]);
            (0..4).for_each(|way| hops |= here & fits[way] & !level[way] & entrys[way]);
        }
        hops
    }

    fn held_sides(&self, row: usize, found: &mut impl FnMut(u64, IVec3, u32)) {
        let beside = |bits: &dyn Fn(usize) -> u64| {
            let [north, east, south, west] = around(row, 1, bits);
            [north, east, south, west, bits(row + self.depth), bits(row - self.depth)]
        };
        let held = |row| self.footing[row] & self.held(row);
        let water = |row| self.footing[row] & self.layer(Holds::Water, row);
        let (helds, waters, grounds) =
            (beside(&held), beside(&water), beside(&|row| self.ground[row]));
        let ways = Facing::ALL.into_iter().map(Facing::step).chain([IVec3::Y, IVec3::NEG_Y]);
        for (way, step) in ways.enumerate() {
            let swims = water(row) & waters[way];
            found(swims, step, 3);
            found(held(row) & helds[way] & !swims & !(self.ground[row] & grounds[way]), step, 4);
        }
    }

    /// Hands `found` each step, drop and leap from a cell, and `falling` each fall that leaves the
    /// window.
    pub(super) fn hops(
        &self,
        from: IVec3,
        mut falling: impl FnMut(IVec3),
        mut found: impl FnMut(MoveKind, IVec3),
    ) {
        for way in Facing::ALL.into_iter().map(Facing::step) {
            let beside = from + way;
            if self.footing_at(beside).is_some() {
                continue;
            }
            if self.fits_at(beside) {
                match self.fall(beside) {
                    Fall::Lands(to, there) if self.is_safe_drop(from, to, there) => {
                        found(MoveKind::Drop, to);
                    }
                    Fall::Leaves(feet) => falling(feet),
                    _ => {}
                }
                self.leap(from, way).into_iter().for_each(|to| found(MoveKind::Leap, to));
            } else {
                let rises = (1..=i32::from(self.body.step)).map(|rise| IVec3::Y * rise);
                let mut tops =
                    rises.take_while(|&up| self.fits_at(from + up)).map(|up| beside + up);
                let top =
                    tops.find(|&top| self.footing_at(top).is_some_and(|footing| footing.ground));
                top.into_iter().for_each(|to| found(MoveKind::Step, to));
            }
        }
    }

    pub(super) fn is_safe_drop(&self, from: IVec3, to: IVec3, there: Footing) -> bool {
        there.water || from.y - to.y <= self.body.drop.into()
    }

    /// Follows a fall from a cell where the body fits and has no footing.
    pub(super) fn fall(&self, mut feet: IVec3) -> Fall {
        let (mut row, bit) = self.locate(feet);
        while row >= 2 * self.depth {
            row -= self.depth;
            if self.fits[row] & bit == 0 {
                return Fall::Fails(feet.y);
            }
            feet.y -= 1;
            if let Some(footing) = self.footing_at(feet) {
                return Fall::Lands(feet, footing);
            }
        }
        Fall::Leaves(feet)
    }

    fn leap(&self, from: IVec3, way: IVec3) -> Option<IVec3> {
        let is_clear = |&cell: &IVec3| {
            let (row, bit) = self.locate(cell);
            let mut rows = (0..self.tall + 1).map(|up| row + up * self.depth);
            rows.all(|row| (self.layer(Holds::Obstacle, row) | self.held(row)) & bit == 0)
        };
        let flight = (0..=i32::from(self.body.leap) + 1).map(|distance| from + way * distance);
        flight.take_while(is_clear).skip(1).find(|&cell| self.footing_at(cell).is_some())
    }
}
