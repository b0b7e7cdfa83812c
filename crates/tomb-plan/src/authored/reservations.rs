//! The space that every seed has for the required rooms.
//!
//! A quarter of the maze holds nothing but a cavern until the stairs are chosen, and at most three
//! caverns reach a floor. So each floor has quarters that are free whatever the seed. They are cut
//! into plots that each take the largest room that is required there, and the stairs keep off the
//! plots that are used.

use std::ops::Range;

use tomb_core::{Floor, Stream};

use super::Template;
use crate::{
    RoomError, Settings, Square, Squares,
    build::{CAVERN_CLEARANCE, base_size_for, squares_across},
    maze::grid::WALL,
    underworld::siting::most_caverns_reaching,
};

/// Cells by which a room may reach into the walls round its squares. The last is the corridor's.
const OVERHANG: i32 = WALL - 1;

/// The squares that a room takes along a side of this many cells.
pub(super) fn squares_for(cells: i32, pitch: i32) -> i32 {
    ((cells - 2 * OVERHANG + WALL + pitch - 1) / pitch).max(1)
}

/// The copies of one room that still need a floor.
struct Demand {
    room: usize,
    floors: Range<usize>,
    copies: u32,
}

pub(crate) struct Reservations {
    /// Squares along the side of a quarter.
    quarter: i32,
    /// For each floor, the plots along the side of a quarter.
    plots_across: Vec<i32>,
    /// For each floor, the plots that are free in every seed and not yet booked.
    vacancies: Vec<u32>,
    /// By their last floor.
    demands: Vec<Demand>,
}

impl Reservations {
    /// Refuses the first room that some seed might have no space for.
    pub(crate) fn check(
        settings: &Settings,
        templates: &[Template],
    ) -> Result<(), (usize, RoomError)> {
        let (pitch, quarter) = measure(settings);
        let last = settings.maze.floors as u16 - 1;
        for (index, (room, template)) in settings.rooms.iter().zip(templates).enumerate() {
            let (squares, first) = (squares_for(template.across(), pitch), *room.floors.start());
            if squares > quarter {
                let [across, most] = [template.across(), quarter * pitch - WALL + 2 * OVERHANG]
                    .map(|cells| cells as u32);
                let least_base = base_size_for(2 * (squares + CAVERN_CLEARANCE) + 1, pitch);
                return Err((index, RoomError::TooWideForMaze { across, most, least_base }));
            } else if room.least > 0 && first > last {
                return Err((index, RoomError::NoSuchFloor { first, last }));
            }
        }
        Self::new(settings, templates).shortfall().map_or(Ok(()), |(index, lacking)| {
            let room = &settings.rooms[index];
            let (least, first, last) =
                (room.least, *room.floors.start(), last.min(*room.floors.end()));
            Err((index, RoomError::NoSpace { least, fitting: least - lacking, first, last }))
        })
    }

    pub(super) fn new(settings: &Settings, templates: &[Template]) -> Self {
        let ((pitch, quarter), floors) = (measure(settings), settings.maze.floors as usize);
        let required = settings.rooms.iter().enumerate().filter(|(_, room)| room.least > 0);
        let mut demands: Vec<_> = required
            .map(|(index, room)| {
                let (first, last) = (usize::from(*room.floors.start()), *room.floors.end());
                let floors = first..floors.min(usize::from(last) + 1);
                Demand { room: index, floors, copies: room.least }
            })
            .collect();
        demands.sort_by_key(|demand| demand.floors.end);

        let plots_on = |floor: usize| {
            let here = demands.iter().filter(|demand| demand.floors.contains(&floor));
            let largest =
                here.map(|demand| squares_for(templates[demand.room].across(), pitch)).max();
            // A corridor runs between two plots.
            largest.map_or((0, 0), |largest| {
                let across = (quarter + 1) / (largest + 1);
                let quarters = 4 - most_caverns_reaching(settings, Floor(floor as u16));
                (across, (quarters * across * across) as u32)
            })
        };
        let (plots_across, vacancies) = (0..floors).map(plots_on).unzip();
        Self { quarter, plots_across, vacancies, demands }
    }

    /// A room for which the vacancies are too few, and by how many. Serving the earliest last floor
    /// first, each from its top floor down, finds space for all if there is any way to.
    fn shortfall(&self) -> Option<(usize, u32)> {
        let mut vacancies = self.vacancies.clone();
        self.demands.iter().find_map(|demand| {
            let mut lacking = demand.copies;
            for vacant in &mut vacancies[demand.floors.clone()] {
                let taken = lacking.min(*vacant);
                (lacking, *vacant) = (lacking - taken, *vacant - taken);
            }
            (lacking > 0).then_some((demand.room, lacking))
        })
    }

    /// Gives each required copy a floor, drawn from those that leave enough for the others. Returns
    /// the rooms of each floor.
    pub(super) fn allot(&mut self, stream: &mut Stream) -> Vec<Vec<usize>> {
        let mut rooms = vec![Vec::new(); self.vacancies.len()];
        while let Some(demand) = self.demands.iter_mut().find(|demand| demand.copies > 0) {
            demand.copies -= 1;
            let (room, mut floors) = (demand.room, Vec::from_iter(demand.floors.clone()));
            floors.retain(|&floor| self.vacancies[floor] > 0);
            stream.shuffle(&mut floors);
            let books = |&floor: &usize| {
                self.vacancies[floor] -= 1;
                let leaves_enough = self.shortfall().is_none();
                self.vacancies[floor] += u32::from(!leaves_enough);
                leaves_enough
            };
            rooms[floors.into_iter().find(books).expect("valid settings have space")].push(room);
        }
        rooms
    }

    /// The four quarters of the maze.
    pub(super) fn quarters(&self) -> impl Iterator<Item = Squares> {
        let starts = [1, self.quarter + 2 * CAVERN_CLEARANCE];
        let corners =
            starts.into_iter().flat_map(move |row| starts.map(|start| Square::new(start, row)));
        corners.map(|corner| Squares::sized(corner, self.quarter, self.quarter))
    }

    /// The plots of a quarter, on a floor where some room is required.
    pub(super) fn plots(&self, quarter: Squares, floor: usize) -> impl Iterator<Item = Squares> {
        let (across, Square { column, row }) = (self.plots_across[floor], quarter.min);
        let stride = (self.quarter + 1) / across;
        Squares::sized(Square::new(0, 0), across, across).iter().map(move |plot| {
            let corner = Square::new(column + plot.column * stride, row + plot.row * stride);
            Squares::sized(corner, stride - 1, stride - 1)
        })
    }
}

/// The maze's pitch, and the squares along the side of a quarter.
fn measure(settings: &Settings) -> (i32, i32) {
    let pitch = settings.maze.corridor_width as i32 + WALL;
    (pitch, squares_across(settings.monument.base_size as i32, pitch) / 2 - CAVERN_CLEARANCE)
}
