//! The space that every seed has for the required rooms.
//!
//! A quarter of the maze holds nothing but a cavern until the stairs are chosen, and at most three
//! caverns reach a floor. So each floor has quarters that are free whatever the seed. A room of two
//! storeys takes a whole quarter, and a room on the route takes all that are free. The rest are cut
//! into plots that each hold the largest of the other rooms that are required there.

use std::ops::Range;

use tomb_core::Stream;

use super::grid::WALL;
use crate::{
    RoomKind, Settings, Square, Squares,
    authored::Template,
    build::{CAVERN_CLEARANCE, squares_across},
    underworld::siting::most_caverns_reaching,
};

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// Its place in the settings' list.
    Own(usize),
    BuiltIn(RoomKind),
}

/// The required copies of one room.
pub(crate) struct Demand {
    pub(crate) source: Source,
    pub(crate) floors: Range<usize>,
    pub(crate) copies: u32,
    /// Squares along its longer side.
    across: i32,
    pub(super) is_tall: bool,
    is_on_route: bool,
}

impl Demand {
    pub(super) fn takes_a_quarter(&self) -> bool {
        self.is_tall || self.is_on_route
    }
}

pub(crate) struct Reservations {
    /// Squares along the side of a quarter.
    quarter: i32,
    /// By their last floor.
    pub(super) demands: Vec<Demand>,
    /// For each floor, the plots along the side of a quarter.
    plots_across: Vec<i32>,
    /// For each floor, the most caverns that reach it, and that reach it or the one above.
    caverns: Vec<[i32; 2]>,
    /// The demand and the floor of each copy that takes a quarter.
    large: Vec<(usize, usize)>,
}

/// The maze's pitch, and the squares along the side of a quarter.
pub(crate) fn measure(settings: &Settings) -> (i32, i32) {
    let pitch = settings.maze.corridor_width as i32 + WALL;
    (pitch, squares_across(settings.monument.base_size as i32, pitch) / 2 - CAVERN_CLEARANCE)
}

impl Reservations {
    /// Fails with a demand that some seed might have no space for, and how many of its copies fit.
    pub(crate) fn new(settings: &Settings, templates: &[Template]) -> Result<Self, (Demand, u32)> {
        let ((pitch, quarter), count) = (measure(settings), settings.maze.floors as usize);
        let own =
            settings.rooms.iter().zip(templates).enumerate().map(|(index, (room, template))| {
                let first = usize::from(*room.floors.start()).max(template.is_tall.into());
                let floors = first..count.min(usize::from(*room.floors.end()) + 1);
                let (across, is_tall, is_on_route) =
                    (template.squares_across(pitch), template.is_tall, room.on_route);
                Demand {
                    source: Source::Own(index),
                    floors,
                    copies: room.required(),
                    across,
                    is_tall,
                    is_on_route,
                }
            });
        let built_in = settings.required_rooms.iter().map(|(kind, copies)| {
            let (across, is_tall) = (kind.least_squares(), kind.has_two_storeys());
            let floors = if across <= quarter { is_tall.into()..count } else { 0..0 };
            Demand {
                source: Source::BuiltIn(kind),
                floors,
                copies,
                across,
                is_tall,
                is_on_route: false,
            }
        });
        let mut demands: Vec<_> = own.chain(built_in).filter(|demand| demand.copies > 0).collect();
        demands.sort_by_key(|demand| demand.floors.end);

        let plots_on = |floor: i32| {
            let small = demands.iter().filter(|demand| !demand.takes_a_quarter());
            let here = small.filter(|demand| demand.floors.contains(&(floor as usize)));
            // A corridor runs between two plots.
            let across = here.map(|demand| (quarter + 1) / (demand.across + 1)).min().unwrap_or(0);
            (across, [floor, floor - 1].map(|top| most_caverns_reaching(settings, top..=floor)))
        };
        let floors = if demands.is_empty() { 0 } else { count as i32 };
        let (plots_across, caverns) = (0..floors).map(plots_on).unzip();
        let mut reservations = Self { quarter, demands, plots_across, caverns, large: Vec::new() };
        match reservations.book_large() {
            Ok(()) => Ok(reservations),
            Err((index, fitting)) => Err((reservations.demands.swap_remove(index), fitting)),
        }
    }

    /// Gives each large copy the first floor that leaves enough for the small ones.
    fn book_large(&mut self) -> Result<(), (usize, u32)> {
        self.check_small(self.vacancies().unwrap_or_default())?;
        for index in 0..self.demands.len() {
            let demand = &self.demands[index];
            let (copies, floors) =
                (demand.copies * u32::from(demand.takes_a_quarter()), demand.floors.clone());
            for copy in 0..copies {
                self.large.push((index, 0));
                if !self.move_large(self.large.len() - 1, floors.clone()) {
                    return Err((index, copy));
                }
            }
        }
        Ok(())
    }

