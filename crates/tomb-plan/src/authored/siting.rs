//! Where the authored rooms lie, and how their doorways meet the maze.

use std::collections::BTreeMap;

use tomb_core::{Floor, IVec3};

use super::{
    AuthoredRoom, Template,
    reservations::{Reservations, squares_for},
    site::RoomSite,
};
use crate::{
    FloorLayout, Grid, Square, Squares,
    build::{Frame, Site},
    maze::claims::{FURNISHED, can_claim, rooms_wanted, shuffled_squares},
    underworld::siting::CavernSite,
};

/// The squares that a room takes from a corner, when it is turned.
fn footprint(template: &Template, grid: &Grid, corner: Square, quarters: u8) -> Squares {
    let size = Frame { origin: IVec3::ZERO, quarters }.cells(template.bounds).size();
    let [columns, rows] = [size.x, size.z].map(|cells| squares_for(cells, grid.pitch()));
    Squares::sized(corner, columns, rows)
}

/// The least count of each room, in quarters that the caverns have left.
pub(crate) fn site_required_rooms(
    site: &Site,
    caverns: &[CavernSite],
    templates: &[Template],
) -> Vec<RoomSite> {
    let stream = &mut site.stream("required rooms");
    let (mut reservations, mut sites) = (Reservations::new(site.settings, templates), Vec::new());
    let by_floor = reservations.allot(stream).into_iter().enumerate();
    for (number, rooms) in by_floor.filter(|(_, rooms)| !rooms.is_empty()) {
        let floor = Floor(number as u16);
        let is_free = |quarter: &Squares| {
            !caverns
                .iter()
                .any(|cavern| cavern.reaches(floor) && quarter.contains(cavern.squares.min))
        };
        let free = reservations.quarters().filter(is_free);
        let mut plots: Vec<_> =
            free.flat_map(|quarter| reservations.plots(quarter, number)).collect();
        stream.shuffle(&mut plots);
        for (room, plot) in rooms.into_iter().zip(plots) {
            let quarters = stream.below(4) as u8;
            let end = footprint(&templates[room], &site.grid, plot.min, quarters).max;
            let corner = Square::new(
                plot.min.column + stream.between(0, plot.max.column - end.column),
                plot.min.row + stream.between(0, plot.max.row - end.row),
            );
            let squares = footprint(&templates[room], &site.grid, corner, quarters);
            sites.push(RoomSite { room, floor, squares, quarters });
        }
    }
    sites
}

/// Each room that a floor still wants may be drawn as an authored one, by weight. If no place takes
/// that, whichever way it is turned, it is left to the tomb's own kinds.
pub(crate) fn claim_drawn_rooms(
    site: &Site,
    templates: &[Template],
    floors: &mut [FloorLayout],
    sites: &mut Vec<RoomSite>,
) {
    let rooms = &site.settings.rooms;
    if rooms.iter().all(|room| room.weight == 0) {
        return;
    }
    let stream = &mut site.stream("authored rooms");
    // In no order of floors, or those at the top would use up each room's greatest count.
    let wants = |floor: &FloorLayout| vec![floor.floor(); rooms_wanted(site, floor.floor(), sites)];
    let mut draws: Vec<_> = floors.iter().flat_map(wants).collect();
    stream.shuffle(&mut draws);
    let corners: Vec<_> = floors.iter().map(|_| shuffled_squares(site, stream)).collect();
    // A corner that did not take a room never will, so each search goes on where it stopped.
    let mut untried = BTreeMap::new();
    let mut counts: Vec<_> = rooms.iter().map(|room| room.least).collect();

    for floor in draws {
        let is_eligible = |&room: &usize| {
            counts[room] < rooms[room].most && rooms[room].floors.contains(&floor.0)
        };
        let weights = (0..rooms.len()).filter(is_eligible).map(|room| (room, rooms[room].weight));
        let own: u32 = weights.clone().map(|(_, weight)| weight).sum();
        let mut lot = stream.below(own + FURNISHED.len() as u32 * AuthoredRoom::USUAL_WEIGHT);
        let is_drawn =
            |&(_, weight): &(usize, u32)| lot.checked_sub(weight).map(|left| lot = left).is_none();
        let Some((room, _)) = weights.into_iter().find(is_drawn) else { continue };
        if sites.len() == AuthoredRoom::MAX_PLACED as usize {
            return;
        }

        let (number, turn) = (usize::from(floor.0), stream.below(4) as u8);
        let layout = &mut floors[number];
        let fit = |corner, quarters| {
            let squares = footprint(&templates[room], &site.grid, corner, quarters);
            let is_inland = [squares.min, squares.grown(-1).max]
                .map(|end| site.grid.squares().grown(-1).contains(end));
            (is_inland == [true; 2] && can_claim(layout, squares)).then_some(RoomSite {
                room,
                floor,
                squares,
                quarters,
            })
        };
        let untried = untried.entry((floor, room)).or_insert_with(|| corners[number].iter());
        if let Some(found) =
            untried.find_map(|&at| fit(at, turn).or_else(|| fit(at, (turn + 1) % 4)))
        {
            found.claim(layout);
            sites.push(found);
            counts[room] += 1;
        }
    }
}
