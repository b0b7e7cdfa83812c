//! The walk that solves one floor. Each choice is the one that makes it short, fresh and full of rooms.

use tomb_core::{CellBox, Facing, IVec3};

use crate::{
    FloorLayout, RoomKind, Square, SquareKind,
    build::Measure,
    maze::{
        distances::{Distances, Way},
        grid::WALL,
    },
    rooms::furniture::places_in_lane,
};

// Costs are in squares of fresh ground.
const REPEATED: i32 = 2;
const ROOM: i32 = -25;
/// For a need that would be found with no search: one that has been passed, or is this near.
const NO_SEARCH: i32 = 80;
const NEAR: u32 = 6;
/// For a need that is not in a room, and for one that is not even at a dead end.
const NO_ROOM: i32 = 30;
/// Squares beyond which a way gains nothing by its rooms.
const FAR: u32 = 40;

/// The wall on one side of a square.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub(super) square: Square,
    pub(super) way: Facing,
}

impl Wall {
    pub(super) fn beyond(self) -> Square {
        self.square.toward(self.way)
    }

    pub(super) fn reversed(self) -> Self {
        Self { square: self.beyond(), way: self.way.opposite() }
    }

    /// Its middle, in the layer where feet stand.
    pub(super) fn cells(self, floor: &FloorLayout) -> CellBox {
        floor.grid().cells(self.square).side(self.way).moved(self.way.step() * (1 + WALL / 2))
    }
}

/// Where a need may be.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) square: Square,
    pub(super) cell: IVec3,
}

pub(super) struct Tour<'a> {
    pub(super) floor: &'a mut FloorLayout,
    walked: Vec<bool>,
    /// The cells of the needs so far.
    taken: Vec<IVec3>,
}

fn cost(way: Way) -> i32 {
    let rooms = if way.length <= FAR { way.rooms } else { 0 };
    way.length as i32 + REPEATED * way.repeated as i32 + ROOM * rooms as i32
}

impl<'a> Tour<'a> {
    pub(super) fn new(floor: &'a mut FloorLayout) -> Self {
        Self { walked: vec![false; floor.grid().count()], taken: Vec::new(), floor }
    }

    pub(super) fn ways_from(&self, start: Square) -> Distances {
        use SquareKind::{Cavern, Corridor, Room};
        let is_safe = |square| matches!(self.floor.kind(square), Some(Corridor | Room | Cavern));
        Distances::over(self.floor, [start], is_safe, &self.walked)
    }

    /// Notes a way as walked, with all of each room on it.
    pub(super) fn walk(&mut self, ways: &Distances, to: Square) {
        for square in ways.back_from(to) {
            let room = self.floor.rooms().iter().find(|room| room.squares.contains(square));
            let indices = room.map_or(square.into(), |room| room.squares).iter();
            indices
                .filter_map(|it| self.floor.grid().index(it))
                .for_each(|it| self.walked[it] = true);
        }
    }

    /// Each closed wall between two corridor squares, from both sides.
    pub(super) fn walls(&self) -> impl Iterator<Item = Wall> {
        let squares = self.floor.grid().squares().iter().filter(|&it| self.floor.is_corridor(it));
        squares.flat_map(|square| Facing::ALL.map(|way| Wall { square, way })).filter(|wall| {
            self.floor.is_corridor(wall.beyond()) && !self.floor.is_open(wall.square, wall.way)
        })
    }

    /// Those that no gate can be in yet.
    pub(super) fn free_walls(&self) -> impl Iterator<Item = Wall> {
        self.walls().filter(|wall| {
            !self.floor.is_reserved(wall.square) || !self.floor.is_reserved(wall.beyond())
        })
    }

    pub(super) fn reserve(&mut self, wall: Wall) {
        [wall.square, wall.beyond()].into_iter().for_each(|square| self.floor.reserve(square));
    }