    /// Moves a large copy to the first of these floors on which all still fit.
    fn move_large(&mut self, copy: usize, floors: impl IntoIterator<Item = usize>) -> bool {
        floors.into_iter().any(|floor| {
            self.large[copy].1 = floor;
            self.vacancies().is_some_and(|vacancies| self.check_small(vacancies).is_ok())
        })
    }

    /// For each floor, the plots that are free in every seed. `None` if the large copies may not fit.
    fn vacancies(&self) -> Option<Vec<u32>> {
        let mut counts = vec![(0, false); self.caverns.len()];
        let spans = self.large.iter().map(|&(index, floor)| {
            let demand = &self.demands[index];
            (floor - usize::from(demand.is_tall)..floor + 1, demand)
        });
        for (span, demand) in spans.clone() {
            for (rooms, is_full) in &mut counts[span] {
                (*rooms, *is_full) = (*rooms + 1, *is_full || demand.is_on_route);
            }
        }
        // Whatever the order in which they choose, each finds a quarter that is free on its floors.
        let has_a_quarter = |(span, demand): (Range<usize>, &Demand)| {
            let meeting =
                spans.clone().filter(|(other, _)| other.start < span.end && span.start < other.end);
            self.caverns[span.end - 1][usize::from(demand.is_tall)] + meeting.count() as i32 <= 4
        };
        let fit = spans.clone().all(has_a_quarter)
            && counts.iter().all(|&(rooms, is_full)| !is_full || rooms == 1);
        let plots = counts.iter().zip(&self.caverns).zip(&self.plots_across);
        let plots = plots.map(|((&(rooms, is_full), caverns), across)| {
            if is_full { 0 } else { ((4 - caverns[0] - rooms) * across * across) as u32 }
        });
        fit.then(|| plots.collect())
    }

    /// Fails with a demand for which the vacancies are too few, and how many of its copies fit. Serving
    /// the earliest last floor first, each from its top floor down, finds space for all if any way does.
    fn check_small(&self, mut vacancies: Vec<u32>) -> Result<(), (usize, u32)> {
        let mut small =
            self.demands.iter().enumerate().filter(|(_, demand)| !demand.takes_a_quarter());
        small.try_for_each(|(index, demand)| {
            let mut lacking = demand.copies;
            for vacant in vacancies.get_mut(demand.floors.clone()).unwrap_or_default() {
                let taken = lacking.min(*vacant);
                (lacking, *vacant) = (lacking - taken, *vacant - taken);
            }
            if lacking == 0 { Ok(()) } else { Err((index, demand.copies - lacking)) }
        })
    }

    /// Gives each copy a floor, drawn from those that leave enough for the others. Returns the demand
    /// and the floor of each, the large ones first.
    pub(super) fn allot(&mut self, stream: &mut Stream) -> Vec<(usize, usize)> {
        let mut shuffled = |demand: &Demand| {
            let mut floors = Vec::from_iter(demand.floors.clone());
            stream.shuffle(&mut floors);
            floors
        };
        for copy in 0..self.large.len() {
            // Its own floor is among them, so one will do.
            self.move_large(copy, shuffled(&self.demands[self.large[copy].0]));
        }
        let (mut allotted, mut vacancies) =
            (self.large.clone(), self.vacancies().unwrap_or_default());
        let is_waiting = |demand: &Demand| demand.copies > 0 && !demand.takes_a_quarter();
        while let Some(index) = self.demands.iter().position(is_waiting) {
            self.demands[index].copies -= 1;
            let leaves_enough = |&floor: &usize| {
                let mut left = vacancies.clone();
                left[floor] = left[floor].saturating_sub(1);
                vacancies[floor] > 0 && self.check_small(left).is_ok()
            };
            let floor = shuffled(&self.demands[index]).into_iter().find(leaves_enough);
            let floor = floor.expect("valid settings have space");
            vacancies[floor] -= 1;
            allotted.push((index, floor));
        }
        allotted
    }

    /// The plots of a floor, each after its quarter.
    pub(super) fn plots(&self, floor: usize, takes_a_quarter: bool) -> Vec<(Squares, Squares)> {
        let across = if takes_a_quarter { 1 } else { self.plots_across[floor] };
        let (stride, starts) =
            ((self.quarter + 1) / across, [1, self.quarter + 2 * CAVERN_CLEARANCE]);
        let corners =
            starts.into_iter().flat_map(|row| starts.map(|column| Square::new(column, row)));
        let plots_of = |corner: Square| {
            Squares::sized(Square::new(0, 0), across, across).iter().map(move |plot| {
                let min = Square::new(
                    corner.column + plot.column * stride,
                    corner.row + plot.row * stride,
                );
                (
                    Squares::sized(corner, self.quarter, self.quarter),
                    Squares::sized(min, stride - 1, stride - 1),
                )
            })
        };
        corners.flat_map(plots_of).collect()
    }
}
