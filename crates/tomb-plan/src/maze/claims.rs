//! Rooms and holes claim squares at random, before the maze grows.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use tomb_core::{Floor, Stream};

use super::{required::claim_room, zones::Part};
use crate::{
    AuthoredRoom, Character, FloorLayout, Room, Square, SquareKind, Squares,
    authored::{Template, site::RoomSite},
    build::{Draw, Site},
    settings::Share,
};

pub(super) struct Claims<'a> {
    site: &'a Site<'a>,
    floors: &'a mut [FloorLayout],
    zones: &'a [Vec<Part>],
}

impl<'a> Claims<'a> {
    pub(super) fn new(
        site: &'a Site,
        floors: &'a mut [FloorLayout],
        zones: &'a [Vec<Part>],
    ) -> Self {
        Self { site, floors, zones }
    }

    /// The zone that the squares lie in, if they are on the grid and touch no other zone or claim.
    fn zone_for(&self, floor: usize, squares: Squares) -> Option<u8> {
        let layout = &self.floors[floor];
        let zone = layout.zone(squares.min)?;
        let is_free = |square| layout.zone(square) == Some(zone) || layout.kind(square).is_none();
        let is_on_grid = layout.kind(squares.grown(-1).max).is_some();
        (is_on_grid && squares.grown(1).iter().all(is_free)).then_some(zone)
    }

    /// Whether an opening from the floor above can be claimed. It must skip no gate, and no room on the
    /// route.
    fn can_open(&self, floor: usize, squares: Squares) -> bool {
        let above = floor.checked_sub(1);
        self.floors[floor].zone(squares.min) == Some(0)
            && above.is_some_and(|above| {
                self.zone_for(above, squares) == Some(self.zones[above].len() as u8 - 1)
            })
    }

    fn can_claim(&self, floor: usize, squares: Squares, is_tall: bool) -> bool {
        self.zone_for(floor, squares).is_some() && (!is_tall || self.can_open(floor, squares))
    }

    /// A share of a floor's squares, by a factor that is the floor's own.
    fn wanted(&self, density: f64, per: u32, stream: &mut Stream) -> usize {
        let squares = self.site.grid.count() * stream.between(50, 150) as usize;
        Share::new(density).of(squares, 100 * per)
    }

    /// The floor of each room that is still wanted, in no order, or those at the top would come first.
    fn vacancies(&self, own: &[RoomSite], stream: &mut Stream) -> Vec<usize> {
        let mut vacancies = Vec::new();
        for (number, floor) in self.floors.iter().enumerate() {
            let counts = &mut self.site.floor_stream("room count", floor.floor());
            let own = own.iter().filter(|room| room.floor == floor.floor()).count();
            let wanted = self.wanted(self.site.settings.maze.room_density, 25, counts);
            vacancies.extend((own + floor.rooms().len() - 1..wanted).map(|_| number));
        }
        stream.shuffle(&mut vacancies);
        vacancies
    }

    /// Each room that is wanted may be drawn as an authored one, by weight. If no place takes that,
    /// whichever way it is turned, it is left to the tomb's own kinds.
    pub(super) fn draw_own_rooms(&mut self, templates: &[Template], sites: &mut Vec<RoomSite>) {
        let Site { settings, grid, .. } = self.site;
        if settings.rooms.iter().all(|room| room.weight == 0) {
            return;
        }
        let stream = &mut self.site.stream("authored rooms");
        let built_in = settings.room_weights.iter().map(|(_, weight)| weight).sum();
        let mut counts: Vec<_> = settings.rooms.iter().map(AuthoredRoom::required).collect();
        // A corner that did not take a room never will, so each search goes on where it stopped.
        let mut untried = BTreeMap::new();
        for number in self.vacancies(sites, stream) {
            let floor = Floor(number as u16);
            let eligible = settings.rooms.iter().enumerate().filter(|&(index, room)| {
                counts[index] < room.most && room.floors.contains(&floor.0)
            });
            let weights = eligible.map(|(index, room)| (Some(index), room.weight));
            let Some(room) = stream.by_weight(weights.chain([(None, built_in)])).flatten() else {
                continue;
            };
            if sites.len() == AuthoredRoom::MAX_PLACED as usize {
                return;
            }
            let (turn, is_tall) = (stream.below(4) as u8, templates[room].is_tall);
            let fit = |corner, quarters| {
                let squares = templates[room].footprint(grid, corner, quarters);
                let is_inland = [squares.min, squares.grown(-1).max]
                    .map(|end| grid.squares().grown(-1).contains(end));
                let found =
                    RoomSite { room, floor, squares, quarters, is_tall, is_on_route: false };
                (is_inland == [true; 2] && self.can_claim(number, squares, is_tall))
                    .then_some(found)
            };
            let untried =
                untried.entry((floor, room)).or_insert_with(|| scattered(grid.squares(), stream));
            if let Some(found) =
                untried.find_map(|at| fit(at, turn).or_else(|| fit(at, (turn + 1) % 4)))
            {
                found.claim(self.floors);
                sites.push(found);
                counts[room] += 1;
            }
        }
    }

