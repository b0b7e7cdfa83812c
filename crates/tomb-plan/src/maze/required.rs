//! Where the required rooms lie.

use tomb_core::Floor;

use super::reservations::{Reservations, Source};
use crate::{
    FloorLayout, Room, Square, SquareKind, Squares,
    authored::{Template, site::RoomSite},
    build::{Draw, Site},
    underworld::siting::CavernSite,
};

#[derive(Default)]
pub(super) struct Required {
    pub(super) own: Vec<RoomSite>,
    built_in: Vec<(Floor, Room)>,
    /// Each plot that is used, on each floor that its room reaches.
    plots: Vec<(Floor, Squares)>,
}

impl Required {
    /// What the stairs have to keep off. A room on the route needs the squares round it to itself.
    pub(super) fn kept_clear_on(&self, floor: Floor) -> impl Iterator<Item = Squares> {
        let own = self.own.iter().filter(move |room| room.reaches(floor));
        let reaches = move |&&(on, room): &&(Floor, Room)| {
            on == floor || room.kind.has_two_storeys() && on.0 == floor.0 + 1
        };
        let built_in = self.built_in.iter().filter(reaches).map(|(_, room)| room.squares);
        own.map(|room| room.squares.grown(room.is_on_route.into())).chain(built_in)
    }

    pub(super) fn claim(&self, floors: &mut [FloorLayout]) {
        self.own.iter().for_each(|room| room.claim(floors));
        self.built_in.iter().for_each(|&(floor, room)| claim_room(floors, floor.0.into(), room));
    }
}

pub(super) fn claim_room(floors: &mut [FloorLayout], floor: usize, room: Room) {
    floors[floor].add_room(room);
    if room.kind.has_two_storeys() {
        floors[floor - 1].assign_all(room.squares, SquareKind::Balcony);
    }
}

/// Each in a plot of its own, in a quarter that the caverns have left.
pub(super) fn site_rooms(site: &Site, caverns: &[CavernSite], templates: &[Template]) -> Required {
    let (stream, mut required) = (&mut site.stream("required rooms"), Required::default());
    let mut reservations =
        Reservations::new(site.settings, templates).ok().expect("the settings are valid");
    for (index, number) in reservations.allot(stream) {
        let (demand, floor) = (&reservations.demands[index], Floor(number as u16));
        let reached = [floor, Floor(floor.0 - u16::from(demand.is_tall))];
        let is_free = |&(quarter, plot): &(Squares, Squares)| {
            let has_cavern = |cavern: &CavernSite| {
                reached.iter().any(|&floor| cavern.reaches(floor))
                    && quarter.contains(cavern.squares.min)
            };
            let is_used =
                |(on, used): &(Floor, Squares)| reached.contains(on) && used.contains(plot.min);
            !caverns.iter().any(has_cavern) && !required.plots.iter().any(is_used)
        };
        let mut plots = reservations.plots(number, demand.takes_a_quarter());
        plots.retain(is_free);
        let (_, plot) = stream.one_of(&plots);
        required.plots.extend(reached.map(|floor| (floor, plot)));

        let quarters = stream.below(4) as u8;
        let end = match demand.source {
            Source::Own(room) => templates[room].footprint(&site.grid, plot.min, quarters).max,
            Source::BuiltIn(kind) => {
                let mut end =
                    |min: i32, max: i32| (min + stream.between(kind.least_squares(), 3)).min(max);
                Square::new(end(plot.min.column, plot.max.column), end(plot.min.row, plot.max.row))
            }
        };
        let corner = Square::new(
            plot.min.column + stream.between(0, plot.max.column - end.column),
            plot.min.row + stream.between(0, plot.max.row - end.row),
        );
        let squares = Squares::sized(corner, end.column - plot.min.column, end.row - plot.min.row);
        match demand.source {
            Source::Own(room) => {
                let (is_tall, is_on_route) = (demand.is_tall, site.settings.rooms[room].on_route);
                required.own.push(RoomSite {
                    room,
                    floor,
                    squares,
                    quarters,
                    is_tall,
                    is_on_route,
                });
            }
            Source::BuiltIn(kind) => required.built_in.push((floor, Room { kind, squares })),
        }
    }
    required
}
