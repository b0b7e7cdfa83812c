use tomb_core::{IVec3, MarkerKind};

use super::AuthoredRoom;

/// Why an [`AuthoredRoom`] is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomError {
    /// The name is empty, too long or not printable.
    #[error("its name must be 1 to 64 printable characters")]
    BadName,
    /// An earlier room has the same name.
    #[error("another room has the same name")]
    NameTaken,
    /// A number is out of range.
    #[error("its {field} is {value}, but must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        field: &'static str,
        /// Its value.
        value: u32,
        /// The least that it may be.
        least: u32,
        /// The most that it may be.
        most: u32,
    },
    /// The range of floors is empty.
    #[error("its first floor, {first}, is after its last, {last}")]
    #[non_exhaustive]
    FloorsReversed {
        /// The start of the range.
        first: u16,
        /// Its end.
        last: u16,
    },
    /// The box around it passes [`AuthoredRoom::MAX_SIZE`].
    #[error("it spans more than {} cells", AuthoredRoom::MAX_SIZE)]
    TooLarge,
    /// Something is wrong in one place.
    #[error("at {at}, {fault}")]
    #[non_exhaustive]
    Cell {
        /// The cell, in the room's own space.
        at: IVec3,
        /// What is wrong.
        fault: CellFault,
    },
    /// A material has the name of a different one, of the tomb's or of another room's.
    #[error("a different material is already named `{0}`")]
    MaterialTaken(String),
    /// A material that is not the tomb's has no prefix, and so could clash with a later one of ours.
    #[error("its material `{0}` needs a prefix, as in `mygame:{0}`")]
    MaterialWithoutPrefix(String),
    /// With this one, the rooms pass [`AuthoredRoom::MAX_MATERIALS`].
    #[error("the rooms have more than {} materials of their own", AuthoredRoom::MAX_MATERIALS)]
    TooManyMaterials,
    /// With this one, there are more than [`AuthoredRoom::MAX_ROOMS`].
    #[error("there are more than {} rooms", AuthoredRoom::MAX_ROOMS)]
    TooManyRooms,
    /// With this one, the rooms' least counts add up to more than 256.
    #[error("more than {MAX_REQUIRED} rooms are required in all")]
    TooManyRequired,
    /// It is to be on the route, and has no way through.
    #[error("it is on the route, so it needs doorways in two different walls of its lowest storey")]
    NoWayThrough,
    /// It is wider than a quarter of the maze.
    #[error(
        "it is {across} cells across, but this maze has room for {most}; \
         raise `monument.base_size` to {least_base}"
    )]
    #[non_exhaustive]
    TooWideForMaze {
        /// Cells along its longer side.
        across: u32,
        /// The most that fit.
        most: u32,
        /// The smallest base that it fits in.
        least_base: u32,
    },
    /// It has two storeys, and may be on no floor but the top one.
    #[error("it is over 6 layers high, so it takes the floor above too, and floor 0 has none")]
    NoFloorAbove,
    /// It is required, and the tomb has none of its floors.
    #[error("it is required on floor {first} or lower, but the tomb's last floor is {last}")]
    #[non_exhaustive]
    NoSuchFloor {
        /// The first floor that it may be on.
        first: u16,
        /// The tomb's last.
        last: u16,
    },
    /// Some seed would leave too little of its floors free.
    #[error(
        "{least} are required on floors {first} to {last}, but beside the stairs, the shaft, the \
         caverns and the other required rooms there is always space for just {fitting}; lower \
         `least`, widen `floors` or raise `monument.base_size`"
    )]
    #[non_exhaustive]
    NoSpace {
        /// How many are required.
        least: u32,
        /// How many fit whatever the seed.
        fitting: u32,
        /// The first floor that it may be on.
        first: u16,
        /// The last.
        last: u16,
    },
}

/// What is wrong in one cell of an [`AuthoredRoom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellFault {
    /// It is outside [`CellBox::SPACE`](tomb_core::CellBox::SPACE), or at its edge.
    #[error("the room is too far from zero")]
    OutOfSpace,
    /// The voxel's id is not in the table.
    #[error("the material is not in the table")]
    UnknownMaterial,
    /// The block is of the kind that only the vault has.
    #[error("there is a door block, and only the vault may have one")]
    Door,
    /// The block is of the kind that only a gate has.
    #[error("there is a block of a gate, and only the planner places those")]
    Gate,
    /// A key or a lever would be in a block, or have no solid one under it.
    #[error("this `{}` marker needs an empty cell with a solid block under it", .0.name())]
    NoFloor(MarkerKind),
    /// A `loot` marker has no container beside it.
    #[error("this `loot` marker needs a block of `chest`, `sealed_urn` or `coffin` beside it")]
    NoContainer,
    /// The room reaches past the floor above.
    #[error(
        "the room is too high for two storeys, which are 14 layers from the sill and a ceiling"
    )]
    TooHigh,
    /// The room reaches into the floor below.
    #[error("the room is too deep for a storey, which has 2 layers under the sill")]
    TooDeep,
    /// The doorway is not a part of one side of the box around the room.
    #[error(
        "a doorway must be 1 cell thick and at least 2 high, in an outermost wall and off its ends"
    )]
    MisplacedDoorway,
    /// The doorway starts neither in the layer of the lowest nor a storey higher.
    #[error("this doorway does not start in the same layer as the lowest, or 8 higher")]
    UnevenDoorway,
    /// A wall or the floor has a gap.
    #[error("the room is open to the outside, and there is no doorway")]
    Open,
    /// Water or lava has air, decor or a cracked slab beside or under it.
    #[error("this liquid would flow away")]
    Leak,
    /// Safe moves do not lead both ways between this doorway and the first of its storey.
    #[error("no safe moves lead between this doorway and the first, both ways")]
    DoorwayCutOff,
    /// The only way to this doorway or marker is over a cracked slab, or through a fallen one.
    #[error("the only way here and back relies on a cracked slab")]
    ReliesOnSlab,
    /// There is no dry place to stand behind this doorway.
    #[error("no safe moves lead in from this doorway to dry ground, and back")]
    NoWayIn,
    /// A body can step, jump or fall into this cell, and not leave.
    #[error("a body that lands here has no way back")]
    NoWayBack,
    /// This is a cracked slab over lava, or a place to stand high over it.
    #[error("a body can fall into lava, through a cracked slab or from more than 2 cells above it")]
    FallIntoLava,
    /// A torch or a trap lacks a wall behind it, or is inside a block.
    #[error("this {} needs an open cell with a wall behind it", .0.name())]
    NoWall(MarkerKind),
    /// A destination is not a cell that safe moves lead to and back from.
    #[error("no safe moves lead to this `{}` marker and back", .0.name())]
    Unreachable(MarkerKind),
    /// The marker is outside the box around the room.
    #[error("this `{}` marker is outside the room", .0.name())]
    MarkerOutside(MarkerKind),
    /// Only the planner places markers of this kind.
    #[error("a room cannot have a `{}` marker; it can have `room`, `trap`, `key`, `lever`, `loot` and your own", .0.name())]
    ReservedMarker(MarkerKind),
}

impl CellFault {
    pub(super) fn at(self, at: IVec3) -> RoomError {
        RoomError::Cell { at, fault: self }
    }

    /// Fails at the first of the cells, if there are any.
    pub(super) fn at_any(self, cells: impl IntoIterator<Item = IVec3>) -> Result<(), RoomError> {
        cells.into_iter().next().map_or(Ok(()), |cell| Err(self.at(cell)))
    }
}

pub(super) const MAX_REQUIRED: u32 = 256;
