//! The moves that a window allows. This is [`Body::safe_moves`](tomb_core::Body::safe_moves) made
//! fast, and is tested against it.
//!
//! Nearly all moves are sides, and those are found for a row of cells at once. The few cells that
//! may have any other move are then looked at one by one.

use tomb_core::{Facing, Footing, IVec3, MoveKind};

use super::window::{Holds, Window};

/// The sides of a row's cells toward each of [`Facing::ALL`].
pub(super) struct RowSides {
    pub(super) level: [u64; 4],
    pub(super) up: [u64; 4],
    pub(super) down: [u64; 4],
    /// The cells that are in water or vines, or may have a move that is no side.
    pub(super) irregular: u64,
}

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
    #[inline]
    pub(super) fn row_sides(&self, row: usize) -> RowSides {
        let (here, depth) = (self.footing[row], self.depth);
        let fits = around(row, 1, |row| self.fits[row]);
        let level = around(row, 1, |row| self.footing[row]);
        let up = around(row + depth, 1, |row| self.ground[row]).map(|it| it & self.low_ends(row));
        let down = around(row - depth, 1, |row| self.low_ends(row)).map(|it| it & self.ground[row]);

        let union = |all: [u64; 4], more: [u64; 4]| [0, 1, 2, 3].map(|way| all[way] | more[way]);
        let rises = 1..usize::from(self.body.step) + 1;
        let tops = rises.map(|rise| around(row + rise * depth, 1, |row| self.ground[row]));
        let distances = 2..usize::from(self.body.leap) + 2;
        let landings = distances.map(|distance| around(row, distance, |row| self.footing[row]));
        let (tops, landings) = (tops.fold([0; 4], union), landings.fold([0; 4], union));
        let mut irregular = self.held(row);
        for way in 0..4 {
            irregular |= !fits[way] & self.fits[row + depth] & tops[way] & !up[way];
            irregular |= fits[way] & !level[way] & (!down[way] | landings[way]);
        }
        RowSides { level, up, down, irregular: irregular & here }
    }

    /// Hands `found` each safe move from a cell, and `falling` each fall that leaves the window.
    pub(super) fn moves(
        &self,
        from: IVec3,
        mut falling: impl FnMut(IVec3),
        mut found: impl FnMut(MoveKind, IVec3),
    ) {
        let Some(here) = self.footing_at(from) else { return };
        for way in Facing::ALL.map(Facing::step) {
            let beside = from + way;
            if let Some(there) = self.footing_at(beside) {
                found(here.move_to(there), beside);
            } else if self.fits_at(beside) {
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
                let top = tops.find(|&top| self.footing_at(top).is_some_and(|it| it.ground));
                top.into_iter().for_each(|to| found(MoveKind::Step, to));
            }
        }
        for to in [from + IVec3::Y, from - IVec3::Y] {
            if here.is_held()
                && let Some(there) = self.footing_at(to).filter(|there| there.is_held())
            {
                found(here.move_to(there), to);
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
            let mut rows = (0..=self.body.cells().y as usize).map(|up| row + up * self.depth);
            rows.all(|row| (self.layer(Holds::Obstacle, row) | self.held(row)) & bit == 0)
        };
        let flight = (0..=i32::from(self.body.leap) + 1).map(|distance| from + way * distance);
        flight.take_while(is_clear).skip(1).find(|&cell| self.footing_at(cell).is_some())
    }
}
