//! Where the caverns lie.
//!
//! Each keeps to a quarter of the maze, off the rim and clear of the middle lines, and any four in a
//! row take four different quarters. So they meet neither one another nor what is on the axis.

use std::ops::RangeInclusive;

use tomb_core::{Facing, Floor, Stream};

use crate::{
    FloorLayout, Settings, Square, SquareKind, Squares, Stairs,
    build::{CAVERN_CLEARANCE, Site, least_cavern_squares},
    maze::grid::WALL,
};

/// The squares of a cavern. It is crossed in a straight line, and the stairs down lie behind it.
#[derive(Clone, Copy)]
pub(crate) struct CavernSite {
    /// Where it is crossed. Its dome takes the same squares of the floor above, and its bed those
    /// of the floor below.
    pub(crate) floor: Floor,
    pub(crate) squares: Squares,
    /// The last of its squares on the way across.
    pub(crate) exit: Square,
    pub(crate) onward: Facing,
}

impl CavernSite {
    /// The first of its squares on the way across.
    pub(crate) fn entry(&self) -> Square {
        let back = |square: &Square| Some(square.toward(self.onward.opposite()));
        let line = std::iter::successors(Some(self.exit), back);
        line.take_while(|&square| self.squares.contains(square)).last().unwrap_or(self.exit)
    }

    /// The corridor square from which it is entered.
    pub(crate) fn approach(&self) -> Square {
        self.entry().toward(self.onward.opposite())
    }

    pub(crate) fn stairs(&self) -> Stairs {
        Stairs { flight: self.exit.toward(self.onward).toward(self.onward), down: self.onward }
    }

    pub(crate) fn reaches(&self, floor: Floor) -> bool {
        self.floor.0.abs_diff(floor.0) <= 1
    }

    pub(crate) fn claim(&self, layout: &mut FloorLayout) {
        if layout.floor() == self.floor {
            layout.assign_all(self.squares, SquareKind::Cavern);
            // No corridor may grow into the head of the stairs, or there would be a way round.
            layout.assign(self.stairs().head(), SquareKind::Gallery);
        } else if self.reaches(layout.floor()) {
            layout.assign_all(self.squares, SquareKind::Rock);
        }
    }
}

/// The caverns from the top down, each on a floor from its own share of the descent.
pub(crate) fn site_caverns(site: &Site) -> Vec<CavernSite> {
    let stream = &mut site.stream("cavern sites");
    let (count, floors) = (site.settings.caverns.planned() as i32, i32::from(site.last_floor().0));
    let mut quarters = [[false, false], [false, true], [true, false], [true, true]];
    stream.shuffle(&mut quarters);
    let rounding = stream.between(0, count - 1);
    let site_one = |(number, quarter)| {
        let share = share_of_descent(number, count, floors, rounding);
        let floor = Floor(stream.between(*share.start(), *share.end()) as u16);
        site_cavern(site, floor, quarter, stream)
    };
    (0..count).zip(quarters.into_iter().cycle()).map(site_one).collect()
}

/// The floors on which one of `count` caverns may be crossed.
fn share_of_descent(number: i32, count: i32, floors: i32, rounding: i32) -> RangeInclusive<i32> {
    let [first, next] = [number, number + 1].map(|n| (n * floors + rounding) / count);
    first..=next - 1
}

/// The most caverns that any seed has reaching into any of some floors.
pub(crate) fn most_caverns_reaching(settings: &Settings, reached: RangeInclusive<i32>) -> i32 {
    let (count, floors) = (settings.caverns.planned() as i32, settings.maze.floors as i32 - 1);
    let reaching = |rounding| {
        let shares = (0..count).map(|number| share_of_descent(number, count, floors, rounding));
        shares
            .filter(|share| {
                share.start() - 1 <= *reached.end() && *reached.start() <= share.end() + 1
            })
            .count() as i32
    };
    (0..count).map(reaching).max().unwrap_or(0)
}

fn site_cavern(site: &Site, floor: Floor, quarter: [bool; 2], stream: &mut Stream) -> CavernSite {
    let (pitch, middle) = (site.grid.pitch(), site.grid.middle().column);
    let (least, room) = (least_cavern_squares(pitch), middle - CAVERN_CLEARANCE);
    let most = ((site.settings.caverns.size as i32 + WALL) / pitch).clamp(least, room);
    let [(column, columns), (row, rows)] = quarter.map(|is_beyond_middle| {
        let across = stream.between((most - 1).max(least), most);
        let first = if is_beyond_middle { middle + CAVERN_CLEARANCE } else { 1 };
        (first + stream.between(0, room - across), across)
    });
    let squares = Squares::sized(Square::new(column, row), columns, rows);

    let flights =
        [site.first_stairs(), site.last_stairs()].map(|stairs| Squares::from(stairs.flight));
    let fits = |cavern: &CavernSite| {
        let (stairs, exit) = (cavern.stairs(), cavern.exit);
        let (lane, lanes) = match cavern.onward {
            Facing::North | Facing::South => (exit.column - column, columns),
            Facing::East | Facing::West => (exit.row - row, rows),
        };
        (2 * lane + 1 - lanes).abs() <= 1
            && site.grid.squares().contains(stairs.foot())
            && !flights.iter().any(|flight| flight.grown(1).contains(stairs.flight))
    };
    let crossings = squares.rim().map(|(exit, onward)| CavernSite { floor, squares, exit, onward });
    let fitting: Vec<_> = crossings.filter(fits).collect();
    *stream.pick(&fitting).expect("the way along the axis toward the middle is always free")
}

/// Which of the caverns holds each. The lowest has the lava, and the one above it the lake.
pub(crate) fn lake_and_lava(settings: &Settings) -> [Option<usize>; 2] {
    let count = settings.caverns.planned() as usize;
    [
        settings.lake.enabled.then(|| count.saturating_sub(2)),
        settings.lava.enabled.then(|| count - 1),
    ]
}