    /// Draws kinds by weight. One that would come at least once on average comes for certain, if it fits.
    pub(super) fn draw_rooms(&mut self, own: &[RoomSite]) {
        let (weights, stream) =
            (self.site.settings.room_weights.iter(), &mut self.site.stream("rooms"));
        let mut vacancies = self.vacancies(own, stream);
        let total: usize = weights.clone().map(|(_, weight)| weight as usize).sum();
        let count = vacancies.len();
        let is_sure = |weight: u32| weight as usize * count >= total.max(1);
        let mut kinds: Vec<_> =
            weights.clone().filter(|&(_, weight)| is_sure(weight)).map(|(kind, _)| kind).collect();
        // That one counts toward the kind's share.
        let shares = weights.map(|(kind, weight)| {
            (kind, (weight as usize * count - usize::from(is_sure(weight)) * total) as u32)
        });
        kinds.extend((kinds.len()..count).filter_map(|_| stream.by_weight(shares.clone())));
        kinds.sort_by_key(|kind| Reverse(kind.has_two_storeys()));

        let (mut untried, grid) = (BTreeMap::new(), self.site.grid.squares());
        // The floors that may still have a place for a room of two storeys.
        let mut deep = BTreeSet::from_iter(1..self.floors.len());
        for kind in kinds {
            let (least, is_tall) = (kind.least_squares(), kind.has_two_storeys());
            let sizes =
                [[stream.between(least, 4), stream.between(least, 3)], [least, 3], [least; 2]];
            while let Some(vacancy) =
                vacancies.iter().rposition(|floor| !is_tall || deep.contains(floor))
            {
                let floor = vacancies[vacancy];
                let fit = |corner| {
                    let mut sizes = sizes
                        .into_iter()
                        .map(|[columns, rows]| Squares::sized(corner, columns, rows));
                    let smallest = Squares::sized(corner, least, least);
                    self.can_claim(floor, smallest, is_tall)
                        .then(|| sizes.find(|&squares| self.can_claim(floor, squares, is_tall)))?
                };
                let untried =
                    untried.entry((floor, is_tall)).or_insert_with(|| scattered(grid, stream));
                match untried.find_map(fit) {
                    Some(squares) => {
                        claim_room(self.floors, floor, Room { kind, squares });
                        vacancies.remove(vacancy);
                        break;
                    }
                    None if is_tall => _ = deep.remove(&floor),
                    None => _ = vacancies.remove(vacancy),
                }
            }
        }
    }

    /// Claims a closet in the first zone of a floor, as near as it can to the stairs down.
    pub(super) fn cage(&mut self, floor: usize) -> Option<Square> {
        let goal = self.zones[floor].last()?.doorway.0;
        let free = self
            .site
            .grid
            .squares()
            .iter()
            .filter(|&it| self.zone_for(floor, it.into()) == Some(0));
        let square = free.min_by_key(|square| square.distance(goal))?;
        self.floors[floor].assign(square, SquareKind::Closet);
        Some(square)
    }

    /// Claims a closet anywhere in the first zone of a floor or, for a secret, in any.
    pub(super) fn closet(
        &mut self,
        floor: usize,
        is_secret: bool,
        stream: &mut Stream,
    ) -> Option<Square> {
        let suits = |zone| is_secret || zone == 0;
        let square = scattered(self.site.grid.squares(), stream)
            .find(|&square| self.zone_for(floor, square.into()).is_some_and(suits))?;
        self.floors[floor].assign(square, SquareKind::Closet);
        Some(square)
    }

    /// Scatters holes, open or under a cracked slab, each over a plain corridor square.
    pub(super) fn draw_holes(&mut self) {
        let (site, maze) = (self.site, &self.site.settings.maze);
        let holes = [
            ("pits", SquareKind::Pit, maze.pit_density),
            ("slabs", SquareKind::CrackedSlab, maze.slab_density),
        ];
        // From the bottom up, so that the floor below is settled and no hole lands on another.
        for (lower, (pass, kind, density)) in
            (1..self.floors.len()).rev().flat_map(|lower| holes.map(|hole| (lower, hole)))
        {
            let (layout, stream) =
                (&self.floors[lower - 1], &mut site.numbered_stream(pass, lower as u64));
            let is_doubled =
                (kind, layout.character()) == (SquareKind::CrackedSlab, Character::Collapsed);
            let wanted = self.wanted(density, 40, stream) << u8::from(is_doubled);
            let mut untried = scattered(site.grid.squares(), stream);
            for _ in 0..wanted {
                let Some(square) = untried.find(|&square| self.can_open(lower, square.into()))
                else {
                    break;
                };
                self.floors[lower - 1].assign(square, kind);
            }
        }
    }
}

/// Each square of a grid once, in a random order that costs only as much as is taken from it.
///
/// A linear congruential generator with a full period runs through the numbers below a power of two.
fn scattered(grid: Squares, stream: &mut Stream) -> impl Iterator<Item = Square> + use<> {
    let bits = grid.max.row.cast_unsigned().next_power_of_two().ilog2();
    let mask = (1_u32 << (2 * bits)) - 1;
    let (mut number, increment) = (stream.below(u32::MAX), stream.below(u32::MAX) | 1);
    let square = move |_| {
        number = number.wrapping_mul(747_796_405).wrapping_add(increment) & mask;
        // Its low bits have short periods, so the high ones are mixed in.
        let mixed = (number ^ number >> bits).wrapping_mul(277_803_737) & mask;
        Square::new(((mixed ^ mixed >> bits) & mask >> bits) as i32, (mixed >> bits) as i32)
    };
    (0..=mask).map(square).filter(move |&square| grid.contains(square))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_is_scattered_once() {
        let stream = &mut tomb_core::Seed::from(1).stream("test");
        for size in (9..70).step_by(2) {
            let grid = Squares::sized(Square::new(0, 0), size, size);
            let mut squares: Vec<_> = scattered(grid, stream).collect();
            assert!(!squares.iter().copied().eq(grid.iter()));
            squares.sort_by_key(|square| (square.row, square.column));
            assert!(squares.into_iter().eq(grid.iter()));
        }
    }
}
