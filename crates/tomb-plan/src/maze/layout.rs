use tomb_core::{CellBox, Facing, Floor};

use crate::{
    Character, FloorParts, Grid, PartsError, Room, RoomKind, Square, SquareKind, Squares, Stairs,
    build::{Frame, STOREY},
};

/// Layers of open space in a room of one storey.
pub(crate) const ROOM_HEIGHT: i32 = STOREY - 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    kind: SquareKind,
    open: [bool; 4],
    /// Its [zone](super::zones), while the floor is planned.
    zone: u8,
    /// Whether a gate, a need or a guarded passage is at it, while the floor is planned.
    is_reserved: bool,
}

impl Place {
    fn new(kind: SquareKind, open: [bool; 4]) -> Self {
        Self { kind, open, zone: 0, is_reserved: false }
    }
}

/// One floor of the maze, as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FloorLayout {
    floor: Floor,
    character: Character,
    grid: Grid,
    places: Vec<Place>,
    stairs_up: Stairs,
    stairs_down: Stairs,
    pub(crate) rooms: Vec<Room>,
    pub(crate) route: Vec<Square>,
}

impl FloorLayout {
    /// Puts a floor together without the planner, if its parts fit its grid and each other.
    pub fn from_parts(parts: FloorParts) -> Result<Self, PartsError> {
        let grid = parts.checked_grid()?;
        let FloorParts { floor, character, squares, stairs_up, stairs_down, rooms, route, .. } =
            parts;
        let places = squares.into_iter().map(|(kind, open)| Place::new(kind, open)).collect();
        Ok(Self { floor, character, grid, places, stairs_up, stairs_down, rooms, route })
    }

    /// Which floor this is.
    pub fn floor(&self) -> Floor {
        self.floor
    }

    /// How its corridors run, and what they look like.
    pub fn character(&self) -> Character {
        self.character
    }

    /// Where its squares lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What a square holds, or `None` off the grid.
    pub fn kind(&self, square: Square) -> Option<SquareKind> {
        self.grid.index(square).map(|index| self.places[index].kind)
    }

    /// Whether a way leads from the square to its neighbour. A [gate](crate::Gate) may stand in it.
    pub fn is_open(&self, square: Square, way: Facing) -> bool {
        self.grid.index(square).is_some_and(|index| self.places[index].open[way as usize])
    }

