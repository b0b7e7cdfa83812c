use std::ops::RangeInclusive;

use tomb_core::{CellBox, Facing, Floor, IVec3};

use super::{Check, PartsError, cell_within, each, one, require};
use crate::{Character, Grid, Room, Square, SquareKind, Squares, Stairs};

const SIZES: RangeInclusive<i32> = 9..=384;
const CORRIDOR_WIDTHS: RangeInclusive<i32> = 1..=16;
const MOST_ROOMS: usize = 8192;

/// All that a [`FloorLayout`](crate::FloorLayout) is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FloorParts {
    /// Which floor it is.
    pub floor: Floor,
    /// How its corridors run.
    pub character: Character,
    /// The lowest cell of the first square, in the layer where feet stand.
    pub corner: IVec3,
    /// Squares along each side, 9 to 384.
    pub size: i32,
    /// Cells across a square, 1 to 16.
    pub corridor_width: i32,
    /// Row by row, what each square holds and which of [`Facing::ALL`] lead out of it. A wall is
    /// open from both sides or from neither.
    pub squares: Vec<(SquareKind, [bool; 4])>,
    /// The flight that arrives from above.
    pub stairs_up: Stairs,
    /// The flight that leads on down.
    pub stairs_down: Stairs,
    /// The rooms, up to 8,192.
    pub rooms: Vec<Room>,
    /// The way from the stairs up to the stairs down.
    pub route: Vec<Square>,
}

impl FloorParts {
    /// A floor with its two flights, and as yet no grid or squares.
    pub fn new(floor: Floor, stairs_up: Stairs, stairs_down: Stairs) -> Self {
        let (character, corner, size, corridor_width, squares, rooms, route) = Default::default();
        Self {
            floor,
            character,
            corner,
            size,
            corridor_width,
            squares,
            stairs_up,
            stairs_down,
            rooms,
            route,
        }
    }

    /// The grid, if all else fits it.
    pub(crate) fn checked_grid(&self) -> Result<Grid, PartsError> {
        let Self { corner, size, corridor_width, .. } = *self;
        one("corner", cell_within(corner, CellBox::SPACE))?;
        one("size", in_range(size, SIZES))?;
        one("corridor_width", in_range(corridor_width, CORRIDOR_WIDTHS))?;
        let grid = Grid { corner, size, corridor_width };
        one("squares", self.check_squares(&grid))?;

        let on_grid = |square: Square| {
            let Square { column, row } = square;
            require(
                grid.squares().contains(square),
                format_args!("[{column}, {row}] is off the grid"),
            )
        };
        for (part, stairs) in [("stairs_up", self.stairs_up), ("stairs_down", self.stairs_down)] {
            one(
                part,
                [stairs.flight, stairs.head(), stairs.foot()].into_iter().try_for_each(on_grid),
            )?;
        }
        each("rooms", &self.rooms, MOST_ROOMS, |room| {
            let Squares { min, max } = room.squares;
            require(room.squares.contains(min), format_args!("it has no squares"))?;
            [min, Square::new(max.column - 1, max.row - 1)].into_iter().try_for_each(on_grid)
        })?;
        each("route", &self.route, grid.count(), |&square| on_grid(square))?;
        Ok(grid)
    }

    fn check_squares(&self, grid: &Grid) -> Check {
        let (count, wanted) = (self.squares.len(), grid.count());
        require(count == wanted, format_args!("there are {count}, but the grid has {wanted}"))?;
        let is_open = |square: Square, way: Facing| {
            grid.index(square).is_some_and(|index| self.squares[index].1[way as usize])
        };
        let mut sides = grid.squares().iter().flat_map(|at| Facing::ALL.map(|way| (at, way)));
        sides.try_for_each(|(at, way)| {
            require(
                !is_open(at, way) || is_open(at.toward(way), way.opposite()),
                format_args!(
                    "[{}, {}] opens {}, but no square opens back",
                    at.column,
                    at.row,
                    way.name()
                ),
            )
        })
    }
}

fn in_range(value: i32, range: RangeInclusive<i32>) -> Check {
    let (least, most) = (range.start(), range.end());
    require(
        range.contains(&value),
        format_args!("it is {value}, but must be from {least} to {most}"),
    )
}
