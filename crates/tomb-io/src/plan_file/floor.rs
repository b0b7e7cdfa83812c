use serde::{Deserialize, Serialize};
use tomb_core::{Facing, Floor};
use tomb_plan::{
    Character, FloorLayout, FloorParts, Room, RoomKind, Square, SquareKind, Squares, Stairs,
};

use super::{fields::Flaw, names::Name};

const SYMBOLS: [(char, SquareKind); 13] = [
    ('.', SquareKind::Corridor),
    ('g', SquareKind::Gallery),
    ('r', SquareKind::Room),
    ('s', SquareKind::Stairs),
    ('p', SquareKind::Pit),
    ('x', SquareKind::CrackedSlab),
    ('~', SquareKind::Cavern),
    ('#', SquareKind::Rock),
    ('a', SquareKind::AuthoredRoom),
    ('w', SquareKind::Flooded),
    ('o', SquareKind::Rubble),
    ('b', SquareKind::Balcony),
    ('c', SquareKind::Closet),
];

/// Squares are `[column, row]`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a floor")]
pub(super) struct FloorRecord {
    floor: u16,
    /// Since version 2.
    #[serde(default)]
    character: Name<Character>,
    corner: [i32; 3],
    corridor_width: i32,
    /// A text for each row. Each square is a symbol, and a hex digit with a bit for each open side.
    squares: Vec<String>,
    stairs_up: StairsRecord,
    stairs_down: StairsRecord,
    rooms: Vec<RoomRecord>,
    route: Vec<[i32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a flight of stairs")]
struct StairsRecord {
    flight: [i32; 2],
    down: Name<Facing>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a room")]
struct RoomRecord {
    kind: Name<RoomKind>,
    min: [i32; 2],
    max: [i32; 2],
}

impl FloorRecord {
    pub(super) fn of(layout: &FloorLayout) -> Result<Self, Flaw> {
        let pair = |square: Square| [square.column, square.row];
        let stairs =
            |stairs: Stairs| StairsRecord { flight: pair(stairs.flight), down: Name(stairs.down) };
        let room = |room: &Room| RoomRecord {
            kind: Name(room.kind),
            min: pair(room.squares.min),
            max: pair(room.squares.max),
        };
        let (grid, first) = (layout.grid().squares(), layout.grid().cells(Square::new(0, 0)));
        let mut squares = vec![String::new(); grid.max.row as usize];
        for square in grid.iter() {
            let symbol = SYMBOLS.iter().find(|&&(_, kind)| layout.kind(square) == Some(kind));
            let unknown = || Flaw::new("squares", "this release of tomb-io cannot write them");
            let sides: u8 = layout.exits(square).map(|way| 1 << way as u8).sum();
            squares[square.row as usize] += &format!("{}{sides:x}", symbol.ok_or_else(unknown)?.0);
        }
        Ok(Self {
            floor: layout.floor().0,
            character: Name(layout.character()),
            corner: first.min.into(),
            corridor_width: first.size().x,
            squares,
            stairs_up: stairs(layout.stairs_up()),
            stairs_down: stairs(layout.stairs_down()),
            rooms: layout.rooms().iter().map(room).collect(),
            route: layout.route().iter().copied().map(pair).collect(),
        })
    }

    pub(super) fn restore(self) -> Result<FloorLayout, Flaw> {
        let square = |[column, row]: [i32; 2]| Square::new(column, row);
        let stairs = |record: StairsRecord| Stairs::new(square(record.flight), record.down.0);
        let room = |record: RoomRecord| {
            Room::new(record.kind.0, Squares { min: square(record.min), max: square(record.max) })
        };
        let mut parts =
            FloorParts::new(Floor(self.floor), stairs(self.stairs_up), stairs(self.stairs_down));
        let size = self.squares.len();
        for (index, row) in self.squares.iter().enumerate() {
            let places = places_in(row).filter(|_| row.len() == 2 * size).ok_or_else(|| {
                let cause = format!("expected {size} squares, each a symbol and a hex digit");
                Flaw::new(format_args!("squares[{index}]"), cause)
            })?;
            parts.squares.extend(places);
        }
        parts.character = self.character.0;
        parts.size = size.try_into().unwrap_or(i32::MAX);
        (parts.corner, parts.corridor_width) = (self.corner.into(), self.corridor_width);
        parts.rooms = self.rooms.into_iter().map(room).collect();
        parts.route = self.route.into_iter().map(square).collect();
        Ok(FloorLayout::from_parts(parts)?)
    }
}

fn places_in(row: &str) -> Option<Vec<(SquareKind, [bool; 4])>> {
    let place = |&[symbol, sides]: &[u8; 2]| {
        let &(_, kind) = SYMBOLS.iter().find(|&&(known, _)| known == char::from(symbol))?;
        let sides = char::from(sides).to_digit(16)?;
        Some((kind, Facing::ALL.map(|way| sides >> way as u8 & 1 == 1)))
    };
    row.as_bytes().as_chunks().0.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_square_has_a_symbol() {
        assert_eq!(SYMBOLS.map(|(_, kind)| kind), SquareKind::ALL);
    }
}