    /// The ways that lead out of a square.
    pub fn exits(&self, square: Square) -> impl Iterator<Item = Facing> + '_ {
        let open = self.sides(square);
        Facing::ALL.into_iter().filter(move |&way| open[way as usize])
    }

    /// Whether each of [`Facing::ALL`] is open.
    pub(crate) fn sides(&self, square: Square) -> [bool; 4] {
        self.grid.index(square).map_or([false; 4], |index| self.places[index].open)
    }

    /// The squares of one kind, such as the pits.
    pub fn squares_of(&self, kind: SquareKind) -> impl Iterator<Item = Square> + '_ {
        self.grid.squares().iter().filter(move |&square| self.kind(square) == Some(kind))
    }

    /// The corridor squares that have just one way out.
    pub fn dead_ends(&self) -> impl Iterator<Item = Square> + '_ {
        use SquareKind::{Corridor, Flooded, Rubble};
        let places = self.grid.squares().iter().zip(&self.places);
        let passages =
            places.filter(|(_, place)| matches!(place.kind, Corridor | Flooded | Rubble));
        passages.map(|(square, _)| square).filter(|&square| self.exits(square).count() == 1)
    }

    /// The rooms of the tomb's own kinds, starting with the light well.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The flight that arrives from above: on floor 0, from the entrance hall.
    pub fn stairs_up(&self) -> Stairs {
        self.stairs_up
    }

    /// The flight that leads on down: on the last floor, to the burial chamber.
    pub fn stairs_down(&self) -> Stairs {
        self.stairs_down
    }

    /// A shortest way, square by square, from the foot of the stairs up to the head of the stairs
    /// down that crosses no pit or slab, no barred door, and no authored room but one that is
    /// [on the route](crate::AuthoredRoom::on_route). The gold band follows it.
    pub fn route(&self) -> &[Square] {
        &self.route
    }

    /// A floor of closed squares with just its two flights.
    pub(crate) fn new(
        floor: Floor,
        character: Character,
        grid: Grid,
        [stairs_up, stairs_down]: [Stairs; 2],
    ) -> Self {
        let places = vec![Place::new(SquareKind::Corridor, [false; 4]); grid.count()];
        let (rooms, route) = (Vec::new(), Vec::new());
        let mut layout =
            Self { floor, character, grid, places, stairs_up, stairs_down, rooms, route };
        layout.assign(stairs_up.flight, SquareKind::Stairs);
        layout.assign(stairs_down.flight, SquareKind::Stairs);
        layout
    }

    pub(crate) fn assign(&mut self, square: Square, kind: SquareKind) {
        if let Some(index) = self.grid.index(square) {
            self.places[index].kind = kind;
        }
    }

    pub(crate) fn assign_all(&mut self, squares: Squares, kind: SquareKind) {
        squares.iter().for_each(|square| self.assign(square, kind));
    }

    pub(crate) fn add_room(&mut self, room: Room) {
        self.assign_all(room.squares, SquareKind::Room);
        self.rooms.push(room);
    }

    pub(crate) fn is_corridor(&self, square: Square) -> bool {
        self.kind(square) == Some(SquareKind::Corridor)
    }

    /// The zone of a corridor square, or `None` for any other.
    pub(crate) fn zone(&self, square: Square) -> Option<u8> {
        let place = self.places[self.grid.index(square)?];
        (place.kind == SquareKind::Corridor).then_some(place.zone)
    }

    pub(crate) fn set_zone(&mut self, square: Square, zone: u8) {
        if let Some(index) = self.grid.index(square) {
            self.places[index].zone = zone;
        }
    }

    /// Keeps a square and the walls round it as they are: dry, bare and whole.
    pub(crate) fn reserve(&mut self, square: Square) {
        if let Some(index) = self.grid.index(square) {
            self.places[index].is_reserved = true;
        }
    }

    pub(crate) fn is_reserved(&self, square: Square) -> bool {
        self.grid.index(square).is_some_and(|index| self.places[index].is_reserved)
    }

    /// Opens the wall between a square and its neighbour, from both sides.
    pub(crate) fn connect(&mut self, square: Square, way: Facing) {
        self.set_open(square, way, true);
    }

    pub(crate) fn disconnect(&mut self, square: Square, way: Facing) {
        self.set_open(square, way, false);
    }

    fn set_open(&mut self, square: Square, way: Facing, is_open: bool) {
        let sides = self.grid.index(square).zip(self.grid.index(square.toward(way)));
        if let Some((here, there)) = sides {
            self.places[here].open[way as usize] = is_open;
            self.places[there].open[way.opposite() as usize] = is_open;
        }
    }

    /// Opens every wall within a rectangle.
    pub(crate) fn connect_within(&mut self, squares: Squares) {
        for square in squares.iter() {
            let inward = |&way: &Facing| squares.contains(square.toward(way));
            Facing::ALL.into_iter().filter(inward).for_each(|way| self.connect(square, way));
        }
    }

    /// The same floor, turned and moved into the world.
    pub(crate) fn placed(&self, placement: Frame) -> Self {
        let corner = placement.cells(self.grid.cells(self.grid.squares())).min;
        let grid = Grid { corner, ..self.grid };
        let last = grid.size - 1;
        let square = |from: Square| {
            (0..placement.quarters).fold(from, |at, _| Square::new(last - at.row, at.column))
        };
        let stairs = |from: Stairs| Stairs {
            flight: square(from.flight),
            down: placement.facing(from.down),
        };
        let room = |from: &Room| {
            let corners = [from.squares.min, from.squares.grown(-1).max].map(square);
            let [a, b] = corners;
            let min = Square::new(a.column.min(b.column), a.row.min(b.row));
            let max = Square::new(a.column.max(b.column) + 1, a.row.max(b.row) + 1);
            Room { squares: Squares { min, max }, ..*from }
        };
        let mut places = self.places.clone();
        for (from, place) in self.grid.squares().iter().zip(&self.places) {
            if let Some(index) = grid.index(square(from)) {
                places[index] = Place::new(place.kind, place.open);
                places[index].open.rotate_right(placement.quarters.into());
            }
        }
        Self {
            floor: self.floor,
            character: self.character,
            grid,
            places,
            stairs_up: stairs(self.stairs_up),
            stairs_down: stairs(self.stairs_down),
            rooms: self.rooms.iter().map(room).collect(),
            route: self.route.iter().copied().map(square).collect(),
        }
    }

    /// The open space of one of this floor's rooms, from its floor to its ceiling.
    pub fn room_bounds(&self, room: &Room) -> CellBox {
        let height = match room.kind {
            RoomKind::Crypt | RoomKind::Ossuary => 4,
            kind if kind.has_two_storeys() => ROOM_HEIGHT + STOREY,
            _ => ROOM_HEIGHT,
        };
        let level = self.grid.level();
        self.grid.cells(room.squares).layers(level, level + height)
    }
}
