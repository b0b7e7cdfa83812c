//! What the squares of a floor hold.

use strum::{VariantArray, VariantNames};
use tomb_core::Facing;

use crate::{Square, Squares};

/// What a square of the maze holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum SquareKind {
    /// A plain corridor.
    Corridor,
    /// A tall corridor with a gold band, on the way from the stairs up to the stairs down.
    Gallery,
    /// Part of a room.
    Room,
    /// A flight of stairs, up or down.
    Stairs,
    /// A hole to the floor below.
    Pit,
    /// A cracked slab over a hole to the floor below.
    CrackedSlab,
    /// Part of a cavern that is crossed on this floor.
    Cavern,
    /// No part of the maze: the dome or the bed of a cavern that is crossed on the next floor.
    Rock,
    /// Part of a [`PlacedRoom`](crate::PlacedRoom), which is not among the floor's own
    /// [rooms](crate::FloorLayout::rooms). A side that is open has a doorway in or near it.
    AuthoredRoom,
    /// A corridor under one cell of water.
    Flooded,
    /// A corridor with fallen blocks, which a body can walk round or over.
    Rubble,
    /// Part of the upper storey of a room on the floor below: a balcony round an open middle.
    Balcony,
    /// One square behind a gate, with a chest in it.
    Closet,
}

/// What a room is furnished as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum RoomKind {
    /// The room around the light shaft. Every floor has one.
    LightWell,
    /// Rows of painted columns.
    PillaredHall,
    /// A low, dark room of biers and niches.
    Crypt,
    /// An altar with a blue flame under a ceiling of stars.
    Shrine,
    /// Heaps of coins, chests and urns.
    Treasury,
    /// A tiled pool.
    Cistern,
    /// Statues along the walls.
    StatueGallery,
    /// Rows of shelves.
    Archive,
    /// Stacks of jars and chests.
    Storeroom,
    /// Stone tables, with jars and salt.
    EmbalmingRoom,
    /// A throne on a dais.
    ThroneRoom,
    /// Palms and papyrus under glow worms.
    Garden,
    /// The bones of great beasts.
    Ossuary,
    /// Two storeys high, with an obelisk in a pool.
    Atrium,
    /// Two storeys high, with a seated giant.
    ColossusHall,
}

impl RoomKind {
    /// Whether it reaches through the floor above, where it has a [balcony](SquareKind::Balcony).
    pub const fn has_two_storeys(self) -> bool {
        matches!(self, Self::Atrium | Self::ColossusHall)
    }

    /// The least squares along each side.
    pub(crate) const fn least_squares(self) -> i32 {
        if self.has_two_storeys() { 3 } else { 2 }
    }
}

/// A rectangle of squares with no walls between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// What it is furnished as.
    pub kind: RoomKind,
    /// The squares that it covers.
    pub squares: Squares,
}

impl Room {
    /// A room from its parts.
    pub fn new(kind: RoomKind, squares: Squares) -> Self {
        Self { kind, squares }
    }
}

/// A straight flight of stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stairs {
    /// The square that the flight fills.
    pub flight: Square,
    /// The way that leads down.
    pub down: Facing,
}

impl Stairs {
    /// A flight from its parts.
    pub fn new(flight: Square, down: Facing) -> Self {
        Self { flight, down }
    }

    /// The square at the top, on the upper floor.
    pub fn head(&self) -> Square {
        self.flight.toward(self.down.opposite())
    }

    /// The square at the bottom, on the lower floor.
    pub fn foot(&self) -> Square {
        self.flight.toward(self.down)
    }
}

tomb_core::names!(SquareKind);
tomb_core::names!(RoomKind);