    /// The wall between the zones that the gate is to be in, and the walk up to it. It is near `cage`.
    pub(super) fn approach(&mut self, cage: Option<Square>) -> Wall {
        let [from_start, from_goal] =
            [self.floor.stairs_up().foot(), self.floor.stairs_down().head()]
                .map(|end| self.ways_from(end));
        let from_cage = cage.map(|front| self.ways_from(front));
        let rated = self.walls().filter_map(|wall| {
            let (before, after) = (from_start.to(wall.square)?, from_goal.to(wall.beyond())?);
            let aside = from_cage.as_ref().and_then(|ways| ways.to(wall.square));
            Some((cost(before) + cost(after) + 2 * aside.map_or(0, |way| way.length as i32), wall))
        });
        let (_, wall) = rated.min_by_key(|it| it.0).expect("the zones of a floor meet");
        self.walk(&from_start, wall.square);
        wall
    }

    /// The wall of a closet that is the soonest reached, from outside.
    pub(super) fn door_of(&self, closet: Square) -> Wall {
        let ways = self.ways_from(self.floor.stairs_up().foot());
        let walls = Facing::ALL.map(|way| Wall { square: closet, way }.reversed()).into_iter();
        let rank =
            |wall: &Wall| ways.to(wall.square).map_or(u32::MAX, |way| way.length - way.repeated);
        walls
            .filter(|wall| self.floor.is_corridor(wall.square))
            .min_by_key(rank)
            .expect("claims never touch")
    }

    /// Chooses the place of a need, and walks there. It is one that has no need yet, if there is any.
    pub(super) fn seek(&mut self, from: Square) -> (Place, Distances) {
        let (floor, grid, ways) = (&*self.floor, *self.floor.grid(), self.ways_from(from));
        let rooms =
            floor.rooms().iter().filter(|room| room.kind != RoomKind::LightWell).filter_map(
                |room| {
                    let [_, cell] = places_in_lane(grid.cells(room.squares));
                    Some((0, Place { square: grid.square_at(cell)?, cell }))
                },
            );
        let corridors = floor.squares_of(SquareKind::Corridor).map(|square| {
            let extra = NO_ROOM * if floor.exits(square).count() == 1 { 1 } else { 2 };
            (extra, Place { square, cell: grid.cells(square).centre() })
        });
        let rated = rooms.chain(corridors).filter_map(|(extra, place)| {
            let way = ways.to(place.square)?;
            let is_given = self.walked[grid.index(place.square)?] || way.length < NEAR;
            let cost = cost(way) + extra + NO_SEARCH * i32::from(is_given);
            Some(((self.taken.contains(&place.cell), cost), place))
        });
        let (_, place) = rated.min_by_key(|it| it.0).expect("a zone has a corridor");
        self.taken.push(place.cell);
        self.floor.reserve(place.square);
        self.walk(&ways, place.square);
        (place, ways)
    }

    /// The wall that would most shorten the way between two squares, if any would by so much.
    pub(super) fn short_cut(&self, from: Square, to: Square, least_saving: i32) -> Option<Wall> {
        let [out, back] = [from, to].map(|end| self.ways_from(end));
        let effort = |way: Way| way.length as i32 + REPEATED * way.repeated as i32;
        let direct = out.to(to)?;
        let rated = self.free_walls().filter_map(|wall| {
            let (first, second) = (out.to(wall.square)?, back.to(wall.beyond())?);
            let is_shorter = first.length + 1 + second.length < direct.length;
            is_shorter.then(|| (effort(first) + effort(second), first.rooms + second.rooms, wall))
        });
        let useful = rated.filter(|it| it.0 + least_saving <= effort(direct));
        useful.min_by_key(|&(effort, rooms, _)| effort + ROOM * rooms as i32).map(|it| it.2)
    }

    /// The passages of a way that can have a trap in their side, from its end back.
    pub(super) fn passages(&self, ways: &Distances, to: Square) -> Vec<Wall> {
        let (floor, start) = (&*self.floor, self.floor.stairs_up().foot());
        let is_plain = |square: Square| {
            let mut around = crate::Squares::from(square).grown(1).iter();
            square != start && around.all(|it| floor.kind(it) != Some(SquareKind::AuthoredRoom))
        };
        let steps = ways.back_from(to).zip(ways.back_from(to).skip(1));
        let walls = steps.filter_map(|(square, before)| {
            let way = Facing::ALL.into_iter().find(|&way| square.toward(way) == before)?;
            let has_sides = floor.is_corridor(square) || floor.is_corridor(before);
            (has_sides && is_plain(square) && is_plain(before)).then_some(Wall { square, way })
        });
        walls.collect()
    }
}
